// Laying the cards: the game, joined to the table, the buttons and the keys.
import "monkey/page/play/words.js";
import { describeCell, describeHome, title } from "monkey/page/names.js";
import { allowDragging } from "monkey/page/play/dragging.js";
import { Focus } from "monkey/page/play/focus.js";
import { Game } from "monkey/page/play/game.js";
import { howTo, keys, rules, standing } from "monkey/page/play/messages.js";
import { Puzzle } from "monkey/page/puzzle.js";
import { Table } from "monkey/page/table.js";
import { data } from "page/data.js";
import { byId, enable, onPress, setAttributes, setText } from "page/dom.js";
import { onKeys } from "page/input.js";
import { celebrate } from "page/motion.js";
import { setTitle, start } from "page/shell.js";

const puzzle = new Puzzle(data.puzzle);
const game = new Game(puzzle, data, draw);
const trayCards = data.deal.map(({ card }) => card);
const table = new Table(byId("table"), puzzle, trayCards, "button", {
  trayRatio: 0.75,
  smallest: 0.34,
});
const focus = new Focus(table);
let isDropping = false; // A card that was carried is already there, and need not glide.
const shown = { isSolved: game.isSolved, step: null }; // To tell what is new.

function cellOf(place) {
  return place?.dataset.cell ? Number(place.dataset.cell) : null;
}

function cardAt(place) {
  if (!place) return null;
  if (place.dataset.cell) return game.layout.board[cellOf(place)];
  const card = Number(place.dataset.home);
  return game.isLaid(card) ? null : card;
}

function drawTable() {
  const { layout, marked, advice } = game;
  const advised = advice ? [advice.lay ?? [], advice.takeBack, advice.turn].flat() : [];
  if (advised.length && advised[0] !== shown.step) {
    table.cells[advised[0].cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  table.draw(layout, (cell) => puzzle.mismatches(layout, cell), !isDropping);
  const annotate = (place, description) => {
    const isMarked = marked !== null && cardAt(place) === marked;
    place.classList.toggle("marked", isMarked);
    place.classList.toggle(
      "advised",
      advised.some(({ cell }) => cell === cellOf(place)),
    );
    place.classList.toggle("hinted", advice?.lay?.cell === cellOf(place));
    setAttributes(place, { "aria-label": description, "aria-pressed": isMarked });
  };
  table.cells.forEach((place, cell) => annotate(place, describeCell(puzzle, layout, cell)));
  table.homes.forEach((place, card) => annotate(place, describeHome(puzzle, layout, card)));
  shown.step = advised[0];
  focus.update();
}

function drawButtons() {
  enable(byId("turn"), game.marked !== null);
  enable(byId("flip"), game.marked !== null);
  enable(byId("take-back"), game.toTakeBack(game.marked).length > 0);
  enable(byId("undo"), game.history.length > 1);
  enable(byId("hint"), !game.isSolved && !game.isUnsolvable);
  enable(byId("restart"), !game.isAtStart);
}

function draw() {
  const { isSolved } = game;
  const [text, tone] = standing(game);
  setText(byId("status"), text);
  setAttributes(byId("status"), { "data-tone": tone });
  drawTable();
  drawButtons();
  document.body.classList.toggle("solved", isSolved);
  if (isSolved && !shown.isSolved) celebrate();
  shown.isSolved = isSolved;
}

byId("table").addEventListener("click", ({ target }) => {
  const place = target.closest(".place");
  if (place) game.tap(cellOf(place), cardAt(place));
  else game.mark(null);
});

allowDragging(byId("table"), game, table, cardAt, (card, target) => {
  const cell = cellOf(target.closest(".place"));
  isDropping = true;
  if (cell !== null) game.lay(card, cell);
  else if (table.tray.contains(target) && game.isLaid(card)) game.takeBack(card);
  isDropping = false;
});

byId("turn").hidden = !puzzle.canTurn;
byId("flip").hidden = !puzzle.canFlip;
onPress(byId("turn"), () => game.turn(game.marked));
onPress(byId("flip"), () => game.flip(game.marked));
onPress(byId("take-back"), () => game.takeBack(game.marked));
onPress(byId("undo"), () => game.undo());
onPress(byId("hint"), () => game.hint());
onPress(byId("restart"), () => game.restart());

/** Keys act on the marked card. Only where there is none do they act on the one in focus. */
const chosen = () => game.marked ?? cardAt(document.activeElement.closest(".place"));
onKeys({
  r: () => game.turn(chosen()),
  f: () => game.flip(chosen()),
  delete: () => game.takeBack(chosen()),
  backspace: () => game.takeBack(chosen()),
  u: () => game.undo(),
  h: () => game.hint(),
  escape: () => game.mark(null),
  arrowleft: () => focus.move([-1, 0]),
  arrowright: () => focus.move([1, 0]),
  arrowup: () => focus.move([0, -1]),
  arrowdown: () => focus.move([0, 1]),
});

start(() => {
  setTitle(title());
  byId("rules").replaceChildren(...rules(puzzle), howTo(puzzle));
  byId("help-rules").replaceChildren(...rules(puzzle), howTo(puzzle));
  byId("help-keys").replaceChildren(...keys(puzzle));
  draw();
});
