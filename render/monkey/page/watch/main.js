// Watching the search: the lesson, joined to the table, the charts and the controls.
import "monkey/page/watch/words.js";
import { title } from "monkey/page/names.js";
import { Puzzle } from "monkey/page/puzzle.js";
import { Did } from "monkey/page/search.js";
import { Table } from "monkey/page/table.js";
import { growingBoards } from "monkey/page/watch/boards.js";
import { drawChart } from "monkey/page/watch/chart.js";
import { LINES, algorithm, comment } from "monkey/page/watch/commentary.js";
import { Lesson } from "monkey/page/watch/lesson.js";
import { Race } from "monkey/page/watch/race.js";
import { data } from "page/data.js";
import { byId, enable, html, onPress, setAttributes, setText } from "page/dom.js";
import { onKeys } from "page/input.js";
import { drawListing } from "page/listing.js";
import { Player } from "page/player.js";
import { setTitle, start } from "page/shell.js";
import { stored } from "page/storage.js";
import { number, say } from "page/words.js";

const SPEEDS = [0.5, 1, 2, 4, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000];
const FASTEST_TO_FOLLOW = 4;

const boards = growingBoards(new Puzzle(data.puzzle));
const lesson = new Lesson(boards);
const race = new Race(boards);
const speed = stored("speed", 1, (value) => SPEEDS.includes(value));
const steps = {
  canForward: () => !lesson.search.isFinished,
  forward(count) {
    lesson.forward(count);
    draw();
  },
  changed() {
    speed.save(player.speed);
    draw();
  },
};
const player = new Player(byId("player"), steps, SPEEDS, speed.load() ?? 2);
let table = layTable();

function layTable() {
  const { puzzle, search } = lesson;
  const fresh = new Table(byId("table"), puzzle, puzzle.freeCards, "div", {
    trayRatio: 0.5,
    smallest: 0,
  });
  search.order.forEach((cell, depth) =>
    setAttributes(fresh.cells[cell], { "data-number": depth + 1 }),
  );
  byId("table").setAttribute("aria-hidden", true); // The commentary tells what happens on it.
  return fresh;
}

function drawTable(motion) {
  const { puzzle, search, placements } = lesson;
  const layout = puzzle.layout(placements, search.order);
  // The search has not yet looked at the clues that come later.
  const reached = search.order.slice(0, placements.length);
  const tested = {
    ...layout,
    board: layout.board.map((card, cell) => (reached.includes(cell) ? card : null)),
  };
  table.draw(
    layout,
    (cell) => (search.did === Did.REJECT ? puzzle.mismatches(tested, cell) : []),
    motion,
  );
  table.cells.forEach((place, cell) =>
    place.classList.toggle("marked", cell === search.order[search.depth]),
  );
  document.body.classList.toggle(
    "solved",
    search.did === Did.SOLVE || (search.isFinished && search.solutions > 0),
  );
}

function draw() {
  const { puzzle, search } = lesson;
  const isBlur = player.isHurrying || (player.playing && player.speed > FASTEST_TO_FOLLOW);
  const [text, tone] = isBlur ? [say("searching"), null] : comment(lesson);
  setText(byId("status"), text);
  setAttributes(byId("status"), {
    "data-tone": tone,
    "aria-live": player.playing ? "off" : "polite",
  });
  for (const name of ["tests", "solutions"]) {
    setText(byId(name), number(search[name]));
    setText(byId(`${name}-word`), say(name, search[name]));
  }
  drawTable(!isBlur);
  drawListing(byId("algorithm"), algorithm(puzzle), LINES[search.did]);
  drawChart(lesson);
  if (race.record(lesson.size, lesson.order, search)) race.draw();
  player.draw();
  enable(byId("next"), !search.isFinished);
  enable(byId("end"), !search.isFinished);
  enable(byId("restart"), search.did !== Did.NOTHING);
  byId("restart").hidden = lesson.canUndo;
  byId("undo").hidden = !lesson.canUndo;
  if (document.activeElement.hidden) byId(lesson.canUndo ? "undo" : "restart").focus();
  lesson.save();
}

/** `change` gives the lesson another search, perhaps on another board. */
function switchSearch(change) {
  player.pause();
  change();
  byId("size").value = lesson.size;
  byId("order").value = lesson.order;
  table = layTable();
  draw();
}

const restart = () => switchSearch(() => lesson.restart(Number(byId("size").value), byId("order").value));
const undo = () => switchSearch(() => lesson.undo());
const skip = () => player.hurry(lesson.toNextSolution());
const finish = () => player.hurry(lesson.toTheEnd());

byId("size").addEventListener("change", restart);
byId("order").addEventListener("change", restart);
onPress(byId("next"), skip);
onPress(byId("end"), finish);
onPress(byId("restart"), restart);
onPress(byId("undo"), undo);
lesson.storage.follow((saved) => switchSearch(() => lesson.resume(saved)));
onKeys({
  arrowright: () => player.step(),
  p: () => player.toggle(),
  n: skip,
  e: finish,
  r: restart,
  u: undo,
});

start(() => {
  const sizes = boards.map(({ cards }, size) => {
    const name = say(size === boards.length - 1 ? "allCards" : "cards", cards.length);
    return html("option", { value: size }, name);
  });
  setTitle(say("watching", title()));
  byId("size").replaceChildren(...sizes);
  byId("size").value = lesson.size;
  byId("order").value = lesson.order;
  draw();
  race.draw();
});
race.start();
