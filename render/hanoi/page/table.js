// The state of the page, and all that a player can do to it. Nothing here draws.
import { Game } from "hanoi/page/game.js";
import { fits, moveBetween, pegName, Puzzle, ruleAllows, topDisk } from "hanoi/page/puzzle.js";
import { Show } from "hanoi/page/show.js";
import { data } from "page/data.js";
import { stored } from "page/storage.js";

const saved = stored("game", 1, (value) => Game.fromJSON(value.game));

export const spelt = ({ disk, source, target }) => [disk, pegName(source), pegName(target)];

export class Table {
  game = new Game(new Puzzle(data.disks));
  tips = data.tips;
  show = null;
  /** The peg whose top disk is lifted. */
  held = null;
  /** A move that a tip has warned of, and the move of a hint. */
  doubted = null;
  advised = null;
  /** What has just happened: a tone, the key of a sentence, and its values. */
  news = null;
  /** The game that a new one replaced, which Undo brings back. */
  #replaced = null;

  constructor() {
    const value = saved.load();
    if (!value) return;
    this.game = Game.fromJSON(value.game);
    this.tips = Boolean(value.tips);
    this.show = value.show ? Show.fromJSON(value.show, this.game) : null;
  }

  save() {
    saved.save({ game: this.game, tips: this.tips, show: this.show });
  }

  get canUndo() {
    return this.held !== null || this.game.moves.length > 0 || this.#replaced !== null;
  }

  /** A tap on a peg lifts its disk, or lays the lifted one there. */
  choose(peg) {
    if (this.held === null) this.lift(peg);
    else this.lay(peg);
  }

  lift(peg) {
    const { position, movesLeft } = this.game;
    const { advised } = this;
    this.settle();
    if (movesLeft === 0) return;
    this.advised = advised;
    if (!topDisk(position, peg)) {
      this.news = ["bad", "emptyPeg", pegName(peg)];
      return;
    }
    this.held = peg;
    this.news = [null, "lifted", topDisk(position, peg)];
  }

  lay(peg) {
    if (this.held === null) return;
    const { puzzle, position } = this.game;
    const move = moveBetween(position, this.held, peg);
    if (peg === this.held) {
      this.putBack();
    } else if (!ruleAllows(move)) {
      this.putBack(["bad", `against-${data.rule}`, pegName(move.source), pegName(peg)]);
    } else if (!fits(position, move)) {
      this.putBack(["bad", "tooLarge", move.disk, topDisk(position, peg)]);
    } else if (this.tips && puzzle.cost(position, move) > 0 && this.doubted?.target !== peg) {
      this.doubted = move;
      this.news = ["warn", "detour", puzzle.cost(position, move)];
    } else {
      this.#make(move);
    }
  }

  putBack(news = null) {
    this.held = this.doubted = null;
    this.news = news;
  }

  makeAnyway() {
    if (this.doubted) this.#make(this.doubted);
  }

  undo() {
    const wasHolding = this.held !== null;
    this.settle();
    if (wasHolding) return;
    if (this.game.moves.length > 0) {
      this.news = [null, "undone", ...spelt(this.game.undo())];
    } else if (this.#replaced) {
      [this.game, this.#replaced] = [this.#replaced, null];
      this.news = [null, "broughtBack"];
    }
  }

  restart() {
    this.#begin(new Game(this.game.puzzle, this.game.start));
  }

  scramble() {
    this.#begin(new Game(this.game.puzzle, this.game.puzzle.scrambled()));
    this.news = [null, "scrambled", this.game.minimum];
  }

  resize(disks) {
    this.#begin(new Game(new Puzzle(disks)));
  }

  switchTips() {
    this.tips = !this.tips;
    if (this.doubted) this.putBack();
    if (this.held === null) this.news = [null, this.tips ? "tipsOn" : "tipsOff"];
  }

  hint() {
    this.settle();
    if (this.game.movesLeft > 0) this.advised = this.game.puzzle.bestMove(this.game.position);
  }

  startShow() {
    if (this.game.movesLeft === 0) return;
    this.settle();
    this.show = new Show(this.game);
  }

  /** Back to the bare game. */
  settle() {
    this.putBack();
    this.advised = this.show = null;
  }

  #make(move) {
    const cost = this.game.puzzle.cost(this.game.position, move);
    this.game.make(move);
    this.settle();
    this.news = [null, "moved", ...spelt(move)];
    if (this.tips) this.news = [cost ? null : "good", cost ? "goOn" : "onTrack", this.game.movesLeft];
  }

  #begin(game) {
    if (this.game.moves.length > 0) this.#replaced = this.game;
    this.game = game;
    this.settle();
  }
}
