// What a hint says.
import { tightestFirst } from "monkey/page/orders.js";
import { Nearest } from "monkey/page/play/nearest.js";
import { Prices } from "monkey/page/play/prices.js";

const STEPS = 150_000_000; // Of each of the two searches: a second or two.

/**
 * Gives `{ kind, lay, takeBack, turn }`, whose steps are `{ cell, card, way }`. The kinds:
 *   lay          the layout can be finished, and this comes next
 *   mend         it cannot: turn these cards and take those back, none of which can stay
 *   mendSomehow  the same, but the search was too long to tell whether some can stay
 *   mendToKnown  it was too long to tell whether it can; these steps lead to the nearest known solution
 *   unsure       it was too long to tell anything, and no solution is known
 *   unsolvable   the cards have no solution
 * A solution that is found joins the `known` ones, so that the next hint is quick.
 */
export function* advise(puzzle, layout, known, steps = STEPS) {
  const prices = new Prices(puzzle, layout);
  const nearest = new Nearest(puzzle, prices, known);
  const nothing = { takeBack: [], turn: [] };
  yield* nearest.seekFewest({ steps });
  if (!nearest.solution)
    return { ...nothing, kind: nearest.floor === Infinity ? "unsolvable" : "unsure" };

  const isFewest = nearest.floor >= nearest.cost - (nearest.cost % prices.takeBack);
  const isEachNeeded = isFewest || (yield* nearest.spareEach(steps));
  const { solution, cost, floor } = nearest;
  if (!known.solutions.includes(solution)) known.solutions.push(solution);

  /** The step that makes the first of these cards that can do so show what the solution has. */
  const step = (cell, cards) => {
    const wanted = String(puzzle.looks[solution[cell]]);
    const placement = cards
      .flatMap((card) => faceFirst(puzzle, layout, card))
      .find((one) => String(puzzle.looks[one]) === wanted);
    return { cell, card: puzzle.cardOf(placement), way: puzzle.wayOf(placement) };
  };
  if (cost === 0) {
    const cell = tightestFirst(puzzle, prices.filled)[prices.filled.length];
    const unused = puzzle.cards.filter((card) => !layout.board.includes(card));
    return { ...nothing, kind: "lay", lay: step(cell, unused) };
  }

  const takeBack = prices
    .cells(solution, prices.takeBack)
    .map((cell) => ({ cell, card: layout.board[cell] }));
  const turn = prices.cells(solution, prices.turn).map((cell) => step(cell, [layout.board[cell]]));
  const isNeeded = takeBack.length ? isEachNeeded : floor > 0;
  const kind = isNeeded ? "mend" : floor >= prices.takeBack ? "mendSomehow" : "mendToKnown";
  return { kind, layout, takeBack, turn };
}

/** A card's placements, beginning with the face that lies up, so that it is not flipped in vain. */
function faceFirst(puzzle, { ways }, card) {
  const placements = puzzle.placements(card);
  return puzzle.isFlipped(ways[card]) ? placements.reverse() : placements;
}

/** The steps whose cells are outlined: those that come first. */
export const outlined = ({ lay, takeBack, turn }) =>
  lay ? [lay] : takeBack.length ? takeBack : turn;

/**
 * What is left of advice to mend, now that the player has moved. It is null once all is done, and
 * after any other change to the board, which may have made it needless.
 */
export function remaining(puzzle, advice, layout) {
  if (!advice?.kind.startsWith("mend")) return null;
  const look = ({ board, ways }, cell) =>
    board[cell] !== null && String(puzzle.look(board[cell], ways[board[cell]]));
  const lies = ({ cell, card }) => layout.board[cell] === card;
  const isAsAdvised = (card, cell) => {
    const here = (step) => step.cell === cell;
    if (advice.takeBack.some(here) && card === null) return true;
    const mayTurn = [...advice.takeBack, ...advice.turn].some(here);
    return (
      card === advice.layout.board[cell] &&
      (mayTurn || look(layout, cell) === look(advice.layout, cell))
    );
  };
  if (!layout.board.every(isAsAdvised)) return null;

  const takeBack = advice.takeBack.filter(lies);
  const turn = advice.turn.filter(
    ({ cell, card, way }) => look(layout, cell) !== String(puzzle.look(card, way)),
  );
  return takeBack.length || turn.length ? { ...advice, layout, takeBack, turn } : null;
}
