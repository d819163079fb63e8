// The solution that is nearest to a layout: it takes back the fewest cards, and then turns the fewest.
import { cheapest, rowByRow, tightestFirst } from "monkey/page/orders.js";
import { Did, STRIDE, Search } from "monkey/page/search.js";

const MOST_STEPS = 400_000_000; // A few seconds.

/** What it costs to get from a layout to a solution. One take-back outweighs any number of turns. */
export class Prices {
  constructor(puzzle, { board, ways }) {
    const looks = puzzle.looks.map(String);
    const laid = board.map((card) => (card === null ? null : looks[puzzle.placement(card, ways[card])]));
    this.turn = 1;
    this.takeBack = board.length + 1;
    // By looks, not by cards, so that a twin serves as well.
    this.table = board.map((card, cell) => {
      if (card === null) return looks.map(() => 0);
      const turned = new Set(puzzle.placements(card).map((placement) => looks[placement]));
      return looks.map((look) => (look === laid[cell] ? 0 : turned.has(look) ? this.turn : this.takeBack));
    });
  }

  of(solution) {
    return solution.reduce((sum, placement, cell) => sum + this.table[cell][placement], 0);
  }
}

/**
 * Gives `{ solution, floor }`: the best that was found, if any, and the least that any can cost.
 * That is Infinity if there is none. It improves on `known.solutions`, unless they are `complete`.
 */
export function* nearest(puzzle, layout, prices, known, steps = MOST_STEPS) {
  let solution = cheapest(known.solutions, (one) => prices.of(one));
  let cost = solution ? prices.of(solution) : Infinity;
  if (known.complete) return { solution, floor: cost };

  const filled = rowByRow(puzzle).filter((cell) => layout.board[cell] !== null);
  const order = tightestFirst(puzzle, filled);
  const isWorthTrying = worthTrying(puzzle);
  const spent = [0];
  let [floor, ceiling] = [0, 0];
  const allows = (placement, search) => {
    const { depth } = search;
    spent[depth + 1] = spent[depth] + prices.table[order[depth]][placement];
    return spent[depth + 1] <= Math.min(ceiling, cost - 1) && isWorthTrying(placement, search);
  };

  // First keep all as it lies, then allow turns, and then one more take-back at a time.
  while (floor < cost && floor <= filled.length * prices.takeBack) {
    const search = new Search(puzzle, order, allows);
    while (!search.isFinished && floor < cost) {
      if (steps <= 0) return { solution, floor };
      steps -= STRIDE - search.run(STRIDE);
      if (search.did === Did.SOLVE) {
        solution = rowByRow(puzzle).map((cell) => search.laid[order.indexOf(cell)]);
        cost = prices.of(solution);
      }
      yield;
    }
    floor = ceiling + 1;
    ceiling += ceiling ? prices.takeBack : prices.takeBack - 1;
  }
  return { solution, floor: cost };
}

/** Spares the search a look that an earlier placement has shown, and a border that would be missed. */
function worthTrying(puzzle) {
  const earlierTwins = puzzle.looks.map(() => []);
  const showing = new Map();
  for (const placement of puzzle.freeCards.flatMap((card) => puzzle.placements(card))) {
    const look = String(puzzle.looks[placement]);
    earlierTwins[placement] = showing.get(look) ?? [];
    showing.set(look, [...new Set([...earlierTwins[placement], puzzle.cardOf(placement)])]);
  }

  const borders = (labels) => labels.filter((label) => label === puzzle.border).length;
  const shown = puzzle.cards.map((card) => borders(puzzle.look(card, 0)));
  const needed = puzzle.cells.map(({ sides }) => borders(sides.map(({ needs }) => needs)));
  const sum = (counts) => counts.reduce((a, b) => a + b);
  const spare = sum(shown) - sum(needed);

  return (placement, { isUsed, order, depth }) =>
    earlierTwins[placement].every((card) => isUsed[card]) &&
    shown[puzzle.cardOf(placement)] - needed[order[depth]] <= spare;
}
