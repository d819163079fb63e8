// What a hint says.
import { rowByRow, tightestFirst } from "monkey/page/orders.js";
import { Prices, nearest } from "monkey/page/play/nearest.js";

/**
 * Gives `{ kind, lay, takeBack, turn }`. Each step in these is `{ cell, card, way }`. The kinds:
 *   lay         the layout can be finished, and this comes next
 *   mend        it cannot, and these are the fewest cards to take back, and those to turn
 *   mendSomehow the same, but the search was too long to be sure of the fewest
 *   unsure      the search was too long to tell; `takeBack` and `turn` lead to a known solution
 *   unsolvable  the cards have no solution
 * A solution that is found joins the `known` ones, so that the next hint is quick.
 */
export function* advise(puzzle, layout, known, steps) {
  const prices = new Prices(puzzle, layout);
  const { solution, floor } = yield* nearest(puzzle, layout, prices, known, steps);
  const nothing = { takeBack: [], turn: [] };
  if (!solution) return { ...nothing, kind: floor === Infinity ? "unsolvable" : "unsure" };
  if (!known.solutions.includes(solution)) known.solutions.push(solution);

  /** The step to the first of these placements that shows what the solution has on a cell. */
  const showing = (cell, placements) => {
    const wanted = String(puzzle.looks[solution[cell]]);
    const placement = placements.find((one) => String(puzzle.looks[one]) === wanted);
    return { cell, card: puzzle.cardOf(placement), way: puzzle.wayOf(placement) };
  };
  const costing = (price) => rowByRow(puzzle).filter((cell) => prices.table[cell][solution[cell]] === price);

  if (prices.of(solution) === 0) {
    const filled = rowByRow(puzzle).filter((cell) => layout.board[cell] !== null);
    const unused = puzzle.cards.filter((card) => !layout.board.includes(card));
    const cell = tightestFirst(puzzle, filled)[filled.length];
    return { ...nothing, kind: "lay", lay: showing(cell, unused.flatMap((card) => faceFirst(puzzle, layout, card))) };
  }
  const takeBack = costing(prices.takeBack).map((cell) => ({ cell, card: layout.board[cell] }));
  const turn = costing(prices.turn).map((cell) => showing(cell, faceFirst(puzzle, layout, layout.board[cell])));
  const isNeeded = floor >= (takeBack.length ? prices.takeBack : prices.turn);
  const isFewest = floor >= takeBack.length * prices.takeBack;
  return { kind: !isNeeded ? "unsure" : isFewest ? "mend" : "mendSomehow", takeBack, turn };
}

/** A card's placements, beginning with the face that lies up, so that it is not flipped in vain. */
function faceFirst(puzzle, { ways }, card) {
  const placements = puzzle.placements(card);
  return puzzle.isFlipped(ways[card]) ? placements.reverse() : placements;
}

/** What is left of some advice, now that the player has moved. Null once all is done. */
export function remaining(puzzle, advice, { board, ways }) {
  if (!advice?.kind.startsWith("mend")) return null;
  const lies = ({ cell, card }) => board[cell] === card;
  const isTurned = ({ card, way }) => String(puzzle.look(card, ways[card])) === String(puzzle.look(card, way));
  const takeBack = advice.takeBack.filter(lies);
  const turn = advice.turn.filter((step) => lies(step) && !isTurned(step));
  return takeBack.length || turn.length ? { ...advice, takeBack, turn } : null;
}
