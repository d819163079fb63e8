// Step 2: the edges in their groups, two halves to a picture.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { chooseHalf } from "app/chooser.js";
import { edgeStrip, letterOf, partnerOf } from "monkey/solution/drawing.js";
import {
  box,
  bullets,
  button,
  choice,
  closeSheet,
  note,
  openSheet,
  pressable,
  range,
  status,
} from "app/parts.js";
import {
  change,
  edgesOf,
  isOneLost,
  isUnsure,
  MOST_PICTURES,
  pair,
  photoDeck,
} from "app/photo/deck.js";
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
  return pressable(element, `edge-${card}-${side}`, label, () => chooseHalf(photoDeck, card, side));
}

function group(half) {
  const edges = edgesOf(half).map((edge) => edgeButton(edge, half % 2 === 0));
  const attributes = { class: "group", role: "group", "aria-label": photoDeck.halfName(half) };
  return html("div", attributes, ...(edges.length ? edges : [note(say("noEdge"))]));
}

/** Each other half is shown joined to this one. */
function choosePartner(half) {
  const sample = (one, above) => edgeStrip(photoDeck, ...edgesOf(one)[0], above);
  const option = (other) => {
    const attributes = { class: "option", "aria-pressed": other === partnerOf(half) };
    const element = html(
      "button",
      attributes,
      box("joined", sample(half, true), sample(other, false)),
      photoDeck.halfName(other),
    );
    return pressable(element, `partner-${other}`, photoDeck.halfName(other), () => {
      closeSheet();
      pair(half, other);
    });
  };
  const others = range(2 * photoDeck.pictures().length).filter(
    (other) => other !== half && edgesOf(other).length,
  );
  openSheet(say("whichIsWhole"), box("options partners", ...others.map(option)));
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

/** The doubts that the reading had, less those that the user has dealt with since. */
function doubts() {
  const { doubts: kinds, unsure, edited } = state.photo.reading;
  const isPast = {
    edges: !unsure.length,
    unsolved: edited || isOneLost(state.photo),
    "lone-half": edited,
  };
  return kinds.filter((kind) => !isPast[kind]);
}

/** One after the other, as each leaves the list once it is answered. */
function checkUnsure() {
  const [edge] = state.photo.reading.unsure;
  if (edge) chooseHalf(photoDeck, ...edge, checkUnsure);
}

function verdict() {
  const [open, count] = [
    doubts().map((kind) => say(`doubt-${kind}`)),
    state.photo.reading.unsure.length,
  ];
  if (!photoDeck.isInDoubt()) return status("good", say("allClear"));
  const check = count ? [box("", button("checkUnsure", { icon: "zoom", count }, checkUnsure))] : [];
  if (!open.length) return status("hint", say("lookAgain"), ...check);
  return status("warn", html("b", {}, say("pleaseCheck")), bullets(open), ...check);
}

export function edgesScreen() {
  const boxes = range(photoDeck.pictures().length).map(pictureBox).filter(Boolean);
  const counts = range(MOST_PICTURES).map((n) => [n + 1, String(n + 1)]);
  return [
    box(
      "scroll",
      verdict(),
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
