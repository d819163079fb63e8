// @ts-check
// "What to check": each doubtful edge's crop, beside crops of the groups that it likely belongs to.
import { html } from "page/dom.js";
import { icon } from "page/icons.js";
import { say } from "page/words.js";
import { edgeStrip, partnerOf } from "monkey/solution/drawing.js";
import { chooseHalf } from "app/chooser.js";
import { box, button, note, pressable } from "app/parts.js";
import { correct } from "app/photo/corrections.js";
import { canAddGroup, photoDeck, shownHalves } from "app/photo/deck.js";
import { pairsQuestion } from "app/photo/groups.js";
import { state } from "app/state.js";

/**
 * @typedef {import("app/photo/corrections.js").Edge} Edge
 * @typedef {import("app/photo/corrections.js").Correction} Correction
 * @typedef {(correction: Correction) => void} OnAnswer
 */

/** @param {Edge} edge */
export const halfOf = ([card, side]) => photoDeck.cards()[card][side];

/**
 * Offer every group for an edge, and a new one.
 * @param {Edge} edge
 * @param {OnAnswer} [onAnswer]
 */
export function chooseGroup(edge, onAnswer = correct) {
  const shown = shownHalves();
  const missingPartners = canAddGroup() ? shown.map(partnerOf) : [];
  const off = !canAddGroup();
  chooseHalf(photoDeck, ...edge, {
    halves: [...new Set([...shown, ...missingPartners])].sort((one, other) => one - other),
    choose: (/** @type {number} */ half) => onAnswer({ action: "assign", subject: edge, target: half }),
    otherAnswers: [
      button("newGroup", { icon: "plus", off }, () => onAnswer({ action: "split", subject: edge })),
      button("newLoneGroup", { icon: "close", off }, () =>
        onAnswer({ action: "no-partner", subject: edge }),
      ),
    ],
  });
}

/**
 * @param {string} id
 * @param {Edge} edge
 * @param {number} half
 * @param {OnAnswer} onAnswer
 */
function groupOption(id, edge, half, onAnswer) {
  const isCurrent = half === halfOf(edge);
  const caption = isCurrent ? [icon("check"), say("keep")] : [photoDeck.halfName(half)];
  const element = html(
    "button",
    { class: `option${isCurrent ? " current" : ""}` },
    box("samples", ...photoDeck.samples(half, edge)),
    html("span", {}, ...caption),
  );
  const label = say(isCurrent ? "keepIn" : "moveTo", photoDeck.halfName(half));
  return pressable(element, `${id}-${half}`, label, () =>
    onAnswer({ action: "assign", subject: edge, target: half }),
  );
}

/**
 * One tap accepts or corrects the edge. Its present group comes first.
 * @param {string} prefix For the ids, as an edge can be on the screen and in a sheet at once.
 * @param {Edge} edge
 * @param {OnAnswer} [onAnswer]
 */
export function edgeQuestion(prefix, edge, onAnswer = correct) {
  const [card, side] = edge;
  const id = `${prefix}-${card}-${side}`;
  const caption = html("figcaption", {}, say("shortEdge", card + 1, side));
  const halves = new Set([halfOf(edge), ...state.photo.reading.likely[card][side]]);
  return html(
    "div",
    { class: "question", role: "group", "aria-label": say("edge", card + 1, side) },
    html("figure", {}, edgeStrip(photoDeck, card, side), caption),
    ...[...halves].map((half) => groupOption(id, edge, half, onAnswer)),
    button("otherGroup", { id: `${id}-other`, kind: "other" }, () => chooseGroup(edge, onAnswer)),
  );
}

/** The pairs if they are in doubt, and the least certain edges. Null if there is nothing to ask. */
export function whatToCheck() {
  /** @type {{ doubts: string[], unsure: Edge[] }} */
  const { doubts, unsure } = state.photo.reading;
  const pairs = doubts.includes("pairing") && pairsQuestion();
  if (!pairs && !unsure.length) return null;
  return box(
    "panel questions",
    html("h2", {}, say("whatToCheck")),
    pairs,
    unsure.length > 0 && note(say("checkNote")),
    ...unsure.map((edge) => edgeQuestion("check", edge)),
  );
}
