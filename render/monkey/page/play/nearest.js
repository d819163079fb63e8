// The solution nearest to a layout: it takes back the fewest cards, and then turns the fewest.
import { cheapest, rowByRow, tightestFirst } from "monkey/page/orders.js";
import { Did, STRIDE, Search } from "monkey/page/search.js";

export class Nearest {
  /** The best so far, as a placement for each cell, and its price. */
  solution = null;
  cost = Infinity;
  /** No solution costs less. It ends as Infinity if there is none. */
  floor = 0;

  /** `known.solutions` are the start, and all there are if `known.complete`. */
  constructor(puzzle, prices, known) {
    this.puzzle = puzzle;
    this.prices = prices;
    this.isWorthTrying = worthTrying(puzzle);
    if (known.solutions.length) this.#accept(cheapest(known.solutions, (one) => prices.of(one)));
    if (known.complete) this.floor = this.cost;
  }

  /** First keep all as it lies, then allow turns, and then one more take-back at a time. */
  *seekFewest(budget) {
    const { filled, table, takeBack } = this.prices;
    for (let cards = 0; this.floor < this.cost && cards <= filled.length + 1; cards++) {
      const ceiling = Math.max(0, cards * takeBack - 1);
      const spent = [0];
      const isCheaper = (placement, cell, depth) => {
        spent[depth + 1] = spent[depth] + table[cell][placement];
        return spent[depth + 1] <= ceiling && spent[depth + 1] < this.cost;
      };
      if (!(yield* this.#search(filled, isCheaper, () => this.cost <= this.floor, budget))) return;
      this.floor = ceiling + 1;
    }
    this.floor = this.cost;
  }

  /** Try to spare each card that is taken back. Tells whether the rest are proven to be needed. */
  *spareEach(steps) {
    const { filled, table, takeBack } = this.prices;
    const taken = () => this.prices.cells(this.solution, takeBack);
    const share = steps / taken().length;
    let isProven = true;
    for (const spared of taken()) {
      const others = taken().filter((cell) => cell !== spared);
      const kept = filled.filter((cell) => !others.includes(cell));
      const stays = (placement, cell) => table[cell][placement] < takeBack || others.includes(cell);
      const isSpared = () => !taken().includes(spared);
      if (!(yield* this.#search(kept, stays, isSpared, { steps: share }))) isProven = false;
    }
    return isProven;
  }

  /** Accept solutions until one `isEnough`, or none is left. False if the budget ends first. */
  *#search(given, allows, isEnough, budget) {
    const order = tightestFirst(this.puzzle, given);
    const search = new Search(
      this.puzzle,
      order,
      (placement, { depth, isUsed }) =>
        allows(placement, order[depth], depth) &&
        this.isWorthTrying(placement, order[depth], isUsed),
    );
    while (!search.isFinished && !isEnough()) {
      if (budget.steps <= 0) return false;
      budget.steps -= STRIDE - search.run(STRIDE);
      if (search.did === Did.SOLVE) {
        this.#accept(rowByRow(this.puzzle).map((cell) => search.laid[order.indexOf(cell)]));
      }
      yield;
    }
    return true;
  }

  #accept(solution) {
    this.solution = solution;
    this.cost = this.prices.of(solution);
  }
}

/** Rules out a look that an earlier placement showed, and border edges that the rim would lack. */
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

  return (placement, cell, isUsed) =>
    earlierTwins[placement].every((card) => isUsed[card]) &&
    shown[puzzle.cardOf(placement)] - needed[cell] <= spare;
}
