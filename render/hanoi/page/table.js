// The state of the page, and all that a player can do to it. Nothing here draws.
import { Game } from "hanoi/page/game.js";
import { fits, moveBetween, pegName, Puzzle, ruleAllows, topDisk } from "hanoi/page/puzzle.js";
import { Show } from "hanoi/page/show.js";
import { data } from "page/data.js";
import { stored } from "page/storage.js";

const MOST_REPLACED = 20;

const saved = stored("game", 1, ({ game, replaced = [] }) => [game, ...replaced].every(Game.fromJSON));
// A player's choice holds only against the setting that it replaced, so the teacher's comes first.
const savedTips = stored(`tips-for-${data.tips}`, 1, (tips) => typeof tips === "boolean");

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
  /** The games that new ones replaced, which Undo brings back, last first. */
  #replaced = [];

  /** `changed()` is called when another tab has played. */
  constructor(changed) {
    const value = saved.load();
    if (value) this.#open(value);
    // Earlier releases stored the tips with the game.
    this.tips = savedTips.load() ?? (data.tips && value?.tips !== false);
    savedTips.save(this.tips);
    saved.follow((newer) => {
      this.#open(newer);
      changed();
    });
  }

  #open({ game, show, replaced = [] }) {
    this.settle();
    this.game = Game.fromJSON(game);
    this.#replaced = replaced.map(Game.fromJSON);
    this.show = show ? Show.fromJSON(show, this.game) : null;
  }

  save() {
    saved.save({ game: this.game, show: this.show, replaced: this.#replaced });
    savedTips.save(this.tips);
  }

  get canUndo() {
    return this.held !== null || this.game.moves.length > 0 || this.#replaced.length > 0;
  }

  get canRestart() {
    return this.game.moves.length > 0 || String(this.game.start) !== String(this.game.puzzle.start);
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
    } else if (this.#replaced.length > 0) {
      this.game = this.#replaced.pop();
      this.news = [null, "broughtBack"];
    }
  }

  /** Back to where this game began, and from there to the position before any scrambling. */
  restart() {
    const { puzzle, start, moves } = this.game;
    if (this.canRestart) this.#begin(new Game(puzzle, moves.length > 0 ? start : puzzle.start));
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
    // Many untouched games in a row must not push out one that was played.
    if (this.#replaced.length === MOST_REPLACED) {
      const untouched = this.#replaced.findLastIndex(({ moves }) => moves.length === 0);
      this.#replaced.splice(Math.max(untouched, 0), 1);
    }
    this.#replaced.push(this.game);
    this.game = game;
    this.settle();
  }
}
