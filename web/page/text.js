// Pasted text, or an opened file. The server reads both, as bytes, in any notation.
import { data } from "page/data.js";
import { html, svg } from "page/dom.js";
import { icon } from "page/icons.js";
import { say } from "page/words.js";
import { blankCard, colourOf, COLOURS, onSide, pictureOf, sideLength } from "app/drawing.js";
import { box, button, english, filePicker, note, status } from "app/parts.js";
import { solveButtons } from "app/solution/screen.js";
import { go, redirect, remember, state, update } from "app/state.js";
import { describe } from "app/work.js";

const GERMAN_COLOURS = {
  rot: "red",
  blau: "blue",
  grün: "green",
  gelb: "yellow",
  lila: "purple",
  rosa: "pink",
  braun: "brown",
};

let problem = null; // Why the server refused the text as it stands.

const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const encoded = (text) => new TextEncoder().encode(text);

function write(changes) {
  problem = null;
  remember({ written: { ...state.written, order: null, ...changes } });
}

export async function openFile(file) {
  if (file.size > data.textBytes) problem = { kind: "too-long" };
  else write({ file: { name: file.name, content: base64(new Uint8Array(await file.arrayBuffer())) } });
  go("text");
}

/** A label that names a colour gets it. */
function colourFor(half, name) {
  const words = name.toLowerCase().match(/\p{L}+/gu) ?? [];
  const named = words.map((word) => GERMAN_COLOURS[word] ?? word).find((word) => Object.hasOwn(COLOURS, word));
  return named ? COLOURS[named] : colourOf(half);
}

/** A label on a tag that hangs from the top edge. The text stays upright at any `angle`. */
function tag(half, sides, angle) {
  const name = textDeck.halfName(half);
  const [outer, inner] = [0.47, 0.28].map((share) => share * sideLength(sides) - (sides === 3 ? 8 : 0));
  const isUpsideDown = Math.cos((angle * Math.PI) / 180) < -0.01;
  const text = {
    "font-size": Math.min(13, (1.6 * (outer + inner)) / name.length),
    transform: `translate(0,-41) rotate(${180 * isUpsideDown})`,
  };
  const shape = {
    d: `M${-outer}-50H${outer}L${inner}-31H${-inner}z`,
    fill: colourFor(half, name),
    "fill-opacity": half % 2 ? 0.4 : 0.85,
  };
  return svg("g", { class: "tag" }, svg("path", shape), svg("text", text, name));
}

/** Its cards are those of the server's answer. */
export const textDeck = {
  name: "text",
  editor: "#text",
  cards: () => state.answer.cards.map(({ halves }) => halves),
  halfName: (half) => state.answer.pictures[pictureOf(half)][half % 2],
  halfShape: (half, angle) => tag(half, state.answer.cards[0].halves.length, angle),
  isIncomplete: () => !state.written.file && !state.written.text.trim(),
  doubts: () => state.answer.warnings.map(english),
  isInDoubt: () => state.answer.warnings.length > 0,

  face(card, angle, flipped = false) {
    const { halves } = state.answer.cards[card];
    const sides = halves.length;
    const tags = (flipped ? [...halves].reverse() : halves).map((half, side) =>
      onSide(side, sides, tag(half, sides, angle + (360 * side) / sides)),
    );
    return svg("g", {}, blankCard(sides), ...tags);
  },

  request() {
    const { text, file, size, order } = state.written;
    return { content: file?.content ?? base64(encoded(text)), size: size.trim() || null, order };
  },

  readInOrder(order) {
    write({ order });
    update();
  },

  failed(error) {
    if (error.kind !== "input" && error.kind !== "too-large") return false;
    problem = error.kind === "input" ? error : { kind: "too-long" };
    redirect("text");
    return true;
  },
};

function selectLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
}

function textArea(onInput) {
  const attributes = { id: "text", "aria-label": say("yourCards"), placeholder: say("textExample"), wrap: "off" };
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
  return box("panel opened", icon("text"), html("b", {}, name), button("closeFile", { icon: "close" }, close));
}

export function textScreen() {
  const { file, size } = state.written;
  const actions = box("actions");
  const drawActions = () =>
    actions.replaceChildren(filePicker("openFile", { icon: "text" }, {}, openFile), ...solveButtons(textDeck));
  const onInput = (changes) => {
    write(changes);
    drawActions();
  };
  const sizeInput = html("input", { id: "size", value: size, placeholder: say("automatic"), size: 10 });
  sizeInput.addEventListener("input", () => onInput({ size: sizeInput.value }));
  drawActions();
  return [
    problem ? status("bad", ...describe(problem)) : status("hint", say(file ? "fileOpened" : "textNote")),
    file ? openedFile(file) : textArea(onInput),
    html("label", { class: "field" }, note(say("sizeNote")), sizeInput),
    actions,
  ];
}
