// Tapping halves onto blank cards.
import { byId, html, svg } from "page/dom.js";
import { onKeys } from "page/input.js";
import { say } from "page/words.js";
import { onSide, pictureOf, strip } from "monkey/solution/drawing.js";
import { box, button, pressable, range, status } from "app/parts.js";
import { solveButtons } from "app/solution/screen.js";
import {
  changeTaps,
  emptyEdges,
  halfPicture,
  isOneLost,
  selectEdge,
  taps,
  tapsDeck,
  withHalf,
} from "app/taps/deck.js";
import { openSettings } from "app/taps/settings.js";
import { undoButton } from "app/undo.js";
import "app/taps/words.js";

const PITCH = 106;
const ROOMY_PICTURES = 4; // With more, a phone has room only for their names.
const WEDGE = "M-50-50H50L13-13H-13z";

const halves = () => tapsDeck.cards().flat();
// With all edges filled, none is selected, so that a stray tap changes nothing.
const isNoneSelected = () => taps().edge === null && !emptyEdges();
const current = () =>
  Math.min(taps().edge ?? (emptyEdges() ? halves().indexOf(null) : Infinity), halves().length - 1);
const placeOf = (edge) => [Math.floor(edge / 4), edge % 4];

/** Fill the current edge, and go on to the next empty one. */
function put(half) {
  if (half >= 2 * taps().names.length || isNoneSelected()) return;
  const [all, edge] = [halves(), current()];
  const next = range(all.length)
    .map((ahead) => (edge + ahead) % all.length)
    .slice(1)
    .find((other) => all[other] === null);
  changeTaps({ cards: withHalf(...placeOf(edge), half), edge: next ?? null });
}

/** Empty the current edge, or the one before an empty one. */
function erase() {
  const edge = halves()[current()] === null ? Math.max(current() - 1, 0) : current();
  changeTaps({ cards: withHalf(...placeOf(edge), null), edge });
}

const moveBy = (edges) => () =>
  selectEdge((current() + edges + halves().length) % halves().length);

function blankOrFilled(sides, card) {
  const wedge = (half, side) => {
    const edge = 4 * card + side;
    const label = `${say("edge", card + 1, side)}: ${half === null ? say("emptyEdge") : tapsDeck.halfName(half)}`;
    const shape = svg("path", { class: "wedge", d: WEDGE, "aria-current": edge === current() && !isNoneSelected() });
    pressable(shape, `edge-${card}-${side}`, label, () => selectEdge(edge));
    shape.setAttribute("tabindex", -1); // The arrow keys reach it.
    return onSide(side, 4, shape);
  };
  const columns = taps().size[1];
  const transform = `translate(${PITCH * (card % columns)},${PITCH * Math.floor(card / columns)})`;
  return svg(
    "g",
    { transform },
    tapsDeck.face(card),
    ...sides.map(wedge),
    svg("text", { class: "number" }, String(card + 1)),
  );
}

function palette() {
  const names = tapsDeck.pictures();
  const caption = (half) =>
    names.length > ROOMY_PICTURES ? names[pictureOf(half)] : tapsDeck.halfName(half);
  const option = (half) => {
    const element = html(
      "button",
      { class: "option" },
      strip(halfPicture(half)),
      html("span", {}, caption(half)),
    );
    return pressable(element, `put-${half}`, tapsDeck.halfName(half), () => put(half));
  };
  return box("palette", ...range(2 * taps().names.length).map(option));
}

function prompt() {
  if (!emptyEdges()) return status("good", say("allTapped"));
  const edge = html("b", {}, say("edge", placeOf(current())[0] + 1, placeOf(current())[1]));
  return status("hint", edge, ". ", say(isOneLost() ? "lostOrNot" : "tapItsHalf"));
}

export function tapsScreen() {
  const [rows, columns] = taps().size;
  const viewBox = `${-PITCH / 2} ${-PITCH / 2} ${PITCH * columns} ${PITCH * rows}`;
  return [
    prompt(),
    box(
      "entering",
      box("stage", svg("svg", { viewBox }, ...tapsDeck.cards().map(blankOrFilled))),
      palette(),
    ),
    box(
      "actions",
      button("settings", { icon: "sliders" }, openSettings),
      undoButton("taps"),
      button("erase", { icon: "close" }, erase),
      ...solveButtons(tapsDeck),
    ),
  ];
}

// A letter is its picture's head, and with Shift its tail.
const letters = [..."abcdefgh"].map((letter, picture) => [
  letter,
  ({ shiftKey }) => put(2 * picture + shiftKey),
]);
const keys = {
  ...Object.fromEntries(letters),
  backspace: erase,
  arrowleft: moveBy(-1),
  arrowright: moveBy(1),
  arrowup: moveBy(-4),
  arrowdown: moveBy(4),
};
onKeys(keys, () => location.hash === "#taps" && !byId("sheet").open);
