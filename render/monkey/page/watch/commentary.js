// What the last step did, in words and as a line of the algorithm.
import { Did } from "monkey/page/search.js";
import { large } from "monkey/page/watch/counting.js";
import { say } from "page/words.js";

export const LINES = {
  [Did.NOTHING]: 0,
  [Did.SOLVE]: 1,
  [Did.PICK]: 2,
  [Did.TURN]: 3,
  [Did.REJECT]: 4,
  [Did.LAY]: 5,
  [Did.TAKE_BACK]: 6,
  [Did.FINISH]: null,
};

export function algorithm({ canTurn, canFlip }) {
  const ways = canTurn ? ["eachTurn", "eachTurnAndFace"] : ["asItIs", "eachFace"];
  return say("algorithmLines", say(ways[Number(canFlip)]));
}

/** Gives `[text, tone]`. */
export function comment({ puzzle, search, layoutsAfter, size, boards }) {
  const { did, depth, laid, tests, solutions } = search;
  const id = puzzle.ids[puzzle.cardOf(laid[depth])];
  switch (did) {
    case Did.NOTHING:
      return [say("begin"), null];
    case Did.PICK:
      return [say(search.clues[depth] === null ? "pick" : "pickClue", id, depth + 1), null];
    case Did.TURN:
      return [say(puzzle.wayOf(laid[depth]) === puzzle.turns ? "flipIt" : "turnIt", id), null];
    case Did.REJECT:
      return [
        say("reject", id, large(layoutsAfter[depth + 1]), layoutsAfter[depth + 1] === 1n),
        "bad",
      ];
    case Did.LAY:
      return [say("lay", id, depth + 1), "good"];
    case Did.SOLVE:
      return [say("solve", solutions, tests), "good"];
    case Did.TAKE_BACK:
      return [say("takeBack", id), "warn"];
    default:
      return [
        say("finish", tests, solutions) + (size < boards.length - 1 ? ` ${say("tryLarger")}` : ""),
        "hint",
      ];
  }
}
