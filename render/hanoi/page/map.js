// The state graph as a Sierpinski triangle, with the player's trail and the shortest way on.
import { after, legalMoves, pegName, PEGS } from "hanoi/page/puzzle.js";
import { byId, html, setAttributes, setText, svg } from "page/dom.js";
import { say } from "page/words.js";

const MOST_DISKS = 6;
const CORNERS = [
  [50, 0],
  [0, 86.6],
  [100, 86.6],
];
const CORNER_NAMES = [
  [50, -8],
  [-8, 87],
  [108, 87],
];

const trail = svg("path", { class: "trail" });
const way = svg("path", { class: "way" });
const here = svg("circle", { class: "here" });
let drawnFor = null;

export const hasMap = (puzzle) => PEGS.length === 3 && puzzle.disks <= MOST_DISKS;

/** The largest disk picks a third of the triangle, in which the other two corners change places. */
function point(position) {
  let corners = CORNERS;
  let [x, y] = [0, 0];
  for (let index = position.length - 1; index >= 0; index--) {
    const peg = position[index];
    const weight = 2 ** index / (2 ** position.length - 1);
    [x, y] = [x + weight * corners[peg][0], y + weight * corners[peg][1]];
    corners = PEGS.map((other) => corners[other === peg ? peg : 3 - peg - other]);
  }
  return [x, y].map((value) => Number(value.toFixed(2)));
}

const line = (positions) => `M${positions.map(point).join("L")}`;

const goalMark = ([x, y], size) =>
  svg("path", { class: "goal", d: `M${x - size},${y}l${size},${-size}l${size},${size}l${-size},${size}z` });

function drawGraph(puzzle) {
  const positions = puzzle.positions();
  const edges = positions.flatMap((position) =>
    legalMoves(position).map((move) => line([position, after(position, move)])),
  );
  const nodes = positions.map((position) => line([position, position]));
  const goals = positions.filter((position) => puzzle.distance(position) === 0);
  setAttributes(byId("graph"), {
    viewBox: "-12 -12 124 104",
    style: `--step: ${100 / (2 ** puzzle.disks - 1)}px`,
  });
  byId("graph").replaceChildren(
    svg("path", { class: "edges", d: edges.join("") }),
    svg("path", { class: "nodes", d: nodes.join("") }),
    ...CORNER_NAMES.map(([x, y], peg) => svg("text", { x, y }, pegName(peg))),
    trail,
    way,
    ...goals.map((goal) => goalMark(point(goal), 3.2)),
    here,
  );
  drawnFor = puzzle;
}

function drawLegend() {
  const samples = {
    here: svg("circle", { class: "here", cx: 6, cy: 0, r: 2.8 }),
    trail: svg("path", { class: "trail", d: "M1,0H11" }),
    way: svg("path", { class: "way", d: "M1,0H11" }),
    goal: goalMark([6, 0], 3.2),
  };
  const entry = ([key, sample]) =>
    html("li", {}, svg("svg", { viewBox: "0 -4 12 8", "aria-hidden": true }, sample), say(key));
  byId("legend").replaceChildren(...Object.entries(samples).map(entry));
}

export function drawMap(game) {
  const { puzzle, position } = game;
  if (puzzle !== drawnFor) drawGraph(puzzle);
  const ahead = [position];
  for (const move of puzzle.shortestWay(position)) ahead.push(after(ahead.at(-1), move));
  const [cx, cy] = point(position);
  setAttributes(trail, { d: line(game.trail) });
  setAttributes(way, { d: line(ahead.reverse()) }); // From the goal, so that its dots stay put.
  setAttributes(here, { cx, cy, r: 2.4 });
  setText(byId("map-note"), say("mapNote", 3 ** puzzle.disks));
  drawLegend();
}
