// Step 2: the edges in their groups, two halves to a picture.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { icon } from "page/icons.js";
import { edgeStrip, letterOf } from "monkey/solution/drawing.js";
import { box, bullets, button, choice, note, pressable, range, status } from "app/parts.js";
import { chooseGroup, whatToCheck } from "app/photo/checks.js";
import { change, edgesOf, isOneLost, isUnsure, MOST_PICTURES, photoDeck } from "app/photo/deck.js";
import { choosePartner, correctGroup } from "app/photo/groups.js";
import { solveButtons } from "app/solution/screen.js";
import { state } from "app/state.js";
import { undoButton } from "app/undo.js";
import "monkey/photo/doubts.js";

function edgeButton([card, side], above) {
  const unsure = isUnsure([card, side]);
  const parts = [
    edgeStrip(photoDeck, card, side, above),
    html("span", {}, say("shortEdge", card + 1, side)),
  ];
  const element = html(
    "button",
    { class: `edge${unsure ? " unsure" : ""}` },
    ...(above ? parts.reverse() : parts),
  );
  const label = say("edge", card + 1, side) + (unsure ? `, ${say("unsure")}` : "");
  return pressable(element, `edge-${card}-${side}`, label, () => chooseGroup([card, side]));
}

function groupButton(half) {
  const element = html("button", { class: "edge whole" }, icon("pencil"), say("wholeGroup"));
  const label = `${say("wholeGroup")}: ${photoDeck.halfName(half)}`;
  return pressable(element, `group-${half}`, label, () => correctGroup(half));
}

function group(half) {
  const edges = edgesOf(half).map((edge) => edgeButton(edge, half % 2 === 0));
  const attributes = { class: "group", role: "group", "aria-label": photoDeck.halfName(half) };
  return html("div", attributes, ...(edges.length ? [...edges, groupButton(half)] : [note(say("noEdge"))]));
}

function pictureBox(number) {
  const halves = [2 * number, 2 * number + 1];
  const shown = halves.find((half) => edgesOf(half).length);
  if (shown === undefined) return null;
  const pairAnew = button("pairAnew", { id: `pair-${number}`, icon: "swap", kind: "quiet" }, () =>
    choosePartner(shown),
  );
  return box(
    "panel picture",
    html("header", {}, html("h2", {}, say("picture", letterOf(shown))), pairAnew),
    ...halves.map(group),
  );
}

/** "What to check" covers the edges and the pairs. A set with a lost card needs no solution. */
function doubts() {
  const unsaid = ["edges", "pairing", ...(isOneLost(state.photo) ? ["unsolved"] : [])];
  return state.photo.reading.doubts.filter((kind) => !unsaid.includes(kind));
}

function verdict(hasQuestions) {
  const sentences = doubts().map((kind) => say(`doubt-${kind}`));
  if (!photoDeck.isInDoubt()) return status("good", say("allClear"));
  if (!sentences.length && !hasQuestions) return status("hint", say("lookAgain"));
  const headline = html("b", {}, say(photoDeck.knownAnswer() ? "solvedButCheck" : "pleaseCheck"));
  return status("warn", headline, bullets(sentences));
}

export function edgesScreen() {
  const boxes = range(photoDeck.pictures().length).map(pictureBox).filter(Boolean);
  const counts = range(MOST_PICTURES).map((n) => [n + 1, String(n + 1)]);
  const questions = whatToCheck();
  return [
    box(
      "scroll checking",
      verdict(questions !== null),
      questions,
      photoDeck.isInDoubt() &&
        choice("pictureCount", counts, boxes.length, (pictures) =>
          change({ pictures, reading: null }),
        ),
      note(say("edgesNote")),
      box("pictures", ...boxes),
    ),
    box(
      "actions",
      undoButton("photo"),
      ...solveButtons(photoDeck),
    ),
  ];
}
