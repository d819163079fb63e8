// Connects buttons, keys and fingers to the table, and draws the page after each change.
//
// State:    puzzle (rules, distances), game, show with recursion, reasons; table holds them together
// Drawing:  view, board, lesson, map; words and lesson-words
import { pegButtons } from "hanoi/page/board.js";
import { allowDragging } from "hanoi/page/dragging.js";
import "hanoi/page/lesson-words.js";
import { pegName, PEGS } from "hanoi/page/puzzle.js";
import { Table } from "hanoi/page/table.js";
import { drawPage } from "hanoi/page/view.js";
import "hanoi/page/words.js";
import { byId, onPress } from "page/dom.js";
import { onKeys } from "page/input.js";
import { celebrate } from "page/motion.js";
import { Player } from "page/player.js";
import { start } from "page/shell.js";

const SPEEDS = [1, 2, 4, 8, 16, 64, 256]; // Steps a second.

const table = new Table(() => {
  player.pause();
  draw();
});
const player = new Player(
  byId("showing"),
  {
    forward: (count) => act(() => table.show.forward(count)),
    back: () => act(() => table.show.back()),
    canForward: () => Boolean(table.show) && !table.show.isOver,
    canBack: () => table.show?.done > 0,
    changed: draw,
  },
  SPEEDS,
);

function draw() {
  drawPage(table, player);
}

function act(change) {
  const { game } = table;
  const wasSolved = game.movesLeft === 0;
  const focused = document.activeElement;
  change();
  table.save();
  if (!table.show) player.pause();
  draw();
  if (focused.closest("[hidden]")) fallbackFocus(focused).focus();
  if (!wasSolved && game.movesLeft === 0 && game.firstShown === null) celebrate();
}

/** Where the keyboard goes on when its button has gone. */
function fallbackFocus(gone) {
  if (table.show) return byId("play");
  return gone.closest("#showing") ? byId("show") : pegButtons[table.game.moves.at(-1)?.target ?? 0];
}

function startShow() {
  act(() => table.startShow());
  player.play();
}

function choose(peg) {
  pegButtons[peg].focus({ preventScroll: true });
  act(() => table.choose(peg));
}

/** The arrows step through a show, and otherwise go from peg to peg. */
function arrow(direction) {
  if (table.show) return direction > 0 ? player.step() : player.back();
  const current = pegButtons.indexOf(document.activeElement);
  return pegButtons.at(current < 0 ? 0 : (current + direction) % PEGS.length).focus();
}

const commands = {
  undo: () => act(() => table.undo()),
  restart: () => act(() => table.restart()),
  scramble: () => act(() => table.scramble()),
  hint: () => act(() => table.hint()),
  show: startShow,
  anyway: () => act(() => table.makeAnyway()),
  "rather-not": () => act(() => table.putBack()),
  "my-turn": () => act(() => table.settle()),
};
const switchTips = () => act(() => table.switchTips());

for (const [id, command] of Object.entries(commands)) onPress(byId(id), command);
PEGS.forEach((peg) => onPress(pegButtons[peg], () => choose(peg)));
byId("tips").addEventListener("change", switchTips);
byId("disks").addEventListener("change", (event) => act(() => table.resize(Number(event.target.value))));
allowDragging(table, act);

const pegKeys = PEGS.flatMap((peg) =>
  [(peg + 1) % 10, pegName(peg).toLowerCase()].map((key) => [key, () => choose(peg)]),
);
onKeys({
  ...Object.fromEntries(pegKeys),
  arrowleft: () => arrow(-1),
  arrowright: () => arrow(1),
  escape: commands["my-turn"],
  u: commands.undo,
  r: commands.restart,
  m: commands.scramble,
  h: commands.hint,
  t: switchTips,
  s: () => (table.show ? commands["my-turn"]() : startShow()),
  p: () => player.toggle(),
});

start(draw);
