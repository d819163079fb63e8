// The search that is being watched: on which board, in which order, and how far it has come.
import { rowByRow, tightestFirst } from "monkey/page/orders.js";
import { Did, STRIDE, Search } from "monkey/page/search.js";
import { layoutsAfter } from "monkey/page/watch/counting.js";
import { isIndex, stored } from "page/storage.js";

export const ORDERS = { rows: rowByRow, tight: tightestFirst };

export class Lesson {
  /** The search that the last restart replaced, which Undo brings back. */
  replaced = null;

  constructor(boards) {
    const isValid = (saved) => isSearch(boards[saved.size], saved);
    this.boards = boards;
    this.storage = stored("search", 1, (saved) => isValid(saved) && isValid(saved.replaced ?? saved));
    const saved = this.storage.load();
    if (saved) this.resume(saved);
    else this.begin(0, "rows");
  }

  resume({ size, order, state, lastSolution, replaced = null }) {
    this.begin(size, order);
    this.search.resume(state);
    this.lastSolution = lastSolution;
    this.replaced = replaced;
  }

  restart(size, order) {
    if (this.search.did !== Did.NOTHING) this.replaced = this.#snapshot();
    this.begin(size, order);
  }

  get canUndo() {
    return this.replaced !== null && this.search.did === Did.NOTHING;
  }

  undo() {
    if (this.canUndo) this.resume(this.replaced);
  }

  /** `size` is an index into the boards, and `order` a key of ORDERS. */
  begin(size, order) {
    this.size = size;
    this.order = order;
    this.puzzle = this.boards[size];
    this.search = new Search(this.puzzle, ORDERS[order](this.puzzle));
    this.layoutsAfter = layoutsAfter(this.puzzle, this.search.order);
    this.lastSolution = [];
  }

  save() {
    this.storage.save({ ...this.#snapshot(), replaced: this.replaced });
  }

  #snapshot() {
    const { size, order, lastSolution } = this;
    return { size, order, lastSolution, state: this.search.state };
  }

  /** The cards on the board, with the one being tried. At the end they are the last solution. */
  get placements() {
    const { did, depth, laid } = this.search;
    return did === Did.FINISH ? this.lastSolution : laid.slice(0, depth + (did !== Did.TAKE_BACK));
  }

  forward(steps) {
    let left = steps;
    while (left > 0 && !this.search.isFinished) left = this.#run(left);
  }

  *toNextSolution() {
    this.#run(STRIDE);
    while (this.search.did !== Did.SOLVE && !this.search.isFinished) {
      yield;
      this.#run(STRIDE);
    }
  }

  *toTheEnd() {
    while (!this.search.isFinished) yield this.forward(STRIDE);
  }

  #run(steps) {
    const left = this.search.run(steps);
    if (this.search.did === Did.SOLVE) this.lastSolution = [...this.search.laid];
    return left;
  }
}

function isSearch(puzzle, { order, lastSolution, state: { did, depth, laid, tried, fitted } }) {
  const count = puzzle.cells.length;
  const onlyDepth = { [Did.NOTHING]: -1, [Did.FINISH]: -1, [Did.SOLVE]: count }[did];
  return (
    Object.hasOwn(ORDERS, order) &&
    Object.values(Did).includes(did) &&
    (onlyDepth === undefined ? isIndex(depth, count) : depth === onlyDepth) &&
    [laid, tried, fitted].every((list) => list.length === count) &&
    [...laid, ...lastSolution].every((placement) => isIndex(placement, puzzle.looks.length)) &&
    fitted.every((fits, at) => Number.isSafeInteger(tried[at]) && isIndex(fits, tried[at] + 1))
  );
}
