// Pasted text, or an opened file. The server reads both, as bytes, in any notation.
import { data } from "page/data.js";
import { svg } from "page/dom.js";
import { say } from "page/words.js";
import { blankCard, onSide, pictureOf } from "monkey/solution/drawing.js";
import { english } from "app/parts.js";
import { base64 } from "app/server.js";
import { go, redirect, remember, state, update } from "app/state.js";
import { textEdge, textFace } from "app/text/faces.js";
import { tag } from "app/text/tags.js";
import { rememberWithUndo } from "app/undo.js";
import { waitFor } from "app/work.js";

export let problem = null; // Why the server refused the text as it stands.
export let opened = null; // The `name` of the file that was just opened, and its number of `cards`.

const encoded = (text) => new TextEncoder().encode(text);

export function forgetNews() {
  problem = opened = null;
}

/** A change that can be undone. For `group`, see undo.js. */
export function write(changes, group) {
  forgetNews();
  rememberWithUndo("written", { ...state.written, order: null, ...changes }, group);
}

/** `written.file` holds a file only until the server has turned its bytes into text. */
const setFile = (file) => remember({ written: { ...state.written, file } });

export async function openFile(file) {
  if (file.size > data.textBytes) problem = { kind: "too-long" };
  else setFile({ name: file.name, content: base64(new Uint8Array(await file.arrayBuffer())), isNew: true });
  go("text");
}

export function waitForFile() {
  // Earlier releases kept an opened file in place of its text, together with its size and order.
  const { name, content, isNew } = state.written.file;
  const { size, order } = isNew ? { size: "", order: null } : state.written;
  const done = ({ text, cards, error }) => {
    setFile(null);
    write({ text, size, order });
    if (error) problem = error;
    else opened = { name, cards };
    update();
  };
  const failed = (error) => {
    if (error.kind !== "input" && error.kind !== "cancelled") return false;
    setFile(null);
    problem = error;
    update();
    return true;
  };
  const body = JSON.stringify({ content, size: size.trim() || null, order });
  return waitFor({ title: "openingFile", path: "text", body, done, failed, back: "#" });
}

/** Its cards are those of the server's answer. */
export const textDeck = {
  name: "text",
  editor: "#text",
  cards: () => state.answer.cards.map(({ halves }) => halves),
  halfName: (half) => state.answer.pictures[pictureOf(half)][half % 2],
  halfShape: (half, angle) =>
    tag(half, textDeck.halfName(half), state.answer.cards[0].halves.length, angle),
  isIncomplete: () => Boolean(state.written.file) || !state.written.text.trim(),
  doubts() {
    const { warnings } = state.answer;
    const namesOption = warnings.some((warning) => / --[a-z]/.test(warning));
    return [...warnings.map(english), ...(namesOption ? [say("optionsAsLines")] : [])];
  },
  isInDoubt: () => state.answer.warnings.length > 0,

  hasTexts: () => Boolean(state.answer.texts),
  edgeText: (card, side) => state.answer.texts?.cards[card][side],
  edgeShape: (card, side) => (state.answer.texts ? textEdge(state.answer.texts, card, side) : null),

  face(card, angle, flipped = false) {
    if (state.answer.texts) return textFace(state.answer.texts, card, flipped);
    const { halves } = state.answer.cards[card];
    const sides = halves.length;
    const tags = (flipped ? [...halves].reverse() : halves).map((half, side) =>
      onSide(side, sides, textDeck.halfShape(half, angle + (360 * side) / sides)),
    );
    return svg("g", {}, blankCard(sides), ...tags);
  },

  request() {
    const { text, size, order } = state.written;
    return { content: base64(encoded(text)), size: size.trim() || null, order };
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
