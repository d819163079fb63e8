// One game: where it started, and the moves since.
import { after, fits, moveBetween, PEGS, Puzzle, ruleAllows, SIZES } from "hanoi/page/puzzle.js";

export class Game {
  moves = [];
  /** The index of the first move that the computer made, or null. */
  firstShown = null;

  constructor(puzzle, start = puzzle.start) {
    this.puzzle = puzzle;
    this.trail = [start];
  }

  get start() {
    return this.trail[0];
  }

  get position() {
    return this.trail.at(-1);
  }

  get minimum() {
    return this.puzzle.distance(this.start);
  }

  get movesLeft() {
    return this.puzzle.distance(this.position);
  }

  make(move, isShown = false) {
    if (isShown) this.firstShown ??= this.moves.length;
    this.moves.push(move);
    this.trail.push(after(this.position, move));
  }

  undo() {
    this.trail.pop();
    if (this.firstShown === this.moves.length - 1) this.firstShown = null;
    return this.moves.pop();
  }

  /** Each move is two digits, its source and its target. */
  toJSON() {
    return {
      start: this.start,
      moves: this.moves.map(({ source, target }) => `${source}${target}`).join(""),
      firstShown: this.firstShown,
    };
  }

  /** Null unless this is a legal game of this page's puzzle. */
  static fromJSON({ start, moves, firstShown }) {
    if (!SIZES.includes(start.length) || !start.every((peg) => PEGS.includes(peg))) return null;
    const game = new Game(new Puzzle(start.length), start);
    for (const [source, target] of moves.match(/../g) ?? []) {
      const move = moveBetween(game.position, Number(source), Number(target));
      if (!ruleAllows(move) || !fits(game.position, move)) return null;
      game.make(move, game.moves.length === firstShown);
    }
    return game;
  }
}
