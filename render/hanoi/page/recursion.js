// The recursion, line by line, from any position of the classic puzzle.
//
// A step has the `stack` of open calls, the `line` that the innermost is at, a `note` that names
// the sentence for it, and perhaps a `move`.
import { after } from "hanoi/page/puzzle.js";

const LINE = { single: 1, clear: 3, move: 4, follow: 5 };

export function recursionSteps(start, roles) {
  const steps = [];
  let position = start;

  const haveGathered = (n, peg) => position.slice(0, n).every((place) => place === peg);

  function hanoi(callers, n, from, to, spare) {
    // A game that has left the shortest way can have disk n on any of the three pegs.
    const swapped = position[n - 1] === spare;
    if (swapped) [from, spare] = [spare, from];
    const stack = [...callers, { n, from, to, spare }];

    function descend(line, note, ...pegs) {
      if (haveGathered(n - 1, pegs[1])) return;
      steps.push({ stack, line, note });
      hanoi(stack, n - 1, ...pegs);
    }

    if (position[n - 1] === to) {
      descend(LINE.follow, "stepSettled", spare, to, from);
      return;
    }
    descend(LINE.clear, swapped ? "stepSwapped" : "stepClear", from, spare, to);
    const move = { disk: n, source: from, target: to };
    position = after(position, move);
    const [line, note] = n > 1 ? [LINE.move, "stepMove"] : [LINE.single, "stepSingle"];
    steps.push({ stack, line, note, move });
    descend(LINE.follow, "stepFollow", spare, to, from);
  }

  hanoi([], start.length, roles.from, roles.to, roles.spare);
  // After the last move, the calls that are still open return, one after the other.
  const open = steps.at(-1)?.stack ?? [];
  for (let depth = open.length - 1; depth >= 0; depth--) {
    steps.push({ stack: open.slice(0, depth), line: depth ? LINE.follow : null, note: "stepReturn" });
  }
  return steps;
}
