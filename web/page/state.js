// All that the screens show. It outlasts a reload, and each tab has its own.
import { stored } from "page/storage.js";

// What took effort to enter is also there in a new tab, and after a new start of the server.
const LASTING = {
  taps: null, // See taps/deck.js.
  written: { text: "", file: null, size: "", order: null },
  recipe: null, // Of the puzzle to make.
};
const PASSING = {
  photo: null, // See photo/deck.js.
  past: [], // The photo before each change.
  draft: null, // The `card` whose `corners` are being moved.
  answer: null, // The server's latest, with the `request` that it answers.
  layout: 0, // Which of the answer's layouts is shown,
  shown: null, // and how many of its cards; null for all.
  made: null,
  notice: null, // A word for the first screen.
};

const lasting = stored("lasting", 1, Boolean);
const tab = stored("tab", 1, Boolean, "sessionStorage");
let redraw = () => {};

export let state = { ...LASTING, ...PASSING, ...lasting.load(), ...tab.load() };

/** Change the state without drawing, as for text that is being typed. */
export function remember(changes) {
  state = { ...state, ...changes };
  tab.save(state);
  const kept = Object.entries(changes).filter(([name]) => name in LASTING);
  if (kept.length) lasting.save({ ...lasting.load(), ...Object.fromEntries(kept) });
}

export function update(changes = {}) {
  remember(changes);
  redraw();
}

export function onUpdate(draw) {
  redraw = draw;
}

export function go(screen, changes = {}) {
  remember(changes);
  if (location.hash === `#${screen}`) redraw();
  else location.hash = screen;
}

/** Leave a screen that has nothing to show, so that the browser's Back does not return to it. */
export function redirect(screen) {
  location.replace(`#${screen}`);
  return [];
}
