// The game: the layouts so far, the marked card and the last hint, and all that a player can do.
import { advise, remaining } from "monkey/page/play/advice.js";
import { flipped, laid, takenBack, turned, withWay } from "monkey/page/play/moves.js";
import { Background } from "page/background.js";
import { isIndex, stored } from "page/storage.js";

const STORED_LAYOUTS = 100;

export class Game {
  marked = null;
  /** A held card goes to the next cell that is tapped, even onto another. Laying lets it go. */
  isHeld = false;
  advice = null;
  thinking = new Background();

  /** `changed()` is called after everything that the player does. */
  constructor(puzzle, { deal, solutions, complete }, changed) {
    this.puzzle = puzzle;
    this.known = { solutions, complete };
    this.changed = changed;
    this.start = deal.reduce(
      (layout, { card, way }) => withWay(layout, card, way),
      puzzle.layout(),
    );
    this.storage = stored(
      "layouts",
      1,
      (list) => list.length && list.every((one) => isLayout(puzzle, one)),
    );
    this.history = this.storage.load() ?? [this.start];
    this.storage.follow((history) => {
      this.history = history;
      this.#settle(null, null);
    });
  }

  get layout() {
    return this.history.at(-1);
  }

  get isSolved() {
    return this.puzzle.isSolved(this.layout);
  }

  /** How many cards the hints have laid since the start. */
  get hintedCards() {
    return this.layout.hintedCards ?? 0;
  }

  get isPlayedByHints() {
    return this.hintedCards >= this.puzzle.freeCards.length;
  }

  get isUnsolvable() {
    return this.known.complete && !this.known.solutions.length;
  }

  get isAtStart() {
    return JSON.stringify(this.layout) === JSON.stringify(this.start);
  }

  /** The advice that is still to be followed, if there is any. */
  get mending() {
    return remaining(this.puzzle, this.advice, this.layout);
  }

  canMove(card) {
    return card !== null && !this.isSolved && !this.puzzle.clueCards.includes(card);
  }

  isLaid(card) {
    return card !== null && this.layout.board.includes(card);
  }

  /** What Take back takes: this card, or else all that the hint named. */
  toTakeBack(card) {
    if (this.canMove(card) && this.isLaid(card)) return [card];
    return this.mending?.takeBack.map((step) => step.card) ?? [];
  }

  /** A tap or Enter on a place. `cell` is null in the tray, and `card` where the place is empty. */
  tap({ cell, card }) {
    const { marked } = this;
    if (card !== null && !this.canMove(card)) return;
    if (marked === null) this.mark(card);
    else if (card === marked && this.puzzle.canTurn) this.turn(card);
    else if (card === marked) this.mark(this.isHeld ? null : card);
    else if (cell !== null && (card === null || this.isHeld)) this.lay(marked, cell);
    else if (card === null && this.isLaid(marked)) this.takeBack(marked);
    else this.mark(card);
  }

  mark(card) {
    this.marked = card;
    this.isHeld = card !== null;
    this.advice = this.mending;
    this.changed();
  }

  lay(card, cell) {
    const there = this.layout.board[cell];
    if (there === null || (there !== card && this.canMove(there)))
      this.#play(laid(this.layout, card, cell), card);
  }

  turn(card) {
    if (this.canMove(card) && this.puzzle.canTurn)
      this.#play(turned(this.puzzle, this.layout, card), card);
  }

  flip(card) {
    if (this.canMove(card) && this.puzzle.canFlip)
      this.#play(flipped(this.puzzle, this.layout, card), card);
  }

  takeBack(card) {
    const cards = this.toTakeBack(card);
    if (cards.length) this.#play(takenBack(this.layout, cards));
  }

  undo() {
    if (this.history.length === 1) return;
    this.history.pop();
    this.#settle(null, null);
  }

  restart() {
    this.history.push(this.start);
    this.#settle(null, null);
  }

  /** Advice that was given and not yet followed is carried out. */
  hint() {
    if (this.isSolved || this.isUnsolvable || this.thinking.isBusy) return;
    if (this.mending) this.#mend(this.mending);
    else {
      const work = advise(this.puzzle, this.layout, this.known);
      this.thinking.start(work, ({ done, value }) => (done ? this.#give(value) : this.changed()));
    }
  }

  #give(advice) {
    if (advice.kind === "unsolvable") this.known.complete = true;
    if (advice.lay) {
      const { card, cell, way } = advice.lay;
      const layout = laid(withWay(this.layout, card, way), card, cell);
      this.history.push({ ...layout, hintedCards: this.hintedCards + 1 });
    }
    const isOnlyTurning = advice.kind === "mend" && !advice.takeBack.length;
    this.#settle(isOnlyTurning ? advice.turn[0].card : null, advice);
  }

  #mend({ turn }) {
    const cleared = takenBack(this.layout, this.toTakeBack(null));
    this.#play(turn.reduce((layout, { card, way }) => withWay(layout, card, way), cleared));
  }

  #play(layout, marked = null) {
    this.history.push(layout);
    this.#settle(marked, this.mending);
  }

  #settle(marked, advice) {
    this.thinking.stop();
    this.marked = this.isSolved ? null : marked;
    this.isHeld = this.marked !== null && !this.isLaid(marked);
    this.advice = this.isSolved ? null : advice;
    this.storage.save(this.history.slice(-STORED_LAYOUTS));
    this.changed();
  }
}

function isLayout(puzzle, { board, ways }) {
  const count = puzzle.cards.length;
  const cards = board.filter((card) => card !== null);
  const hasClue = ({ clue }, cell) =>
    clue === null || clue === puzzle.placement(board[cell], ways[board[cell]]);
  return (
    board.length === count &&
    ways.length === count &&
    new Set(cards).size === cards.length &&
    cards.every((card) => isIndex(card, count)) &&
    ways.every((way) => isIndex(way, puzzle.wayCount)) &&
    puzzle.cells.every(hasClue)
  );
}
