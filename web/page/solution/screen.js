// The solution of a *deck*: the cards of a photo, of taps or of a text. Each deck has
//   name, editor        its part of the address, and the screen on which its cards are changed
//   request()           what the server is to solve
//   cards()             the halves on each card
//   face(card, angle), halfShape(half, angle), halfName(half)
//   isInDoubt()         whether the cards may have been misread
// and some have
//   isIncomplete(), doubts(), failed(error), readInOrder(order)
//   isUnsure(edge), edgeShape(card, side), overview(card), sheetOptions(labelNames), for a photo
//   whatToCheck(), inspectSeam(edges), undoButton(), to correct a photo's reading
//   move(card, side, half), with pictures() and samples(half), where edges can be changed
//   hasTexts(), edgeText(card, side), for a puzzle that was made from a list of pairs
//   knownAnswer()       an answer that came with the photo's reading
import { html, svg } from "page/dom.js";
import { say } from "page/words.js";
import { BoardView } from "monkey/solution/board.js";
import { box, button, link, picture, status } from "app/parts.js";
import { aside } from "app/solution/aside.js";
import { advice, doubts, verdict } from "app/solution/findings.js";
import { seamButtons } from "app/solution/seams.js";
import { go, redirect, remember, state, update } from "app/state.js";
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

function stepButtons(shown, isLast) {
  const showAll = () => update({ shown: null });
  return [
    button("fewer", { icon: "back", off: shown === 1 }, () => update({ shown: shown - 1 })),
    !isLast && button("showAll", { icon: "end" }, showAll),
    isLast
      ? button("done", { icon: "check", primary: true }, showAll)
      : button("nextCard", { icon: "hint", primary: true }, () => update({ shown: shown + 1 })),
  ];
}

const wholeButtons = (deck, kind) => [
  deck.undoButton?.(),
  link("correct", deck.editor, { icon: "pencil", primary: kind === "unsolved" }),
  kind === "solved" && button("nudge", { icon: "hint" }, () => update({ shown: 1 })),
];

/** The cells from the middle outwards, as the middle card is the one that helps most. */
function cellsInOrder(view) {
  const { cells, middle } = state.answer.board;
  const [x, y] = view.centre(middle);
  const distances = cells.map((_, cell) =>
    Math.round(Math.hypot(view.centre(cell)[0] - x, view.centre(cell)[1] - y)),
  );
  return [...cells.keys()].sort((one, other) => distances[one] - distances[other]);
}

/** Where the card lies on the photo, or else how it looks before it is turned. */
function cardToTake(deck, view, card) {
  if (deck.overview) return deck.overview(card);
  const reach = 50 / Math.cos(Math.PI / view.sides);
  const number = svg("text", { class: "number" }, state.answer.cards[card].id);
  const size = view.sides === 4 ? 52 : reach;
  return picture(`${-size} ${-size} ${2 * size} ${2 * size}`, deck.face(card, 0), number);
}

function nudge(deck, view, placement, cell, isLast) {
  const sentence = html("b", {}, view.instruction(placement, cell));
  const notes = [isLast && say("lastCard"), deck.isInDoubt() && say("ifReadRightly")].filter(Boolean);
  const element = status("hint", sentence, ...notes.map((text) => ` ${text}`));
  element.append(box("card-to-take", cardToTake(deck, view, placement.card)));
  return element;
}

function answered(deck) {
  const { answer } = state;
  const view = new BoardView(answer.board, answer.cards);
  const [layout, order] = [answer.layouts[state.layout], cellsInOrder(view)];
  const isStepping =
    answer.verdict === "solved" && state.shown !== null && state.shown <= order.length;
  const shown = isStepping ? order.slice(0, state.shown) : order;
  const latest = isStepping ? shown.at(-1) : undefined;
  const isLast = state.shown === order.length;
  const board = () =>
    view.draw(deck, layout, { shown, latest, controls: seamButtons(deck, view, layout, shown) });
  return [
    isStepping ? nudge(deck, view, layout.placed[latest], latest, isLast) : verdict(deck),
    box(
      `scroll beside ${answer.verdict}`,
      box("findings", doubts(deck), ...advice(deck)),
      layout && box("main", board()),
      aside(deck, layout, layout?.placed[latest]?.card),
    ),
    box("actions", ...(isStepping ? stepButtons(state.shown, isLast) : wholeButtons(deck, answer.verdict))),
  ];
}

export function solutionScreen(deck) {
  if (deck.isIncomplete?.()) return redirect(deck.editor.slice(1));
  const body = JSON.stringify(deck.request());
  const known = deck.knownAnswer?.();
  if (known && state.answer?.request !== body) remember({ answer: { ...known, request: body }, layout: 0 });
  if (state.answer?.request === body && !state.answer.wantsOthers) return answered(deck);
  const done = (answer) => {
    // The user may have laid the only solution already, so do not show it turned another way.
    const layouts = known && answer.layouts.length === 1 ? known.layouts : answer.layouts;
    update({ answer: { ...answer, layouts, request: body }, layout: 0 });
  };
  const failed = (error) => {
    if (!known || error.kind !== "cancelled") return deck.failed?.(error);
    update({ answer: null }); // Back to the known solution.
    return true;
  };
  return [waitFor({ title: "solving", path: "solve", body, done, failed, back: deck.editor })];
}
