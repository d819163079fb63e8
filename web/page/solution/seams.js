// The seams of a solution as buttons, each of which shows its two edges.
import { html, svg } from "page/dom.js";
import { say } from "page/words.js";
import { edgeStrip } from "monkey/solution/drawing.js";
import { chooseHalf } from "app/chooser.js";
import { box, button, link, note, openSheet, pressable } from "app/parts.js";
import { state } from "app/state.js";

const sides = () => state.answer.board.cells[0].corners.length;
const idOf = (card) => state.answer.cards[card].id;

/** The side, as the card is written, that lies on this side of its cell. */
function writtenSide({ turns, flipped }, side) {
  const unturned = (side - turns + sides()) % sides();
  return flipped ? sides() - 1 - unturned : unturned;
}

export function edgeName(card, side) {
  return sides() === 4 ? say("edge", idOf(card), side) : say("nthEdge", idOf(card), side + 1);
}

function inspectSeam(deck, edges) {
  const row = ([card, side], index) => {
    const name = box(
      "",
      html("b", {}, edgeName(card, side)),
      note(deck.edgeText?.(card, side) ?? deck.halfName(deck.cards()[card][side])),
    );
    const change =
      deck.move &&
      button("change", { id: `change-${index}`, icon: "pencil" }, () =>
        chooseHalf(deck, card, side),
      );
    return [edgeStrip(deck, card, side, index === 0), box("about", name, change)];
  };
  const edit = !deck.move && link("editText", deck.editor, { icon: "pencil" });
  openSheet(
    say("seamTitle"),
    box("seam-edges", ...edges.flatMap(row)),
    !deck.hasTexts?.() && note(say("seamNote")),
    edit,
  );
}

function seam(deck, view, placed, ends) {
  const [[cell, side], [other]] = ends;
  const edges = ends.map(([at, facing]) => [placed[at].card, writtenSide(placed[at], facing)]);
  const points = [
    view.corners(cell)[side],
    view.centre(cell),
    view.corners(cell)[(side + 1) % sides()],
    view.centre(other),
  ];
  const shape = svg("polygon", { class: "seam", points: points.join(" ") });
  const label = say("seam", ...edges.map(([card]) => idOf(card)));
  const inspect = deck.inspectSeam ?? ((both) => inspectSeam(deck, both));
  return pressable(shape, `seam-${cell}-${other}`, label, () => inspect(edges));
}

/** For the seams between the cards on the `shown` cells. `view` is the BoardView. */
export function seamButtons(deck, view, { placed }, shown) {
  const isLaid = ([cell]) => shown.includes(cell) && placed[cell];
  const seams = state.answer.board.seams.filter((ends) => ends.every(isLaid));
  return seams.map((ends) => seam(deck, view, placed, ends));
}
