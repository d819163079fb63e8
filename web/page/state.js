// All that the screens show. It outlasts a reload, and each tab has its own.
// A tab follows other tabs' changes to a lasting value until it changes that value itself. From then
// on it keeps its own, so that no tab overwrites work that another one shows.
import { stored } from "page/storage.js";
import { photoFromVersion1 } from "app/photo/migration.js";

// What took effort to enter is also there in a new tab, and after a new start of the server.
const LASTING = {
  taps: null, // See taps/deck.js.
  written: { text: "", file: null, size: "", order: null },
  recipe: null, // Of the puzzle to make.
  photo: null, // See photo/deck.js.
  pairs: { title: "", rows: [], seed: 1, imageIds: {} }, // See pairs/list.js,
  pairImages: {}, // and pairs/images.js.
};
const PASSING = {
  own: [], // The names of the lasting values that this tab has changed.
  history: {}, // See undo.js.
  draft: null, // The `card` whose `corners` are being moved.
  pending: null, // See photo/corrections.js.
  answer: null, // The server's latest, with the `request` that it answers.
  layout: 0, // Which of the answer's layouts is shown,
  shown: null, // and how many of its cards; null for all.
  made: null,
  notice: null, // A word for the first screen.
};

const lasting = stored("lasting", 1, Boolean);
const tab = stored("tab", 2, Boolean, "sessionStorage");
let redraw = () => {};

/** Version 1 followed no other tab, and kept a history of the photo only, as `past`. */
function loadVersion1Tab() {
  const entry = stored("tab", 1, Boolean, "sessionStorage").load();
  if (!entry) return {};
  const { photo = null, past = [], ...saved } = entry;
  const history = { photo: past.map(photoFromVersion1) };
  return { ...saved, photo: photoFromVersion1(photo), history, own: Object.keys(LASTING) };
}

export let state = { ...LASTING, ...PASSING, ...(tab.load() ?? loadVersion1Tab()) };

/** Adopt the lasting values that this tab has not changed. Tells whether any of them is new. */
function adopt(values) {
  const isNew = ([name, value]) =>
    !state.own.includes(name) && JSON.stringify(value) !== JSON.stringify(state[name]);
  const news = Object.fromEntries(Object.entries(values).filter(isNew));
  state = { ...state, ...news, ...("photo" in news && { draft: null, pending: null }) };
  return Object.keys(news).length > 0;
}

adopt(lasting.load() ?? {});
lasting.follow((values) => adopt(values) && redraw());

/** Change the state without drawing, as for text that is being typed. */
export function remember(changes) {
  const kept = Object.entries(changes).filter(([name]) => name in LASTING);
  const own = [...new Set([...state.own, ...kept.map(([name]) => name)])];
  state = { ...state, ...changes, own };
  tab.save(state);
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
  if (location.hash.slice(1) === screen) redraw();
  else location.hash = screen;
}

/** Leave a screen that has nothing to show, so that the browser's Back does not return to it. */
export function redirect(screen) {
  location.replace(`#${screen}`);
  return [];
}
