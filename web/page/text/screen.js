// Pasting a text, or opening a file.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { box, filePicker, note, status } from "app/parts.js";
import { solveButtons } from "app/solution/screen.js";
import { state } from "app/state.js";
import { forgetNews, opened, openFile, problem, textDeck, waitForFile, write } from "app/text/deck.js";
import { undoButton } from "app/undo.js";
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
  area.addEventListener("input", ({ inputType }) => {
    // Typing is one step of Undo. Replacing or deleting a selection is a step of its own.
    const isTyping = inputType !== "insertFromPaste" && Math.abs(area.value.length - state.written.text.length) <= 1;
    onInput({ text: area.value }, isTyping ? "text" : null);
  });
  const line = problem?.line;
  if (line) requestAnimationFrame(() => selectLine(area, line));
  return area;
}

export function textScreen() {
  const { file, size } = state.written;
  if (file) return [waitForFile()];
  const actions = box("actions");
  const drawActions = () =>
    actions.replaceChildren(
      undoButton("written", forgetNews),
      filePicker("openFile", { icon: "text" }, {}, openFile),
      ...solveButtons(textDeck),
    );
  const onInput = (changes, group) => {
    write(changes, group);
    drawActions();
  };
  const sizeInput = html("input", {
    id: "size",
    value: size,
    placeholder: say("automatic"),
    size: 10,
  });
  sizeInput.addEventListener("input", () => onInput({ size: sizeInput.value }, "size"));
  drawActions();
  return [
    problem
      ? status("bad", ...describe(problem))
      : status("hint", opened ? say("fileOpened", opened.name, opened.cards) : say("textNote")),
    textArea(onInput),
    html("label", { class: "field" }, note(say("sizeNote")), sizeInput),
    actions,
  ];
}
