// Starting a page: its words, the language switch and the help.
import { byId, html } from "page/dom.js";
import { guardAgainstDoubleTaps } from "page/double-tap.js";
import { icon } from "page/icons.js";
import { language, otherLanguage, say, switchLanguage } from "page/words.js";

const LANGUAGE_NAMES = { en: "English", de: "Deutsch" };

/** Fill an element from `data-say`, the key of a word, and `data-icon`. */
export function label(element) {
  const { say: key, icon: name } = element.dataset;
  element.replaceChildren(...(name ? [icon(name), html("span", {}, say(key))] : [say(key)]));
  if (name) element.title = say(key);
}

export function setTitle(text) {
  document.title = byId("title").textContent = text;
}

function translate() {
  document.documentElement.lang = language;
  document.querySelectorAll("[data-say]").forEach(label);
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
  }
  byId("language").lang = otherLanguage();
  byId("language").textContent = LANGUAGE_NAMES[otherLanguage()];
}

/** The page's own `<dialog id="help">` gets a heading and a way out. */
function offerHelp(dialog) {
  const close = html("button", { class: "quiet bare", "data-icon": "close", "data-say": "close" });
  dialog.prepend(html("form", { method: "dialog" }, html("h2", { "data-say": "help" }), close));
  dialog.dataset.label = "help";
  byId("open-help").addEventListener("click", () => dialog.showModal());
}

/** `knobel serve` names the screen that opened this page. */
function offerWayBack() {
  const screen = new URLSearchParams(location.search).get("from");
  if (screen === null || location.protocol === "file:") return;
  const attributes = { id: "way-back", class: "bare", "data-icon": "back", "data-say": "backToKnobel" };
  byId("title").before(html("a", { ...attributes, href: `./#${screen}` }));
}

/** Calls `draw` now, and again whenever the language changes. */
export function start(draw) {
  const show = () => {
    translate();
    draw();
  };
  offerHelp(byId("help"));
  offerWayBack();
  guardAgainstDoubleTaps();
  byId("language").addEventListener("click", () => {
    switchLanguage();
    show();
  });
  show();
}
