// @ts-check
// Step 3: the solution screen, with a photo's own ways to find a misread edge.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { edgeStrip } from "monkey/solution/drawing.js";
import { box, note, openSheet } from "app/parts.js";
import { edgeQuestion, halfOf, whatToCheck } from "app/photo/checks.js";
import { correct } from "app/photo/corrections.js";
import { isCorrected, photoDeck } from "app/photo/deck.js";
import { solutionScreen } from "app/solution/screen.js";
import { go, state } from "app/state.js";
import { undoButton } from "app/undo.js";

/**
 * @typedef {import("app/photo/corrections.js").Edge} Edge
 * @typedef {import("app/photo/corrections.js").Correction} Correction
 */

/**
 * Ask about the two edges of a seam that does not fit the real cards. The reader hears of the seam
 * only together with an answer, so that a stray tap on the board changes nothing.
 * @param {[Edge, Edge]} edges
 */
function inspectSeam([first, second]) {
  // Without a solution the layout is only an attempt, and its seams are not expected to fit.
  const isAttempt = state.answer.verdict === "unsolved";

  /** @param {Correction} answer */
  function onAnswer(answer) {
    if (isAttempt) return correct(answer);
    const isAccepted = answer.target === halfOf(/** @type {Edge} */ (answer.subject));
    correct({ action: "mismatch", subject: first, target: second }, answer);
    if (isAccepted) go("photo/edges"); // The other edge is now the first to check.
  }

  const joined = box("joined", edgeStrip(photoDeck, ...first, true), edgeStrip(photoDeck, ...second));
  openSheet(
    say("seamTitle"),
    box("subject", joined, html("p", {}, say(isAttempt ? "checkNote" : "badSeamNote"))),
    edgeQuestion("at-seam", first, onAnswer),
    edgeQuestion("at-seam", second, onAnswer),
    !isAttempt && note(say("bothRightNote")),
  );
}

const deck = {
  ...photoDeck,
  inspectSeam,
  whatToCheck: () =>
    whatToCheck() ?? box("panel", html("h2", {}, say("whatToCheck")), html("p", {}, say("checkPairs"))),
  undoButton: () => isCorrected() && undoButton("photo"),
};

export const photoSolutionScreen = () => solutionScreen(deck);
