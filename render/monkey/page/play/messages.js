// What the page says: the rules of this puzzle, and how the game stands.
import { labelName } from "monkey/page/names.js";
import { halfPicture } from "monkey/page/pictures.js";
import { html } from "page/dom.js";
import { say } from "page/words.js";

/** Where this puzzle departs from the usual rules. */
export function rules(puzzle) {
  const { border } = puzzle;
  const sentences = [
    border !== null && [say("border"), " ", halfPicture(border, labelName(puzzle, border)), "."],
    puzzle.framed && [say("frame")],
    puzzle.clueCards.length && [say("clues", puzzle.clueCards.length)],
    !puzzle.canTurn && [say("noTurns")],
    puzzle.canFlip && [say("flips")],
  ];
  return sentences.filter(Boolean).map((parts) => html("b", {}, ...parts, " "));
}

export const goal = (puzzle) => say(puzzle.hasTexts ? "goalWithTexts" : "goal");

export const howTo = (puzzle) => say("howToLay") + (puzzle.canTurn ? ` ${say("howToTurn")}` : "");

export function keys(puzzle) {
  const uses = [
    ["Tab", "keyTab"],
    ["← ↑ → ↓", "keyArrows"],
    ["Enter", "keyEnter"],
    puzzle.canTurn && ["R", "turn"],
    puzzle.canFlip && ["F", "flip"],
    [say("deleteKey"), "takeBack"],
    ["U", "undo"],
    ["H", "hint"],
    ["Esc", "keyEscape"],
  ];
  return uses
    .filter(Boolean)
    .map(([key, use]) => html("span", {}, html("kbd", {}, key), ` ${say(use)}`));
}

/** Gives `[text, tone]`. */
export function standing(game) {
  const { puzzle, layout, advice, mending } = game;
  const left = layout.board.filter((card) => card === null).length;
  if (game.isSolved && game.isPlayedByHints) return [say("solvedByHints"), "hint"];
  const praise = say(puzzle.hasTexts ? "pairsFound" : "picturesWhole");
  if (game.isSolved) return [`${say("solved", game.hintedCards)} ${praise}`, "good"];
  if (game.thinking.isBusy) return [say("thinking"), "hint"];
  if (mending)
    return [howToMend(puzzle, layout, mending), mending.takeBack.length ? "warn" : "hint"];
  if (advice?.lay)
    return [
      say("goesOn", puzzle.ids[advice.lay.card], say("cell", puzzle.cells[advice.lay.cell].at)),
      "hint",
    ];
  if (advice?.kind === "unsure") return [say("unsure"), "warn"];
  if (game.isUnsolvable) return [say("unsolvable"), "warn"];
  if (game.isHeld)
    return [say(game.isLaid(game.marked) ? "heldOnBoard" : "held", puzzle.ids[game.marked]), null];
  if (puzzle.hasMismatch(layout)) return [say("mismatch"), "bad"];
  return [left < puzzle.freeCards.length ? say("left", left) : goal(puzzle), null];
}

const ids = (puzzle, steps) => steps.map(({ card }) => puzzle.ids[card]);

function howToMend(puzzle, { ways }, { kind, takeBack, turn }) {
  const flip = turn.filter(
    ({ card, way }) => puzzle.isFlipped(way) !== puzzle.isFlipped(ways[card]),
  );
  const takeBackWords = { mend: "deadEnd", mendSomehow: "deadEndSomehow", mendToKnown: "takeBackToKnown" };
  const preface = kind === "mendToKnown" ? `${say("notSure")} ` : "";
  const sentences = {
    [takeBackWords[kind]]: takeBack,
    onlyTurn: turn.filter((step) => !flip.includes(step)),
    onlyFlip: flip,
  };
  return preface + Object.entries(sentences)
    .filter(([, steps]) => steps.length)
    .map(([word, steps]) => say(word, ids(puzzle, steps)))
    .join(" ");
}
