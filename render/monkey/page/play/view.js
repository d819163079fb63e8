// Drawing the game: the table, what the page says, and which buttons can be pressed.
import { describeCell, describeHome, title } from "monkey/page/names.js";
import { outlined } from "monkey/page/play/advice.js";
import { Focus } from "monkey/page/play/focus.js";
import { goal, howTo, keys, rules, standing } from "monkey/page/play/messages.js";
import { Table } from "monkey/page/table.js";
import { byId, enable, setAttributes, setText } from "page/dom.js";
import { celebrate } from "page/motion.js";
import { setTitle } from "page/shell.js";

const LIMITS = { trayRatio: 0.75, smallest: 0.34 }; // Smaller cards are hard to tap.
const READABLE_PIXELS = 9;
const MAX_UNIT_FOR_READING = 0.75; // With larger cards, a phone would show too few at once.

/** Texts must be as readable in the tray as on the board, even if both then have to scroll. */
function limitsFor({ hasTexts, fontSize }) {
  if (!hasTexts) return LIMITS;
  return { trayRatio: 1, smallest: Math.min(READABLE_PIXELS / fontSize, MAX_UNIT_FOR_READING) };
}

export class View {
  #wasSolved;
  #lastAdvised = null;

  constructor(game, trayCards) {
    this.game = game;
    this.table = new Table(byId("table"), game.puzzle, trayCards, "button", limitsFor(game.puzzle));
    this.focus = new Focus(this.table);
    this.#wasSolved = game.isSolved;
    this.table.tray.classList.toggle("texts", game.puzzle.hasTexts);
    byId("turn").hidden = !game.puzzle.canTurn;
    byId("flip").hidden = !game.puzzle.canFlip;
  }

  /** The cell and the card of the place that an element is in. Either may be null. */
  at(element) {
    const { cell, home } = element.closest(".place")?.dataset ?? {};
    if (cell) return { cell: Number(cell), card: this.game.layout.board[cell] };
    return { cell: null, card: home && !this.game.isLaid(Number(home)) ? Number(home) : null };
  }

  /** What changes only with the language. */
  drawWords() {
    const { puzzle } = this.game;
    setTitle(title());
    byId("rules").replaceChildren(...rules(puzzle), howTo(puzzle));
    setText(byId("help-goal"), goal(puzzle));
    byId("help-rules").replaceChildren(...rules(puzzle), howTo(puzzle));
    byId("help-keys").replaceChildren(...keys(puzzle));
  }

  draw() {
    const { isSolved } = this.game;
    const [text, tone] = standing(this.game);
    setText(byId("status"), text);
    setAttributes(byId("status"), { "data-tone": tone });
    this.#drawTable();
    this.#drawButtons();
    document.body.classList.toggle("solved", isSolved);
    if (isSolved && !this.#wasSolved && !this.game.isPlayedByHints) celebrate();
    this.#wasSolved = isSolved;
  }

  #drawTable() {
    const { puzzle, layout, marked, advice } = this.game;
    const { cells, homes } = this.table;
    const advised = advice ? outlined(advice) : [];
    if (advised.length && advised[0] !== this.#lastAdvised) {
      cells[advised[0].cell].scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    this.#lastAdvised = advised[0];
    this.table.draw(layout, (cell) => puzzle.mismatches(layout, cell), true);

    const annotate = (place, description) => {
      const { cell, card } = this.at(place);
      const isMarked = card !== null && card === marked;
      const isAdvised = advised.some((step) => step.cell === cell);
      place.classList.toggle("marked", isMarked);
      place.classList.toggle("advised", isAdvised);
      place.classList.toggle("hinted", advice?.lay?.cell === cell);
      setAttributes(place, { "aria-label": description, "aria-pressed": isMarked });
    };
    cells.forEach((place, cell) => annotate(place, describeCell(puzzle, layout, cell)));
    homes.forEach((place, card) => annotate(place, describeHome(puzzle, layout, card)));
    this.focus.update();
  }

  #drawButtons() {
    const { game } = this;
    enable(byId("turn"), game.marked !== null);
    enable(byId("flip"), game.marked !== null);
    enable(byId("take-back"), game.toTakeBack(game.marked).length > 0);
    enable(byId("undo"), game.history.length > 1);
    enable(byId("hint"), !game.isSolved && !game.isUnsolvable);
    enable(byId("restart"), !game.isAtStart);
  }
}
