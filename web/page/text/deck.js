// Pasted text, or an opened file. The server reads both, as bytes, in any notation.
import { data } from "page/data.js";
import { svg } from "page/dom.js";
import { blankCard, onSide, pictureOf } from "monkey/solution/drawing.js";
import { english } from "app/parts.js";
import { go, redirect, remember, state, update } from "app/state.js";
import { tag } from "app/text/tags.js";

export let problem = null; // Why the server refused the text as it stands.

const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const encoded = (text) => new TextEncoder().encode(text);

export function write(changes) {
  problem = null;
  remember({ written: { ...state.written, order: null, ...changes } });
}

export async function openFile(file) {
  if (file.size > data.textBytes) problem = { kind: "too-long" };
  else
    write({
      size: "",
      file: { name: file.name, content: base64(new Uint8Array(await file.arrayBuffer())) },
    });
  go("text");
}

/** Its cards are those of the server's answer. */
export const textDeck = {
  name: "text",
  editor: "#text",
  cards: () => state.answer.cards.map(({ halves }) => halves),
  halfName: (half) => state.answer.pictures[pictureOf(half)][half % 2],
  halfShape: (half, angle) =>
    tag(half, textDeck.halfName(half), state.answer.cards[0].halves.length, angle),
  isIncomplete: () => !state.written.file && !state.written.text.trim(),
  doubts: () => state.answer.warnings.map(english),
  isInDoubt: () => state.answer.warnings.length > 0,

  face(card, angle, flipped = false) {
    const { halves } = state.answer.cards[card];
    const sides = halves.length;
    const tags = (flipped ? [...halves].reverse() : halves).map((half, side) =>
      onSide(side, sides, textDeck.halfShape(half, angle + (360 * side) / sides)),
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
