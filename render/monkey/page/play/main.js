// Laying the cards: taps, buttons and keys go to the game, and the view draws it.
import "monkey/page/play/words.js";
import { allowDragging } from "monkey/page/play/dragging.js";
import { Game } from "monkey/page/play/game.js";
import { View } from "monkey/page/play/view.js";
import { Puzzle } from "monkey/page/puzzle.js";
import { data } from "page/data.js";
import { byId, onPress } from "page/dom.js";
import { onKeys } from "page/input.js";
import { start } from "page/shell.js";

const trayCards = data.deal.map(({ card }) => card);
const game = new Game(new Puzzle(data.puzzle), data, () => view.draw());
const view = new View(game, trayCards);

byId("table").addEventListener("click", ({ target }) => {
  if (target.closest(".place")) game.tap(view.at(target));
  else game.mark(null);
});
allowDragging(byId("table"), game, view);

onPress(byId("turn"), () => game.turn(game.marked));
onPress(byId("flip"), () => game.flip(game.marked));
onPress(byId("take-back"), () => game.takeBack(game.marked));
onPress(byId("undo"), () => game.undo());
onPress(byId("hint"), () => game.hint());
onPress(byId("restart"), () => game.restart());

/** Keys act on the card in focus. Only where there is none do they act on the marked one. */
const chosen = () => view.at(document.activeElement).card ?? game.marked;
onKeys({
  r: () => game.turn(chosen()),
  f: () => game.flip(chosen()),
  delete: () => game.takeBack(chosen()),
  backspace: () => game.takeBack(chosen()),
  u: () => game.undo(),
  h: () => game.hint(),
  escape: () => game.mark(null),
  arrowleft: () => view.focus.move([-1, 0]),
  arrowright: () => view.focus.move([1, 0]),
  arrowup: () => view.focus.move([0, -1]),
  arrowdown: () => view.focus.move([0, 1]),
});

start(() => {
  view.drawWords();
  view.draw();
});
