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
import { box, button, link, note, saveLink, status } from "app/parts.js";
import { documentAddress } from "app/server.js";
import { boardPicture, cellsInOrder, placementName } from "app/solution/board.js";
import { advice, doubts, inferences, verdict } from "app/solution/findings.js";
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

function layoutSwitch() {
  const { layouts, verdict: kind } = state.answer;
  const turn = (word, icon, by) =>
    button(word, { icon, kind: "bare" }, () =>
      update({ layout: (state.layout + by + layouts.length) % layouts.length }),
    );
  const caption = html("span", {}, say(kind === "lost" ? "nthGap" : "nthSolution", state.layout + 1));
  return layouts.length > 1 && box("switch", turn("previous", "back", -1), caption, turn("following", "step", 1));
}

/** A saved file keeps the doubts, as comments. */
function uses(deck, file) {
  const comments = deck.isInDoubt() ? [say("checkComment"), ...state.answer.warnings] : [];
  return box(
    "links",
    saveLink(comments.map((line) => `# ${line}\n`).join("") + file),
    link("playIt", documentAddress("play.html", file), { icon: "play" }),
    link("watch", documentAddress("watch.html", file), { icon: "search" }),
    link("printCards", documentAddress("cards.pdf", file), { icon: "print", download: "cards.pdf" }),
  );
}

function stepButtons(shown, all) {
  return [
    button("fewer", { icon: "back", off: shown === 1 }, () => update({ shown: shown - 1 })),
    button("showAll", { icon: "end" }, () => update({ shown: null })),
    button("nextCard", { icon: "hint", primary: true }, () => update({ shown: shown + 1 < all ? shown + 1 : null })),
  ];
}

function nudge(deck, layout, cell) {
  return status(
    "hint",
    html("b", {}, placementName(layout.placed[cell], cell)),
    deck.isInDoubt() ? ` ${say("ifReadRightly")}` : "",
  );
}

function answered(deck) {
  const { answer } = state;
  const [layout, order] = [answer.layouts[state.layout], cellsInOrder()];
  const isStepping = answer.verdict === "solved" && state.shown !== null && state.shown < order.length;
  const shown = isStepping ? order.slice(0, state.shown) : order;
  const latest = isStepping ? shown.at(-1) : undefined;
  const file = layout?.file ?? answer.file;
  const legend = answer.verdict === "unsolved" ? "closestLegend" : deck.overview ? "legend-photo" : "legend";
  const hasUnsure = deck.cards().some((halves, card) => halves.some((_, side) => deck.isUnsure?.([card, side])));
  const board = layout && box("main", boardPicture(deck, layout, shown, latest));
  const aside = box(
    "aside",
    layout && note(say(legend), hasUnsure ? ` ${say("unsureLegend")}` : ""),
    layoutSwitch(),
    deck.overview &&
      box("panel overview", html("h2", {}, say("yourPhoto")), deck.overview(layout?.placed[latest]?.card)),
    file && uses(deck, file),
    inferences(),
  );
  const wholeButtons = [
    link("correct", deck.editor, { icon: "pencil", primary: answer.verdict === "unsolved" }),
    answer.verdict === "solved" && button("nudge", { icon: "hint" }, () => update({ shown: 1 })),
  ];
  return [
    isStepping ? nudge(deck, layout, latest) : verdict(deck),
    box(`scroll beside ${answer.verdict}`, box("findings", doubts(deck), ...advice(deck)), board, aside),
    box("actions", ...(isStepping ? stepButtons(state.shown, order.length) : wholeButtons)),
  ];
}

export function solutionScreen(deck) {
  if (deck.isIncomplete?.()) return redirect(deck.editor.slice(1));
  const body = JSON.stringify(deck.request());
  if (state.answer?.request === body) return answered(deck);
  const done = (answer) => update({ answer: { ...answer, request: body }, layout: 0 });
  return [waitFor({ title: "solving", path: "solve", body, done, failed: deck.failed, back: deck.editor })];
}
