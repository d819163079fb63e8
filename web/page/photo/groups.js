// @ts-check
// Correcting a whole group of edges: merge it, split it, pair it, or mark it as having no partner.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { edgeStrip, letterOf, partnerOf } from "monkey/solution/drawing.js";
import { halfOption } from "app/chooser.js";
import { box, button, note, openSheet, pressable } from "app/parts.js";
import { correct, wasMade } from "app/photo/corrections.js";
import { canAddGroup, edgesOf, photoDeck, shownHalves } from "app/photo/deck.js";

/** @param {number} half */
const otherHalves = (half) => shownHalves().filter((other) => other !== half);

/**
 * @param {number} half
 * @param {boolean} above
 */
function sample(half, above) {
  const [[card, side]] = edgesOf(half);
  return edgeStrip(photoDeck, card, side, above);
}

/** @param {number} half */
const noPartnerButton = (half) =>
  button("noPartner", { icon: "close" }, () => correct({ action: "no-partner", subject: half }));

/** @param {number} half */
export function correctGroup(half) {
  const edges = edgesOf(half);
  const crops = edges.map((/** @type {number[]} */ [card, side]) => edgeStrip(photoDeck, card, side));
  const canSplit = edges.length > 1 && canAddGroup();
  const mergeOptions = otherHalves(half).map((other) =>
    halfOption(photoDeck, other, null, () => correct({ action: "merge", subject: half, target: other })),
  );
  openSheet(
    photoDeck.halfName(half),
    box("members", ...crops),
    button("splitGroup", { icon: "shuffle", off: !canSplit }, () =>
      correct({ action: "split", subject: half }),
    ),
    noPartnerButton(half),
    mergeOptions.length > 0 && html("h3", {}, say("mergeWith")),
    box("options", ...mergeOptions),
  );
}

/**
 * Show each other half joined to this one.
 * @param {number} half
 */
export function choosePartner(half) {
  const options = otherHalves(half).map((other) => {
    const element = html(
      "button",
      { class: "option", "aria-pressed": other === partnerOf(half) },
      box("joined", sample(half, true), sample(other, false)),
      photoDeck.halfName(other),
    );
    return pressable(element, `partner-${other}`, photoDeck.halfName(other), () =>
      correct({ action: "pair", subject: half, target: other }),
    );
  });
  openSheet(say("whichIsWhole"), box("options partners", ...options), noPartnerButton(half));
}

/** Ask whether the halves are paired correctly, by showing each pair joined. Null once all are kept. */
export function pairsQuestion() {
  const shown = shownHalves();
  const firstHalves = shown.filter((half) => half % 2 === 0 && shown.includes(partnerOf(half)));
  /** @type {import("app/photo/corrections.js").Correction[]} */
  const keepAll = firstHalves.map((half) => ({ action: "pair", subject: half, target: partnerOf(half) }));
  if (keepAll.every(wasMade)) return null;
  const pictures = firstHalves.map((half) => {
    const joined = box("joined", sample(half, true), sample(partnerOf(half), false));
    const label = `${say("picture", letterOf(half))}: ${say("pairAnew")}`;
    const element = html("button", { class: "option" }, joined);
    return pressable(element, `check-pair-${half}`, label, () => choosePartner(half));
  });
  return box(
    "pairs-question",
    note(say("pairsNote")),
    ...pictures,
    button("allWhole", { icon: "check", kind: "current" }, () => correct(...keepAll)),
  );
}
