// A layout of the server's answer, on a board of any shape, in the faces of a deck.
import { html, svg } from "page/dom.js";
import { say } from "page/words.js";
import { chooseHalf } from "app/chooser.js";
import { edgeMark, edgeStrip, onSide, outline, sideLength, turned } from "monkey/solution/drawing.js";
import { box, button, link, note, openSheet, pressable, range } from "app/parts.js";
import { state } from "app/state.js";

const MARGIN = 4;
const SMALLEST_SIDE = 46; // Pixels. A larger board scrolls.

const sides = () => state.answer.board.cells[0].corners.length;
const scaled = (point) => point.map((value) => value * sideLength(sides()));
const cornersOf = (cell) => state.answer.board.cells[cell].corners.map(scaled);
const centreOf = (cell) =>
  [0, 1].map((axis) => cornersOf(cell).reduce((sum, corner) => sum + corner[axis] / sides(), 0));

const degrees = ({ turns }) => (360 * turns) / sides();
// A triangle may have been written pointing up or down, so no angle is told for it.
const toldTurn = (placement) => (sides() === 3 ? null : degrees(placement));
const idOf = (card) => state.answer.cards[card].id;

/** The cells from the middle outwards, as the middle card is the one that helps most. */
export function cellsInOrder() {
  const { cells, middle } = state.answer.board;
  const [x, y] = centreOf(middle);
  const distances = cells.map((_, cell) =>
    Math.round(Math.hypot(centreOf(cell)[0] - x, centreOf(cell)[1] - y)),
  );
  return [...cells.keys()].sort((one, other) => distances[one] - distances[other]);
}

/** The direction of a cell's first side. */
function headingOf(cell) {
  const [[x1, y1], [x2, y2]] = cornersOf(cell);
  return (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
}

const onCell = (cell, ...children) =>
  svg("g", { transform: `translate(${centreOf(cell)})` }, turned(headingOf(cell), ...children));

/** The side, as the card is written, that lies on this side of its cell. */
function writtenSide({ turns, flipped }, side) {
  const unturned = (side - turns + sides()) % sides();
  return flipped ? sides() - 1 - unturned : unturned;
}

export function placementName(placement, cell) {
  const [row, column] = state.answer.board.cells[cell].at;
  return say(
    "placement",
    idOf(placement.card),
    row + 1,
    column + 1,
    toldTurn(placement),
    placement.flipped,
  );
}

function badge(placement, cell) {
  const id = idOf(placement.card);
  const turn = [toldTurn(placement) && `↻${degrees(placement)}°`, placement.flipped && "⇄"]
    .filter(Boolean)
    .join(" ");
  return svg(
    "g",
    {
      class: "badge",
      transform: `translate(${centreOf(cell)})`,
      role: "img",
      "aria-label": placementName(placement, cell),
    },
    svg("circle", { r: turn ? 17 : 12 }),
    svg("text", { y: turn ? -5 : 0, "font-size": Math.min(15, 42 / id.length) }, id),
    svg("text", { y: 7.5, "font-size": placement.flipped ? 7 : 9 }, turn),
  );
}

function laidCard(deck, placement, cell) {
  const face = deck.face(placement.card, headingOf(cell) + degrees(placement), placement.flipped);
  const unsure = range(sides()).filter((side) => deck.isUnsure?.([placement.card, side]));
  const marks = unsure.map((side) =>
    onSide(side, sides(), svg("circle", { class: "unsure", cx: 30, cy: -44, r: 4.5 })),
  );
  return onCell(cell, turned(degrees(placement), face, ...marks), outline(sides(), "rim"));
}

/** The place of a lost card, with the halves that it must have shown. */
function gap(deck, needs, cell) {
  const halves = needs.flatMap((half, side) =>
    half === null
      ? []
      : [onSide(side, sides(), deck.halfShape(half, headingOf(cell) + (360 * side) / sides()))],
  );
  const mark = svg("text", { class: "number", transform: `rotate(${-headingOf(cell)})` }, "?");
  return onCell(cell, outline(sides(), "gap"), ...halves, mark);
}

export function edgeName(card, side) {
  return sides() === 4 ? say("edge", idOf(card), side) : say("nthEdge", idOf(card), side + 1);
}

function inspectSeam(deck, edges) {
  const row = ([card, side], index) => {
    const name = box(
      "",
      html("b", {}, edgeName(card, side)),
      note(deck.halfName(deck.cards()[card][side])),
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
    note(say("seamNote")),
    edit,
  );
}

function seam(deck, placed, ends) {
  const [[cell, side], [other]] = ends;
  const edges = ends.map(([at, facing]) => [placed[at].card, writtenSide(placed[at], facing)]);
  const points = [
    cornersOf(cell)[side],
    centreOf(cell),
    cornersOf(cell)[(side + 1) % sides()],
    centreOf(other),
  ];
  const shape = svg("polygon", { class: "seam", points: points.join(" ") });
  const label = say("seam", ...edges.map(([card]) => idOf(card)));
  return pressable(shape, `seam-${cell}-${other}`, label, () => inspectSeam(deck, edges));
}

/** Only the cards on the `shown` cells are drawn, and the one on the cell `latest` stands out. */
export function boardPicture(deck, { placed, mismatches, needs }, shown, latest) {
  const { cells, seams, extent } = state.answer.board;
  const isLaid = (cell) => shown.includes(cell) && placed[cell];
  const laid = [...cells.keys()].filter(isLaid);
  const content = (_, cell) => {
    if (isLaid(cell)) return laidCard(deck, placed[cell], cell);
    return placed[cell] ? onCell(cell, outline(sides(), "vacant")) : gap(deck, needs, cell);
  };
  const [width, height] = scaled(extent).map((length) => length + 2 * MARGIN);
  return svg(
    "svg",
    {
      id: "board",
      viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
      style: `--ratio: ${width / height}; min-width: ${(SMALLEST_SIDE * width) / 100}px`,
    },
    ...cells.map(content),
    ...(latest === undefined ? [] : [onCell(latest, outline(sides(), "latest"))]),
    ...mismatches.map(([cell, side]) =>
      onCell(cell, onSide(side, sides(), edgeMark("mismatch", sides()))),
    ),
    ...seams
      .filter((ends) => ends.every(([cell]) => isLaid(cell)))
      .map((ends) => seam(deck, placed, ends)),
    ...laid.map((cell) => badge(placed[cell], cell)),
  );
}
