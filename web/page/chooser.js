// Asking which half an edge really shows. `deck` is the photo's or the tapped one.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { edgeMark, edgeStrip, onSide } from "monkey/solution/drawing.js";
import { box, closeSheet, openSheet, picture, pressable, range } from "app/parts.js";

/** A button with samples of a half. `edge` is the one in question, or null; it is no sample. */
export function halfOption(deck, half, edge, action) {
  const isCurrent = edge && half === deck.cards()[edge[0]][edge[1]];
  const element = html(
    "button",
    { class: "option", "aria-pressed": isCurrent },
    box("samples", ...deck.samples(half, edge)),
    deck.halfName(half),
  );
  return pressable(element, `half-${half}`, deck.halfName(half), action);
}

export function chooseHalf(deck, card, side, options = {}) {
  const {
    halves = range(2 * deck.pictures().length),
    choose = (half) => deck.move(card, side, half),
    otherAnswers = [],
  } = options;
  const option = (half) =>
    halfOption(deck, half, [card, side], () => {
      closeSheet();
      choose(half);
    });
  const whole = picture("-54 -54 108 108", deck.face(card, 0), onSide(side, 4, edgeMark("chosen")));
  openSheet(
    say("edge", card + 1, side),
    box("subject", whole, box("", edgeStrip(deck, card, side), html("p", {}, say("whichHalf")))),
    box("options", ...halves.map(option)),
    ...otherAnswers,
  );
}
