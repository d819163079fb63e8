// One game: where it started, and the moves since.
import { after, fits, moveBetween, PEGS, Puzzle, ruleAllows, SIZES } from "hanoi/page/puzzle.js";

export class Game {
  moves = [];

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

  make(move) {
    this.moves.push(move);
    this.trail.push(after(this.position, move));
  }

  undo() {
    this.trail.pop();
    return this.moves.pop();
  }

  /** Each move is two digits, its source and its target. */
  toJSON() {
    return {
      start: this.start,
      moves: this.moves.map(({ source, target }) => `${source}${target}`).join(""),
    };
  }

  /** Null unless this is a legal game of this page's puzzle. */
  static fromJSON({ start, moves }) {
    if (!SIZES.includes(start.length) || !start.every((peg) => PEGS.includes(peg))) return null;
    const game = new Game(new Puzzle(start.length), start);
    for (const [source, target] of moves.match(/../g) ?? []) {
      const move = moveBetween(game.position, Number(source), Number(target));
      if (!ruleAllows(move) || !fits(game.position, move)) return null;
      game.make(move);
    }
    return game;
  }
}
