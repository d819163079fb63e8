// The pieces that screens are made of. A control's id is its word, and lets it keep the focus.
import { byId, html, onPress } from "page/dom.js";
import { addIcons, icon } from "page/icons.js";
import { say } from "page/words.js";
import { picture, range } from "monkey/solution/drawing.js";

addIcons({
  home: "M3 11l9-8 9 8M5.5 9.5V20h5v-6h3v6h5V9.5",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM15.5 13a3.5 3.5 0 11-7 0 3.5 3.5 0 017 0",
  image: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.01",
  grid: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM16.5 13v7M13 16.5h7",
  text: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  make: "M10 5l2 6 6 2-6 2-2 6-2-6-6-2 6-2zM19 3v5M16.5 5.5h5",
  search: "M12 4v5M6 14V9h12v5M6 14l-3 6M6 14l3 6M18 14l-3 6M18 14l3 6",
  pegs: "M12 4v3M9 8.5h6M6.5 12.5h11M4 16.5h16M2 20.5h20",
  save: "M12 3v11m-4-4l4 4 4-4M4 15v5h16v-5",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  check: "M4 13l5 5L20 7",
  plus: "M12 5v14M5 12h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
});

export { picture, range };

/** Children that are false or null are left out. */
export const box = (classes, ...children) =>
  html("div", { class: classes }, ...children.filter(Boolean));

function control(tag, word, { icon: name, count, primary, off, kind = "", ...attributes }) {
  const classes = `${tag === "a" ? "button " : ""}${primary ? "primary " : ""}${kind}`;
  const all = {
    id: `do-${word}`,
    class: classes,
    "aria-disabled": off ? true : null,
    ...attributes,
  };
  return html(tag, all, ...(name ? [icon(name)] : []), html("span", {}, say(word, count)));
}

export function button(word, options, action) {
  const element = control("button", word, options);
  onPress(element, action);
  return element;
}

export const link = (word, href, options = {}) => control("a", word, { href, ...options });

export const saveLink = (text) =>
  link("saveFile", `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`, {
    icon: "save",
    download: "puzzle.txt",
  });

/** A button, or an SVG shape that acts as one, with a picture in place of a word. */
export function pressable(element, id, label, action) {
  element.id = id;
  element.setAttribute("aria-label", label);
  element.addEventListener("click", action);
  if (element instanceof SVGElement) {
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", 0);
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      action();
    });
  }
  return element;
}

/** A button that asks for a file. `attributes` are the input's. */
export function filePicker(word, options, attributes, take) {
  const input = html("input", { id: `file-${word}`, type: "file", hidden: "", ...attributes });
  input.addEventListener("change", () => input.files.length && take(...input.files));
  return box(
    "contents",
    input,
    button(word, options, () => input.click()),
  );
}

/** `options` are pairs of a value and its text. */
export function choice(word, options, chosen, choose) {
  const select = html(
    "select",
    { id: `choose-${word}` },
    ...options.map(([, text]) => html("option", {}, text)),
  );
  select.selectedIndex = Math.max(
    0,
    options.findIndex(([value]) => String(value) === String(chosen)),
  );
  select.addEventListener("change", () => choose(options[select.selectedIndex][0]));
  return html("label", { class: "field" }, html("span", {}, say(word)), select);
}

export const status = (tone, ...words) =>
  html("div", { class: "status", "data-tone": tone }, html("div", {}, ...words));

export const note = (...words) => html("p", { class: "note" }, ...words);

/** The reader's and the solver's own sentences are not translated. */
export const english = (text) => html("span", { lang: "en" }, text);

export const bullets = (items) => html("ul", {}, ...items.map((item) => html("li", {}, item)));

export const closeSheet = () => byId("sheet").close();

/** A question on top of the screen. */
export function openSheet(title, ...content) {
  const close = button("close", { icon: "close", kind: "quiet bare" }, closeSheet);
  const sheet = byId("sheet");
  sheet.replaceChildren(
    html("header", {}, html("h2", { id: "sheet-title" }, title), close),
    ...content.filter(Boolean),
  );
  if (sheet.open) close.focus();
  else sheet.showModal();
}
