// @ts-check
// The assembled puzzle beside the list. It marks the edges of the row that is being edited.
import { svg } from "page/dom.js";
import { say } from "page/words.js";
import { BoardView } from "monkey/solution/board.js";
import { sideLength } from "monkey/solution/drawing.js";
import { filledCells, list, normalised } from "app/pairs/list.js";
import { preview } from "app/pairs/preview.js";
import { currentCell } from "app/pairs/rows.js";
import { note } from "app/parts.js";
import { textFace } from "app/text/faces.js";

/** @type {WeakMap<Element, unknown>} The answer that each pane shows. */
const shownAnswers = new WeakMap();

/** @param {any} answer */
function assembled({ board, cards, layouts, texts }) {
  const faces = {
    face: (/** @type {number} */ card) => textFace(texts, card, false),
    hasTexts: () => true,
  };
  return new BoardView(board, cards).draw(faces, layouts[0]);
}

/**
 * Scroll only the pane: `scrollIntoView` would also move a phone's page away from the keyboard.
 * @param {HTMLElement} pane
 * @param {Element} edge
 */
function scrollToMiddle(pane, edge) {
  const [outer, inner] = [pane, edge].map((element) => element.getBoundingClientRect());
  const right = (inner.left + inner.right - outer.left - outer.right) / 2;
  const down = (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  pane.scrollBy(right, down);
}

/**
 * @param {HTMLElement} pane
 * @param {number} sides
 */
function markCurrentRow(pane, sides) {
  const texts = filledCells(list().rows[currentCell().row] ?? []);
  const edges = [...pane.querySelectorAll(".edge-text")];
  const edgesWith = (/** @type {string} */ text) =>
    edges.filter((edge) => normalised(edge.getAttribute("aria-label") ?? "") === text);
  const points = `0,0 ${-sideLength(sides) / 2},-50 ${sideLength(sides) / 2},-50`;
  for (const mark of pane.querySelectorAll(".current")) mark.remove();
  const [rarest] = texts.map(edgesWith).sort((one, other) => one.length - other.length);
  for (const edge of texts.flatMap(edgesWith)) edge.before(svg("polygon", { class: "current", points }));
  // The pane may not be in the document yet.
  if (rarest?.length) requestAnimationFrame(() => scrollToMiddle(pane, rarest[0]));
}

/** @param {HTMLElement} pane */
export function updateCards(pane) {
  const answer = preview.reply.answer ?? null;
  if (shownAnswers.get(pane) !== answer) {
    pane.replaceChildren(answer ? assembled(answer) : note(say("cardsAppearHere")));
    shownAnswers.set(pane, answer);
  }
  if (answer) markCurrentRow(pane, answer.cards[0].halves.length);
}
