// The pegs and the disks. The style sheet places a disk by its `--peg` and `--level`.
import { disksOn, isTower, pegName, PEGS, topDisk } from "hanoi/page/puzzle.js";
import { byId, html, setAttributes } from "page/dom.js";
import { icon } from "page/icons.js";
import { animate } from "page/motion.js";
import { say } from "page/words.js";

const COLOURS = [
  "#f6c445",
  "#f39a4a",
  "#ee7d6b",
  "#e591bd",
  "#b79be0",
  "#84a9ee",
  "#5fc0e4",
  "#56c7b0",
  "#8fce75",
  "#c6cf62",
];
const MOST_WORDED_PEGS = 4; // With more, there is room for a flag only.
const FLIGHT = 380; // Milliseconds.

const [board, pile] = [byId("board"), byId("pile")];

export const pegButtons = PEGS.map((peg) => html("button", { class: "peg", id: `peg-${pegName(peg)}` }));
byId("pegs").append(...pegButtons);

export const diskElement = (disk) => pile.children[disk - 1];

function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
}

function newDisk(disk) {
  const element = html("div", { class: "disk" }, disk);
  setProperties(element, { disk, colour: COLOURS[disk - 1] });
  return element;
}

/** `longest` is the time in milliseconds until the next move may come. */
export function drawBoard(table, longest = FLIGHT) {
  const { position } = table.game;
  if (pile.children.length !== position.length)
    pile.replaceChildren(...position.map((_, index) => newDisk(index + 1)));
  setProperties(board, { pegs: PEGS.length, disks: position.length });
  PEGS.forEach((peg) => drawPeg(table, peg));
  position.forEach((_, index) => drawDisk(table, index + 1, Math.min(longest, FLIGHT)));
  drawAdvice(table);
}

function drawPeg({ game, held }, peg) {
  const { goal } = game.puzzle;
  const wanted = goal ? disksOn(goal, peg) : [];
  const word = PEGS.length <= MOST_WORDED_PEGS ? say("goal") : "";
  const flag = wanted.length ? [icon("flag"), isTower(goal) ? word : wanted.join(" ")] : [];
  const nameplate = html(
    "span",
    { class: "nameplate" },
    html("b", {}, pegName(peg)),
    html("span", {}, ...flag),
  );
  pegButtons[peg].replaceChildren(nameplate);
  setAttributes(pegButtons[peg], {
    "aria-label": say("pegLabel", pegName(peg), disksOn(game.position, peg)),
    "aria-current": held === peg ? "true" : null,
  });
}

function drawDisk({ game, held, doubted, advised, show }, disk, duration) {
  const element = diskElement(disk);
  const peg = game.position[disk - 1];
  const isLifted = peg === held && disk === topDisk(game.position, peg);
  const call = show && !show.isOver && show.step?.stack?.at(-1);
  element.classList.toggle("lifted", isLifted);
  element.classList.toggle("advised", disk === advised?.disk);
  element.classList.toggle("waiting", Boolean(call) && disk > call.n);
  fly(element, duration, {
    peg: isLifted && doubted ? doubted.target : peg,
    level: isLifted ? "var(--sky)" : disksOn(game.position, peg).indexOf(disk),
  });
}

/** Up, across and down, from wherever the disk is now: that may be in the air, or under a finger. */
function fly(element, duration, place) {
  const wanted = JSON.stringify(place);
  const { place: current, dragged } = element.dataset;
  if (dragged === "now" || (wanted === current && !dragged)) return;
  const before = element.getBoundingClientRect();
  element.getAnimations().forEach((animation) => animation.cancel());
  element.style.translate = "";
  delete element.dataset.dragged;
  element.dataset.place = wanted;
  setProperties(element, place);
  if (!current) return;

  const now = element.getBoundingClientRect();
  const [across, down] = [before.x - now.x, before.y - now.y];
  const sky = pegButtons[0].getBoundingClientRect().top + now.height / 2 - now.y;
  const stops =
    Math.abs(across) < 1
      ? [[0, down]]
      : [
          [across, down],
          [across, dragged ? down : sky],
          [0, sky],
        ];
  const frames = [...stops, [0, 0]].map(([x, y]) => ({ translate: `${x}px ${y}px` }));
  animate(element, frames, stops.length > 1 ? duration : duration / 2);
}

/** An arrow to the peg of a hint, and the outline of the disk where it is to lie. */
function drawAdvice({ game, advised }) {
  const [ghost, arrow] = [byId("ghost"), byId("arrow")];
  ghost.hidden = arrow.hidden = !advised;
  if (!advised) return;
  const { disk, source, target } = advised;
  setProperties(ghost, { disk, peg: target, level: disksOn(game.position, target).length });
  setProperties(arrow, { peg: Math.min(source, target), span: Math.abs(target - source) });
  arrow.classList.toggle("leftwards", target < source);
}
