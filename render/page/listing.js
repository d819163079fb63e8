// A few lines of an algorithm, with the one that is running marked.
import { html, setAttributes, setText } from "page/dom.js";

/** Fills an `<ol class="listing">`. Leading spaces indent a line; `current` is an index or null. */
export function drawListing(list, lines, current) {
  if (list.children.length !== lines.length) list.replaceChildren(...lines.map(() => html("li")));
  lines.forEach((line, index) => {
    const item = list.children[index];
    setText(item, line.trimStart());
    item.style.setProperty("--indent", line.search(/\S/));
    setAttributes(item, { "aria-current": index === current ? "step" : null });
  });
}
