// "Show me": the page plays a game on to its end, and can take its steps back.
import { recursionSteps } from "hanoi/page/recursion.js";

export class Show {
  done = 0;

  constructor(game) {
    const { puzzle, position } = game;
    this.game = game;
    this.movesBefore = game.moves.length;
    this.steps = puzzle.isClassic
      ? recursionSteps(position, puzzle.roles(position))
      : puzzle.shortestWay(position).map((move) => ({ move }));
  }

  /** The step that was taken last. */
  get step() {
    return this.steps[this.done - 1];
  }

  get isOver() {
    return this.done === this.steps.length;
  }

  get movesAhead() {
    return this.steps
      .slice(this.done)
      .map((step) => step.move)
      .filter(Boolean);
  }

  forward(count) {
    for (const step of this.steps.slice(this.done, this.done + count)) {
      if (step.move) this.game.make(step.move, true);
      this.done++;
    }
  }

  back() {
    if (this.step.move) this.game.undo();
    this.done--;
  }

  toJSON() {
    return { movesBefore: this.movesBefore, done: this.done };
  }

  static fromJSON({ movesBefore, done }, game) {
    while (game.moves.length > Math.max(movesBefore, 0)) game.undo();
    const show = new Show(game);
    show.forward(done);
    return show.steps.length > 0 ? show : null;
  }
}
