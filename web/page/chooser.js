// Asking which half an edge really shows. `deck` is the photo's or the tapped one.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { edgeMark, edgeStrip, onSide } from "monkey/solution/drawing.js";
import { box, button, closeSheet, openSheet, picture, pressable, range } from "app/parts.js";

export function chooseHalf(deck, card, side, afterwards) {
  const choose = (half) => () => {
    closeSheet();
    deck.move(card, side, half);
    afterwards?.();
  };
  const option = (half) => {
    const pressed = { class: "option", "aria-pressed": half === deck.cards()[card][side] };
    const element = html(
      "button",
      pressed,
      box("samples", ...deck.samples(half, [card, side])),
      deck.halfName(half),
    );
    return pressable(element, `half-${half}`, deck.halfName(half), choose(half));
  };
  const whole = picture("-54 -54 108 108", deck.face(card, 0), onSide(side, 4, edgeMark("chosen")));
  const halves = 2 * deck.pictures().length;
  openSheet(
    say("edge", card + 1, side),
    box("subject", whole, box("", edgeStrip(deck, card, side), html("p", {}, say("whichHalf")))),
    box("options", ...range(halves).map(option)),
    deck.canGrow?.() && button("newPicture", { icon: "plus" }, choose(halves)),
  );
}
