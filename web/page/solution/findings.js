// An answer in plain words. Of cards in doubt, no count and no "no solution" is told as a fact.
import { data } from "page/data.js";
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { chooseHalf } from "app/chooser.js";
import { edgeStrip } from "monkey/solution/drawing.js";
import { box, bullets, button, english, note, pressable, status } from "app/parts.js";
import { edgeName } from "app/solution/seams.js";
import { state } from "app/state.js";

const MOST_SUSPECTS = 6;
const SIDE_LETTERS = "NESW";

const headline = (tone, word, ...more) =>
  status(tone, html("b", {}, say(word)), ...more.flatMap((text) => [" ", text]));
const panel = (word, ...content) => box("panel", html("h2", {}, say(word)), ...content);

export function verdict(deck) {
  const { verdict: kind, layouts, complete } = state.answer;
  const isInDoubt = deck.isInDoubt();
  if (kind === "undecided")
    return headline("warn", "undecided", say("undecidedWhy", data.searchSeconds));
  if (kind === "unsolved")
    return headline("warn", isInDoubt ? "noneAsRead" : "noneAsEntered", say("likelySlip"));
  if (kind === "lost")
    return headline("warn", "cardLost", say(layouts.length ? "gapShown" : "noGap"));
  if (isInDoubt) return headline("hint", "solvedAsRead", say("checkSeams"));
  if (state.answer.unsearched) return headline("good", "solved", say("layLikeThis"));
  return headline("good", "solved", say(complete ? "exactly" : "atLeast", layouts.length));
}

/** Edges whose change would solve the puzzle, each with the halves that would do so. */
function suspects() {
  const edges = new Map();
  for (const [card, side, half] of state.answer.repairs) {
    const key = `${card}-${side}`;
    edges.set(key, { card, side, halves: [...(edges.get(key)?.halves ?? []), half] });
  }
  return [...edges.values()];
}

function suspectRow(deck, { card, side, halves }) {
  const question = say(
    "perhaps",
    deck.halfName(deck.cards()[card][side]),
    halves.map(deck.halfName),
  );
  const samples = deck.samples && box("samples", ...halves.map((half) => deck.samples(half)[0]));
  const parts = [
    edgeStrip(deck, card, side),
    box("", html("b", {}, edgeName(card, side)), note(question), samples),
  ];
  if (!deck.move) return box("suspect", ...parts);
  const label = `${edgeName(card, side)}: ${question}`;
  return pressable(
    html("button", { class: "suspect" }, ...parts),
    `suspect-${card}-${side}`,
    label,
    () => chooseHalf(deck, card, side),
  );
}

function repairs(deck) {
  const rows = suspects().map((suspect) => suspectRow(deck, suspect));
  if (!rows.length)
    return panel(
      "whatToCheck",
      html("p", {}, say(state.answer.complete ? "noRepair" : "noRepairYet")),
    );
  const rest = rows.splice(MOST_SUSPECTS);
  const more =
    rest.length > 0 &&
    html("details", {}, html("summary", {}, say("moreEdges", rest.length)), ...rest);
  return panel("whatToCheck", note(say("repairsNote")), ...rows, more);
}

function otherOrder(deck) {
  const [order] = state.answer.orders;
  if (!order || !deck.readInOrder) return null;
  const sides = [...order].map((letter) => SIDE_LETTERS.indexOf(letter));
  return panel(
    "orderTitle",
    html("p", {}, say("otherOrder", sides)),
    button("readSo", {}, () => deck.readInOrder(order)),
  );
}

export function doubts(deck) {
  const sentences = deck.doubts?.() ?? [];
  return (
    sentences.length > 0 &&
    status("warn", html("b", {}, say(`doubts-${deck.name}`)), bullets(sentences))
  );
}

export function advice(deck) {
  const { verdict: kind, argument, gaps, complete, layouts } = state.answer;
  if (kind === "lost" && layouts.length) {
    return [
      panel(
        "lostTitle",
        html("p", {}, say("lostAdvice")),
        state.answer.otherCardsFit && html("p", {}, say("otherCardsFit")),
        !deck.isInDoubt() && note(say("gapCount", gaps, complete)),
      ),
    ];
  }
  if (kind !== "unsolved") return [];
  return [
    otherOrder(deck),
    deck.whatToCheck?.() ?? repairs(deck),
    argument && !deck.isInDoubt() && panel("why", english(argument)),
  ];
}

export function inferences() {
  const { inferred } = state.answer;
  return (
    inferred.length > 0 &&
    html(
      "details",
      { class: "note" },
      html("summary", {}, say("howRead")),
      bullets(inferred.map(english)),
    )
  );
}
