// The rules and the distances. A position is an array with the peg of each disk, smallest first.
// Disks count from 1 and pegs from 0, and a move is `{ disk, source, target }`.
import { data } from "page/data.js";

export const PEGS = Array.from({ length: data.pegs }, (_, peg) => peg);
export const SIZES = Object.keys(data.sizes).map(Number);

export const pegName = (peg) => "ABCDEFGHIJ"[peg];
export const thirdPeg = (one, other) => 3 - one - other;
export const isTower = (position) => position.every((peg) => peg === position[0]);

/** 0 if the peg is empty. */
export const topDisk = (position, peg) => position.indexOf(peg) + 1;

/** From bottom to top. */
export const disksOn = (position, peg) =>
  position.flatMap((place, index) => (place === peg ? [index + 1] : [])).reverse();

export const moveBetween = (position, source, target) => ({
  disk: topDisk(position, source),
  source,
  target,
});

export const after = (position, move) =>
  position.map((peg, index) => (index + 1 === move.disk ? move.target : peg));

export const ruleAllows = ({ source, target }) =>
  data.ways.some(([from, to]) => from === source && to === target);

export const fits = (position, { disk, target }) =>
  disk > 0 && disk < (topDisk(position, target) || Infinity);

export const legalMoves = (position) =>
  data.ways
    .map(([source, target]) => moveBetween(position, source, target))
    .filter((move) => fits(position, move));

/** The puzzle for one number of disks. Without a `goal`, a tower on any peg will do. */
export class Puzzle {
  #distances;

  constructor(disks) {
    const { start, goal, distances } = data.sizes[disks];
    const bytes = Uint8Array.from(atob(distances), (character) => character.charCodeAt(0));
    this.#distances = new DataView(bytes.buffer);
    this.disks = disks;
    this.start = start;
    this.goal = goal;
    this.isClassic = data.pegs === 3 && data.rule === "classic" && (!goal || isTower(goal));
  }

  /** The table has two bytes for each position, read as a number with disk 1 as its lowest digit. */
  distance(position) {
    return this.#distances.getUint16(2 * position.reduceRight((node, peg) => node * data.pegs + peg, 0));
  }

  positions() {
    const position = (node) =>
      this.start.map((_, index) => Math.floor(node / data.pegs ** index) % data.pegs);
    return Array.from({ length: data.pegs ** this.disks }, (_, node) => position(node));
  }

  /** How many moves longer this move makes the way: 0 on any shortest path. */
  cost(position, move) {
    return 1 + this.distance(after(position, move)) - this.distance(position);
  }

  bestMove(position) {
    return legalMoves(position).find((move) => this.cost(position, move) === 0);
  }

  shortestWay(position) {
    const moves = [];
    for (let here = position; this.distance(here) > 0; here = after(here, moves.at(-1))) {
      moves.push(this.bestMove(here));
    }
    return moves;
  }

  /** A random position from the farther half of the distances. */
  scrambled() {
    const positions = this.positions();
    const farthest = positions.reduce((most, position) => Math.max(most, this.distance(position)), 0);
    const far = positions.filter((position) => 2 * this.distance(position) >= farthest);
    return far[Math.floor(Math.random() * far.length)];
  }

  /** The pegs' parts in the classic puzzle. The nearest tower is the one under the largest disk. */
  roles(position) {
    const to = (this.goal ?? position).at(-1);
    const from = [this.start.at(-1), ...PEGS].find((peg) => peg !== to);
    return { from, to, spare: thirdPeg(from, to) };
  }
}
