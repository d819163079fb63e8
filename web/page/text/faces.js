// @ts-check
// Cards that show texts, formulas and images. The server draws each edge, as it does for a sheet.
import { svg } from "page/dom.js";
import { blankCard, onSide, sideLength } from "monkey/solution/drawing.js";

/**
 * @typedef {object} Texts
 * @property {(string | null)[][]} cards The text on each edge of each card; null for a blank.
 * @property {Record<string, string>} drawings An SVG image of each text.
 */

/**
 * @param {Texts} texts
 * @param {number} card
 * @param {number} side
 */
export function textEdge({ cards, drawings }, card, side) {
  const text = cards[card][side];
  if (text === null) return svg("g");
  const width = sideLength(cards[card].length);
  const href = `data:image/svg+xml,${encodeURIComponent(drawings[text])}`;
  const box = { x: -width / 2, y: -50, width, height: 50 };
  return svg("image", { class: "edge-text", href, ...box, role: "img", "aria-label": text });
}

/**
 * @param {Texts} texts
 * @param {number} card
 * @param {boolean} flipped
 */
export function textFace(texts, card, flipped) {
  const edges = texts.cards[card].map((_, side) => textEdge(texts, card, side));
  if (flipped) edges.reverse();
  const turned = edges.map((edge, side) => onSide(side, edges.length, edge));
  return svg("g", {}, blankCard(edges.length), ...turned);
}
