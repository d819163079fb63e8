// What stands beside a layout: its legend, the other layouts, the photo, and uses for the puzzle.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { sheetButton } from "app/downloads.js";
import { box, button, link, note, saveLink } from "app/parts.js";
import { documentAddress } from "app/server.js";
import { inferences } from "app/solution/findings.js";
import { state, update } from "app/state.js";

function legend(deck) {
  const usual = deck.overview ? "legend-photo" : "legend";
  const hasUnsure = deck
    .cards()
    .some((halves, card) => halves.some((_, side) => deck.isUnsure?.([card, side])));
  const words = [
    state.answer.verdict === "unsolved" ? "closestLegend" : usual,
    ...(state.answer.verdict === "unsolved" || deck.isInDoubt() ? [] : ["checkSeams"]),
    ...(hasUnsure ? ["unsureLegend"] : []),
  ];
  return note(words.map((word) => say(word)).join(" "));
}

function layoutSwitch() {
  const { layouts, verdict: kind } = state.answer;
  const turn = (word, icon, by) =>
    button(word, { icon, kind: "bare" }, () =>
      update({ layout: (state.layout + by + layouts.length) % layouts.length }),
    );
  const caption = html(
    "span",
    {},
    say(kind === "lost" ? "nthGap" : "nthSolution", state.layout + 1),
  );
  return (
    layouts.length > 1 &&
    box("switch", turn("previous", "back", -1), caption, turn("following", "step", 1))
  );
}

/** A sheet shows the user's own pictures where there is a photo, and marks a replacement card. */
function printButtons(deck, file) {
  const { pictures, newCard, otherCardsFit } = state.answer;
  const options = { ...deck.sheetOptions?.(pictures.flat()) };
  if (!newCard) return [sheetButton("printCards", "cards.pdf", file, options)];
  options.new_card = newCard;
  if (otherCardsFit !== null) options.other_cards_fit = otherCardsFit;
  return [
    sheetButton("printCards", "cards.pdf", file, options),
    sheetButton("printNewCard", "cards.pdf", file, { ...options, only: newCard }),
  ];
}

/** A saved file keeps the doubts, as comments. */
function uses(deck, file) {
  const comments = deck.isInDoubt() ? [say("checkComment"), ...state.answer.warnings] : [];
  return box(
    "links",
    saveLink(comments.map((line) => `# ${line}\n`).join("") + file),
    link("playIt", documentAddress("play.html", file), { icon: "play" }),
    link("watch", documentAddress("watch.html", file), { icon: "search" }),
    ...printButtons(deck, file),
  );
}

/** `marked` is the card to point out on the photo. */
export function aside(deck, layout, marked) {
  const file = layout?.file ?? state.answer.file;
  return box(
    "aside",
    layout && legend(deck),
    layoutSwitch(),
    state.answer.unsearched &&
      !deck.isInDoubt() &&
      button("findOthers", { icon: "search" }, () => update({ answer: { ...state.answer, wantsOthers: true } })),
    deck.overview && box("panel overview", html("h2", {}, say("yourPhoto")), deck.overview(marked)),
    file && uses(deck, file),
    inferences(),
  );
}
