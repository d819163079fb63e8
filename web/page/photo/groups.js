// @ts-check
// The sheets that correct a whole group of edges: merge, split, pair, or mark as having no partner.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { edgeStrip, partnerOf } from "monkey/solution/drawing.js";
import { halfOption } from "app/chooser.js";
import { box, button, openSheet, pressable } from "app/parts.js";
import { correct } from "app/photo/corrections.js";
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
