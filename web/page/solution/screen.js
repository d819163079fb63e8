// The solution of a *deck*: the cards of a photo, of taps or of a text. Each deck has
//   name, editor        its part of the address, and the screen on which its cards are changed
//   request()           what the server is to solve
//   cards()             the halves on each card
//   face(card, angle), halfShape(half, angle), halfName(half)
//   isInDoubt()         whether the cards may have been misread
// and some have
//   isIncomplete(), doubts(), failed(error), readInOrder(order)
//   isUnsure(edge), edgeShape(card, side), overview(card), for a photo
//   move(card, side, half), with pictures() and samples(half), where edges can be changed
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { box, button, link, status } from "app/parts.js";
import { aside } from "app/solution/aside.js";
import { boardPicture, cellsInOrder, placementName } from "app/solution/board.js";
import { advice, doubts, verdict } from "app/solution/findings.js";
import { go, redirect, state, update } from "app/state.js";
import { waitFor } from "app/work.js";
import "app/solution/words.js";

export function solveButtons(deck) {
  const show = (shown) => () => go(`${deck.name}/solution`, { shown });
  const off = deck.isIncomplete?.();
  return [
    button("nudge", { icon: "hint", off }, show(1)),
    button("solve", { icon: "check", primary: true, off }, show(null)),
  ];
}

function stepButtons(shown) {
  return [
    button("fewer", { icon: "back", off: shown === 1 }, () => update({ shown: shown - 1 })),
    button("showAll", { icon: "end" }, () => update({ shown: null })),
    button("nextCard", { icon: "hint", primary: true }, () => update({ shown: shown + 1 })),
  ];
}

const wholeButtons = (deck, kind) => [
  link("correct", deck.editor, { icon: "pencil", primary: kind === "unsolved" }),
  kind === "solved" && button("nudge", { icon: "hint" }, () => update({ shown: 1 })),
];

function nudge(deck, layout, cell) {
  const sentence = html("b", {}, placementName(layout.placed[cell], cell));
  return status("hint", sentence, deck.isInDoubt() ? ` ${say("ifReadRightly")}` : "");
}

function answered(deck) {
  const { answer } = state;
  const [layout, order] = [answer.layouts[state.layout], cellsInOrder()];
  const isStepping =
    answer.verdict === "solved" && state.shown !== null && state.shown < order.length;
  const shown = isStepping ? order.slice(0, state.shown) : order;
  const latest = isStepping ? shown.at(-1) : undefined;
  return [
    isStepping ? nudge(deck, layout, latest) : verdict(deck),
    box(
      `scroll beside ${answer.verdict}`,
      box("findings", doubts(deck), ...advice(deck)),
      layout && box("main", boardPicture(deck, layout, shown, latest)),
      aside(deck, layout, layout?.placed[latest]?.card),
    ),
    box("actions", ...(isStepping ? stepButtons(state.shown) : wholeButtons(deck, answer.verdict))),
  ];
}

export function solutionScreen(deck) {
  if (deck.isIncomplete?.()) return redirect(deck.editor.slice(1));
  const body = JSON.stringify(deck.request());
  if (state.answer?.request === body) return answered(deck);
  const done = (answer) => update({ answer: { ...answer, request: body }, layout: 0 });
  return [
    waitFor({
      title: "solving",
      path: "solve",
      body,
      done,
      failed: deck.failed,
      back: deck.editor,
    }),
  ];
}
