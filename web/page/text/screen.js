// Pasting a text, or opening a file.
import { html } from "page/dom.js";
import { icon } from "page/icons.js";
import { say } from "page/words.js";
import { box, button, filePicker, note, status } from "app/parts.js";
import { solveButtons } from "app/solution/screen.js";
import { state, update } from "app/state.js";
import { openFile, problem, textDeck, write } from "app/text/deck.js";
import { describe } from "app/work.js";

function selectLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

function textArea(onInput) {
  const attributes = {
    id: "text",
    "aria-label": say("yourCards"),
    placeholder: say("textExample"),
    wrap: "off",
  };
  const area = html(
    "textarea",
    { ...attributes, spellcheck: false, autocapitalize: "off", autocorrect: "off" },
    state.written.text,
  );
  area.addEventListener("input", () => onInput({ text: area.value }));
  const line = problem?.line;
  if (line) requestAnimationFrame(() => selectLine(area, line));
  return area;
}

function openedFile({ name }) {
  const close = () => {
    write({ file: null });
    update();
  };
  return box(
    "panel opened",
    icon("text"),
    html("b", {}, name),
    button("closeFile", { icon: "close" }, close),
  );
}

export function textScreen() {
  const { file, size } = state.written;
  const actions = box("actions");
  const drawActions = () =>
    actions.replaceChildren(
      filePicker("openFile", { icon: "text" }, {}, openFile),
      ...solveButtons(textDeck),
    );
  const onInput = (changes) => {
    write(changes);
    drawActions();
  };
  const sizeInput = html("input", {
    id: "size",
    value: size,
    placeholder: say("automatic"),
    size: 10,
  });
  sizeInput.addEventListener("input", () => onInput({ size: sizeInput.value }));
  drawActions();
  return [
    problem
      ? status("bad", ...describe(problem))
      : status("hint", say(file ? "fileOpened" : "textNote")),
    file ? openedFile(file) : textArea(onInput),
    html("label", { class: "field" }, note(say("sizeNote")), sizeInput),
    actions,
  ];
}
