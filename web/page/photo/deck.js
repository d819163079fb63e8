// The photo and its reading. `state.photo` has the `id`, `width` and `height` from the server;
// the cards' `corners`, or null before the search; the board's `size`; the number of `pictures`, if
// it was given; and the `reading`: each of the `cards` as four halves, each edge's `likely` halves,
// `doubts`, `unsure` edges, the user's `corrections` so far (see corrections.js), and the `answer`
// with a solution of the cards as they were read, if there is one.
import { html, svg } from "page/dom.js";
import { say } from "page/words.js";
import { edgeStrip, letterOf, onSide, pictureOf } from "monkey/solution/drawing.js";
import { range } from "app/parts.js";
import { cardImage, overview } from "app/photo/images.js";
import { state, update } from "app/state.js";
import { rememberWithUndo } from "app/undo.js";

export const MOST_PICTURES = 10;
const MOST_GROUPS = 2 * MOST_PICTURES;
const SAMPLES = 2;
const SMALLEST_SQUARE = 3; // Four cards are more likely a part of nine.

const reading = () => state.photo.reading;
const isSame = (one, other) => String(one) === String(other);

export const isUnsure = (edge) => reading().unsure.some((other) => isSame(edge, other));
export const isUnusable = ({ fault }) => ["blurred", "not-square"].includes(fault);
export const isOneLost = ({ size, corners }) => size[0] * size[1] > corners.length;
export const isCorrected = () => reading().corrections.length > 0;

/** The halves that at least one edge shows, in order. */
export const shownHalves = () => [...new Set(reading().cards.flat())].sort((a, b) => a - b);
export const canAddGroup = () => shownHalves().length < MOST_GROUPS;

/** The board that goes without saying for so many cards, or null. */
export function squareFor(count) {
  const side = Math.sqrt(count);
  return Number.isInteger(side) && side >= SMALLEST_SQUARE ? [side, side] : null;
}

/** Each `[card, side]` that shows this half, the sure ones first. */
export const edgesOf = (half) =>
  reading()
    .cards.flatMap((halves, card) =>
      halves.flatMap((other, side) => (other === half ? [[card, side]] : [])),
    )
    .sort((one, other) => isUnsure(one) - isUnsure(other));

/** The corners of the half of a card that lies along one side, beginning with that side. */
function halfCard(card, side) {
  const [a, b, c, d] = range(4).map((corner) => state.photo.corners[card][(side + corner) % 4]);
  const between = (one, other) => one.map((value, axis) => (value + other[axis]) / 2);
  return [a, b, between(b, c), between(a, d)];
}

/** A change by the user, which can be undone. */
export function change(changes) {
  rememberWithUndo("photo", { ...state.photo, ...changes });
  update();
}

export const photoDeck = {
  name: "photo",
  editor: "#photo/edges",
  cards: () => reading().cards,
  pictures: () =>
    range(pictureOf(Math.max(...reading().cards.flat())) + 1).map((n) =>
      letterOf(2 * n).toLowerCase(),
    ),
  halfName: (half) => say("photoHalf", letterOf(half), (half % 2) + 1),
  face: (card) => cardImage(state.photo.corners[card]),
  edgeShape: (card, side) => onSide(-side, 4, photoDeck.face(card)),
  isUnsure,
  overview,

  /** Once Knobel has been unsure or wrong about this photo, it may be so elsewhere too. */
  isInDoubt: () => reading().doubts.length > 0 || isCorrected() || isOneLost(state.photo),

  knownAnswer: () => (isOneLost(state.photo) ? null : reading().answer),

  /** Cut from a card that shows it. */
  halfShape(half) {
    const [edge] = edgesOf(half);
    if (!edge)
      return svg("text", { class: "tag", y: -38, "font-size": 10 }, photoDeck.halfName(half));
    return svg("g", { "clip-path": "url(#wedge)" }, photoDeck.edgeShape(...edge));
  },

  /** Tells the server where to cut each half from the photo. `labelNames` is indexed by the half. */
  sheetOptions(labelNames) {
    const edges = labelNames.flatMap((name, half) => {
      const [edge] = edgesOf(half).sort((one, other) => isUnsure(one) - isUnsure(other));
      return edge ? [[name, halfCard(...edge)]] : [];
    });
    return { photo: state.photo.id, edges: JSON.stringify(Object.fromEntries(edges)) };
  },

  samples(half, except) {
    const others = edgesOf(half).filter((edge) => !isSame(edge, except));
    const strips = others.slice(0, SAMPLES).map((edge) => edgeStrip(photoDeck, ...edge));
    return strips.length ? strips : [html("i", {}, say("noOtherEdge"))];
  },

  request: () => ({
    size: state.photo.size,
    pictures: photoDeck.pictures(),
    cards: [...reading().cards, ...(isOneLost(state.photo) ? [null] : [])],
  }),
};
