// @ts-check
// Numbered outlines of the cards on a photo. Lengths are the photo's pixels.
import { svg } from "page/dom.js";
import { picture } from "monkey/solution/drawing.js";

/** @typedef {number[][]} Corners Four points, clockwise. */

const MARGIN = 0.25; // Shown around the cards, as a fraction of a card's side.

/** @param {Corners} corners */
export const centreOf = (corners) =>
  [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));

/** @param {Corners} corners */
export const sideOf = ([[x1, y1], , [x2, y2]]) => Math.hypot(x2 - x1, y2 - y1) / Math.SQRT2;

/**
 * The viewBox around some cards.
 * @param {Corners[]} cards
 */
export function around(cards) {
  const margin = MARGIN * sideOf(cards[0]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const places = cards.flat().map((corner) => corner[axis]);
    return [Math.min(...places) - margin, Math.max(...places) - Math.min(...places) + 2 * margin];
  });
  return [left, top, width, height].join(" ");
}

/**
 * @param {Corners} corners
 * @param {number} card Counted from 0.
 */
export function numbered(corners, card, className = "") {
  const [x, y] = centreOf(corners);
  const side = sideOf(corners);
  return svg(
    "g",
    { class: `found ${className}` },
    svg("polygon", { points: corners.join(" ") }),
    svg("circle", { cx: x, cy: y, r: 0.17 * side }),
    svg("text", { x, y, "font-size": 0.22 * side }, String(card + 1)),
  );
}

/**
 * The photo with each card's number.
 * @param {Element} image
 * @param {Corners[]} cards
 * @param {number} [marked] A card to highlight.
 */
export function numberedPhoto(image, cards, marked) {
  const outlines = cards.map((corners, card) => numbered(corners, card, card === marked ? "marked" : ""));
  return picture(around(cards), image, ...outlines);
}
