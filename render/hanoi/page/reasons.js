// Why the best move is the best. A reason is the key of a sentence, followed by its values.
import { pegName, thirdPeg } from "hanoi/page/puzzle.js";

/** `way` is a shortest way from the position, if one is at hand. */
export function reasons(puzzle, position, way = null) {
  if (puzzle.isClassic) return towardsTower(position, puzzle.roles(position));
  return alongWay(way ?? puzzle.shortestWay(position));
}

/** From the largest disk down, each lies where it is wanted, or needs the smaller ones out of its way. */
function neededMoves(position, goal) {
  const moves = [];
  let target = goal;
  for (let disk = position.length; disk > 0; disk--) {
    const source = position[disk - 1];
    if (source === target) continue;
    moves.push({ disk, source, target });
    target = thirdPeg(source, target);
  }
  return moves;
}

/** The three cases: the largest disk lies on the target, on the start peg, or on the spare one. */
function towardsTower(position, roles) {
  const needed = neededMoves(position, roles.to);
  const [first, waiting, now] = [needed[0], needed.at(-2), needed.at(-1)];
  const [source, target, third] = [first.source, first.target, thirdPeg(first.source, first.target)].map(
    pegName,
  );
  const onPeg = first.source === roles.from ? "onStart" : "onSpare";
  return [
    first.disk < position.length && ["onTarget", first.disk + 1, position.length, target],
    [onPeg, first.disk, source, target, first === now ? null : third],
    needed.length > 2 && ["makesRoom", waiting.disk, pegName(waiting.target), now.disk],
    needed.length === 2 && first.disk > 2 && ["isMissing", now.disk],
    ruleForDiskOne(needed),
  ].filter(Boolean);
}

/** It holds where disk 1 tops a stack of consecutive disks that must move as a whole. */
function ruleForDiskOne(needed) {
  const upwards = [...needed].reverse();
  const end = upwards.findIndex(
    (move, index) => move.disk !== index + 1 || move.source !== upwards[0].source,
  );
  const size = end < 0 ? upwards.length : end;
  return size > 1 && ["diskOne", size, pegName(upwards[size - 1].target), pegName(upwards[0].target)];
}

/** With other rules, pegs or goals, the way serves the largest disk that it moves. */
function alongWay(way) {
  const largest = way.reduce((most, move) => Math.max(most, move.disk), 0);
  const own = way.filter((move) => move.disk === largest);
  const stops = own.map((move) => pegName(move.target));
  const clearing = way.indexOf(own[0]);
  return [
    ["mustGo", largest, pegName(own[0].source), stops.at(-1), stops.slice(0, -1)],
    clearing ? ["clearing", stops[0], clearing] : ["isFree", stops[0]],
  ];
}
