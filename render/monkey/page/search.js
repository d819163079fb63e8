// The classroom algorithm, one step at a time: fill the cells in some order, try each unused card
// in each way, and take a card back when nothing fits after it. Every try is one test.

/** What the last step did. */
export const Did = {
  NOTHING: 0,
  PICK: 1,
  TURN: 2,
  REJECT: 3,
  LAY: 4,
  SOLVE: 5,
  TAKE_BACK: 6,
  FINISH: 7,
};

/** Steps that take about a millisecond, after which work in the background should yield. */
export const STRIDE = 50_000;

export class Search {
  /** A placement that fits is laid only if `allows(placement, search)`. */
  constructor(puzzle, order, allows = () => true) {
    this.puzzle = puzzle;
    this.order = order;
    this.allows = allows;
    this.doFit = puzzle.labels.map(({ fits }) => puzzle.labels.map((_, other) => fits.includes(other)));
    this.clues = order.map((cell) => puzzle.cells[cell].clue);
    this.checks = order.map((_, depth) => checks(puzzle, order, depth));
    const zeros = () => order.map(() => 0);
    this.resume({ did: Did.NOTHING, depth: -1, laid: zeros(), tried: zeros(), fitted: zeros() });
  }

  /**
   * Carry on from a `state`. The cell being filled is `order[depth]`, and for each depth there is
   * the placement `laid` there, and how many were `tried` and `fitted` so far.
   */
  resume({ did, depth, laid, tried, fitted }) {
    Object.assign(this, { did, depth, laid, tried, fitted });
    const down = laid.slice(0, Math.max(0, depth + (did === Did.LAY)));
    const taken = [
      ...this.puzzle.clueCards,
      ...down.map((placement) => this.puzzle.cardOf(placement)),
    ];
    this.isUsed = this.puzzle.cards.map((card) => taken.includes(card));
  }

  get state() {
    const { did, depth, laid, tried, fitted } = this;
    return { did, depth, laid, tried, fitted };
  }

  get tests() {
    return this.tried.reduce((sum, count) => sum + count);
  }

  get solutions() {
    const isAboutToSolve = this.did === Did.LAY && this.depth === this.order.length - 1;
    return this.fitted.at(-1) - isAboutToSolve;
  }

  get isFinished() {
    return this.did === Did.FINISH;
  }

  /** Take up to this many steps, stopping at a solution or at the end. Gives the steps left. */
  run(steps) {
    let left = steps;
    while (left > 0 && !this.isFinished) {
      left--;
      this.did = this.#step();
      if (this.did === Did.SOLVE) break;
    }
    return left;
  }

  #step() {
    switch (this.did) {
      case Did.PICK:
      case Did.TURN:
        return this.#test();
      case Did.REJECT:
      case Did.TAKE_BACK:
        return this.#tryNext();
      case Did.SOLVE:
        return this.#takeBack();
      default:
        return this.#enterNextCell();
    }
  }

  #enterNextCell() {
    if (++this.depth === this.order.length) return Did.SOLVE;
    if (this.clues[this.depth] === null) return this.#pick(0);
    this.laid[this.depth] = this.clues[this.depth];
    return Did.PICK;
  }

  #tryNext() {
    if (this.clues[this.depth] !== null) return this.#takeBack();
    const next = this.laid[this.depth] + 1;
    if (this.puzzle.wayOf(next) === 0) return this.#pick(this.puzzle.cardOf(next));
    this.laid[this.depth] = next;
    return Did.TURN;
  }

  #pick(firstCard) {
    const card = this.isUsed.indexOf(false, firstCard);
    if (card < 0) return this.#takeBack();
    this.laid[this.depth] = this.puzzle.placement(card, 0);
    return Did.PICK;
  }

  #test() {
    const placement = this.laid[this.depth];
    this.tried[this.depth]++;
    if (!this.#fits(placement) || !this.allows(placement, this)) return Did.REJECT;
    this.fitted[this.depth]++;
    this.isUsed[this.puzzle.cardOf(placement)] = true;
    return Did.LAY;
  }

  #fits(placement) {
    const { looks } = this.puzzle;
    for (const { side, needs, depth, facing } of this.checks[this.depth]) {
      const shown = looks[placement][side];
      const fits = depth < 0 ? shown === needs : this.doFit[looks[this.laid[depth]][facing]][shown];
      if (!fits) return false;
    }
    return true;
  }

  #takeBack() {
    if (--this.depth < 0) return Did.FINISH;
    this.isUsed[this.puzzle.cardOf(this.laid[this.depth])] = this.clues[this.depth] !== null;
    return Did.TAKE_BACK;
  }
}

/** The sides that decide whether a card fits: by a cell of lesser `depth`, or with `needs`. */
function checks(puzzle, order, here) {
  return puzzle.cells[order[here]].sides.flatMap(({ across = [], needs = -1 }, side) => {
    const [neighbour, facing = -1] = across;
    const depth = order.lastIndexOf(neighbour, here);
    return depth >= 0 || needs >= 0 ? [{ side, needs, depth, facing }] : [];
  });
}
