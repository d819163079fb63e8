// Cards that are tapped in. `state.taps` has the board's `size`, the `cards` as four halves or
// nulls, the pictures' `names` (empty for that of the colour), and the `edge` that is filled next,
// which is null once the last one is filled.
import { svg } from "page/dom.js";
import { say } from "page/words.js";
import {
  blankCard,
  COLOURS,
  fishHalf,
  letterOf,
  onSide,
  partnerOf,
  pictureOf,
  strip,
} from "monkey/solution/drawing.js";
import { range } from "app/parts.js";
import { state, update } from "app/state.js";
import { rememberWithUndo } from "app/undo.js";

const EMPTY = { size: [3, 3], cards: [], names: ["", "", "", ""], edge: 0 };

export const taps = () => state.taps ?? EMPTY;
export const selectEdge = (edge) => update({ taps: { ...taps(), edge } });
export const colourName = (picture) => say(Object.keys(COLOURS)[picture]);
export const halfPicture = (half) => fishHalf(half, letterOf(half));

/** A change that can be undone. For `group`, see undo.js. */
export function changeTaps(changes, group) {
  rememberWithUndo("taps", { ...taps(), ...changes }, group);
  update();
}

/** Cards and halves that a smaller board or fewer pictures hide are kept, and can come back. */
function cards() {
  const { size, cards: all, names } = taps();
  const shown = (half) => (Number.isInteger(half) && pictureOf(half) < names.length ? half : null);
  return range(size[0] * size[1]).map((card) => range(4).map((side) => shown(all[card]?.[side])));
}

/** All cards, with this half on one edge. */
export function withHalf(card, side, half) {
  const all = range(Math.max(taps().cards.length, card + 1)).map((n) => [
    ...(taps().cards[n] ?? [null, null, null, null]),
  ]);
  all[card][side] = half;
  return all;
}

export const emptyEdges = () =>
  cards()
    .flat()
    .filter((half) => half === null).length;
const isBlank = (halves) => halves.every((half) => half === null);
export const isOneLost = () => emptyEdges() === 4 && cards().some(isBlank);

/** Two pictures of one name would be one picture. */
function pictures() {
  const names = taps().names.map(
    (name, picture) => name.trim().replace(/\s+/g, " ") || colourName(picture),
  );
  const isTaken = (name) =>
    names.filter((other) => other.toLowerCase() === name.toLowerCase()).length > 1;
  return names.map((name, picture) => (isTaken(name) ? `${name} ${letterOf(2 * picture)}` : name));
}

function lonelyHalves() {
  const halves = new Set(cards().flat());
  return [...halves].filter((half) => half !== null && !halves.has(partnerOf(half)));
}

export const tapsDeck = {
  name: "taps",
  editor: "#taps",
  cards,
  pictures,
  isIncomplete: () => emptyEdges() > 0 && !isOneLost(),
  isInDoubt: () => lonelyHalves().length > 0,
  doubts: () =>
    lonelyHalves().map((half) =>
      say("lonely", tapsDeck.halfName(half), tapsDeck.halfName(partnerOf(half))),
    ),
  halfName: (half) => say(half % 2 ? "tailOf" : "headOf", pictures()[pictureOf(half)]),
  halfShape: halfPicture,
  samples: (half) => [strip(halfPicture(half))],
  move: (card, side, half) => changeTaps({ cards: withHalf(card, side, half) }),
  request: () => ({
    size: taps().size,
    pictures: pictures(),
    cards: cards().map((halves) => (isBlank(halves) ? null : halves)),
  }),

  face(card) {
    const halves = cards()[card].flatMap((half, side) =>
      half === null ? [] : [onSide(side, 4, halfPicture(half))],
    );
    return svg("g", {}, blankCard(), ...halves);
  },
};
