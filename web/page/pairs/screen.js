// @ts-check
// The editor for a list of pairs: the table, its cards, and the ways to print and play them.
import { data } from "page/data.js";
import { byId, html } from "page/dom.js";
import { say } from "page/words.js";
import { sheetButton } from "app/downloads.js";
import { kindTabs, newSeed } from "app/make.js";
import { updateCards } from "app/pairs/cards.js";
import { currentNotice, forgetNotice, saveList, takeFiles, takeImages } from "app/pairs/files.js";
import { MAX_IMAGES } from "app/pairs/images.js";
import { change, countRows, isEmpty, keepImages, list } from "app/pairs/list.js";
import { countProblem, finishedFile, MAX_PAIRS, MIN_PAIRS, preview, refreshPreview, stopPreview } from "app/pairs/preview.js";
import { currentCell, focusCell, updateRows } from "app/pairs/rows.js";
import { box, bullets, button, filePicker, link, status } from "app/parts.js";
import { documentAddress } from "app/server.js";
import { update } from "app/state.js";
import { undoButton } from "app/undo.js";
import { describe } from "app/work.js";
import "app/pairs/words.js";

const MAX_TITLE_LENGTH = 80;

/** Brings the screen that was drawn last up to date, without replacing its fields. */
let updateInPlace = () => {};

/** Take files that were dropped or pasted anywhere on this screen. */
export const takeIntoList = (/** @type {File[]} */ files) => takeFiles(files, currentCell());

/** @param {boolean} searchLonger */
function askAgain(searchLonger) {
  stopPreview();
  refreshPreview(() => updateInPlace(), searchLonger);
  updateInPlace();
}

/**
 * @param {string} tone
 * @param {(string | Element)[]} words
 * @param {Element | false} nextStep
 */
const withNextStep = (tone, words, nextStep) =>
  status(tone, box("about", html("span", {}, ...words), nextStep));

/** What the list gives as it stands. */
function verdict() {
  const counts = { pairs: countRows(2), distractors: countRows(1), min: MIN_PAIRS, max: MAX_PAIRS };
  const problem = isEmpty() ? "emptyList" : countProblem();
  if (problem) return status(problem === "tooManyPairs" ? "bad" : "hint", say(problem, counts));
  if (preview.isPending && preview.searchesLonger) {
    const cancel = button("cancel", {}, () => askAgain(false));
    return withNextStep("hint", [say("searchingLonger", data.searchSeconds)], cancel);
  }
  if (preview.isPending) return status("hint", say("makingCards"));

  const { error, faults = [], ambiguity, answer } = preview.reply;
  if (error) {
    const retry = error.kind !== "input" && button("retry", {}, () => askAgain(false));
    return withNextStep("bad", describe(error), retry);
  }
  if (faults.length) {
    const rows = faults.map(({ row }) => row).sort((one, other) => one - other);
    const show = button("showRow", {}, () => focusCell({ row: rows[0], column: 0 }));
    return withNextStep("bad", [say("faultyRows", rows.map((row) => String(row + 1)))], show);
  }
  if (ambiguity) {
    const words = say(ambiguity.solutions > 1 ? "severalSolutions" : "notProven", ambiguity);
    const longer = !preview.searchesLonger && button("searchLonger", {}, () => askAgain(true));
    return withNextStep("warn", [words], longer);
  }
  return status("good", say("oneSolution", counts.pairs, answer.cards.length));
}

function actions() {
  const file = finishedFile();
  const sheet = (/** @type {string} */ word, /** @type {string} */ name) =>
    file ? sheetButton(word, name, file) : button(word, { icon: "print", off: true }, () => {});
  const afterUndo = () => {
    keepImages();
    forgetNotice();
  };
  const address = file && documentAddress("play.html", file);
  return [
    undoButton("pairs", afterUndo),
    sheet("printCards", "cards.pdf"),
    sheet("printAnswer", "answer.pdf"),
    link("playIt", address, { icon: "play", primary: true, off: !file }),
  ];
}

/** @param {Parameters<typeof change>[0]} changes */
function changeAndRedraw(changes) {
  change(changes);
  forgetNotice();
  update();
}

function tools() {
  const addImages = (/** @type {File[]} */ ...files) => takeImages(files, currentCell());
  const open = (/** @type {File[]} */ ...files) => takeIntoList(files);
  return box(
    "toolbar",
    filePicker("addImages", { icon: "image" }, { accept: "image/*", multiple: "" }, addImages),
    filePicker("openList", { icon: "text" }, { multiple: "" }, open),
    button("saveList", { icon: "save" }, saveList),
    button("shuffleCards", { icon: "shuffle" }, () => changeAndRedraw({ seed: newSeed() })),
    button("clearList", { icon: "bin" }, () => changeAndRedraw({ title: "", rows: [], imageIds: {} })),
  );
}

function titleField() {
  const attributes = { id: "list-title", value: list().title, maxlength: MAX_TITLE_LENGTH, dir: "auto" };
  const input = html("input", attributes);
  input.addEventListener("input", () => {
    const isTyping = Math.abs(input.value.length - list().title.length) <= 1;
    change({ title: input.value }, isTyping ? input.id : null);
    updateInPlace();
  });
  return html("label", { class: "field" }, html("span", {}, say("listTitle")), input);
}

/**
 * Replace an element's children if they differ. A control among them keeps the focus.
 * @param {HTMLElement} parent
 * @param {Element[]} children
 */
function replaceKeepingFocus(parent, children) {
  if (children.every((child, index) => child.isEqualNode(parent.children[index]))) return;
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...children);
  if (focused) (byId(focused) ?? byId("app"))?.focus();
}

export function pairsScreen() {
  const table = html("ol", { class: "rows" });
  const cards = html("div", { class: "cards", role: "group", "aria-label": say("theAnswer") });
  const verdictBox = html("div", { class: "verdict", role: "status" });
  const noticeBox = box("notice", currentNotice());
  const actionsBox = box("actions");
  updateInPlace = () => {
    refreshPreview(() => updateInPlace());
    updateRows(table, () => updateInPlace());
    updateCards(cards);
    noticeBox.hidden = !currentNotice();
    replaceKeepingFocus(verdictBox, [verdict()]);
    replaceKeepingFocus(actionsBox, actions());
  };
  updateInPlace();
  const limits = { pairs: MAX_PAIRS, images: MAX_IMAGES, megabytes: data.photoBytes / 1e6 };
  const tips = ["tipFormula", "tipDistractor", "tipImage", "tipKeys", "tipLimits"];
  const help = box("note", bullets(tips.map((tip) => say(tip, limits))));
  const editing = box("scroll", tools(), table, titleField(), help);
  return [kindTabs(), box("pairs", noticeBox, editing, cards, verdictBox), actionsBox];
}

addEventListener("hashchange", () => {
  stopPreview();
  forgetNotice();
});
