// Choosing the screen by the address, and drawing it anew whenever the state changes.
import { byId, html, setText } from "page/dom.js";
import { setTitle, start } from "page/shell.js";
import { say } from "page/words.js";
import { homeScreen } from "app/home.js";
import { makeScreen } from "app/make.js";
import { pairsScreen, takeIntoList } from "app/pairs/screen.js";
import { closeSheet } from "app/parts.js";
import { cardsScreen } from "app/photo/cards.js";
import { edgesScreen } from "app/photo/edges.js";
import { photoSolutionScreen } from "app/photo/solution.js";
import { step } from "app/photo/steps.js";
import { upload, uploadScreen } from "app/photo/upload.js";
import { solutionScreen } from "app/solution/screen.js";
import { onUpdate, redirect, remember } from "app/state.js";
import { tapsDeck } from "app/taps/deck.js";
import { tapsScreen } from "app/taps/screen.js";
import { openFile, textDeck } from "app/text/deck.js";
import { textScreen } from "app/text/screen.js";
import { whileDrawing } from "app/work.js";
import "app/words.js";

// The word for its title, and the function that gives its elements.
const SCREENS = {
  "": ["knobel", homeScreen],
  upload: ["yourPuzzle", uploadScreen],
  "photo/cards": ["yourPuzzle", step("cards", cardsScreen)],
  "photo/edges": ["yourPuzzle", step("edges", edgesScreen)],
  "photo/solution": ["yourPuzzle", step("solution", photoSolutionScreen)],
  taps: ["tapIn", tapsScreen],
  "taps/solution": ["yourPuzzle", () => solutionScreen(tapsDeck)],
  text: ["textOrFile", textScreen],
  "text/solution": ["yourPuzzle", () => solutionScreen(textDeck)],
  make: ["makeOne", makeScreen],
  "make/pairs": ["makeOne", pairsScreen],
};

const app = byId("app");
const home = html("a", {
  href: "#",
  class: "button quiet bare",
  "data-icon": "home",
  "data-say": "home",
});
let drawn = null;

function draw() {
  const name = location.hash.slice(1);
  if (!Object.hasOwn(SCREENS, name)) return void redirect("");
  const [title, screen] = SCREENS[name];
  const [focused, scrolled] = [document.activeElement.id, app.querySelector(".scroll")?.scrollTop];
  const hadFocus = app.contains(document.activeElement);
  setTitle(say(title));
  home.hidden = !name;
  whileDrawing(() => app.replaceChildren(...screen().filter(Boolean)));
  if (name === drawn) app.querySelector(".scroll")?.scrollTo(0, scrolled);
  if (hadFocus) ((name === drawn && byId(focused)) || app).focus({ preventScroll: true });
  drawn = name;
  setText(byId("announcement"), app.querySelector(".status, .waiting h2")?.innerText ?? "");
}

function takeDroppedFile(event) {
  const { files } = event.dataTransfer ?? event.clipboardData;
  const [file] = files;
  // Cells copied from a spreadsheet come as a picture too.
  if (!file || (event.type === "paste" && event.target.matches("textarea"))) return;
  event.preventDefault();
  if (drawn === "make/pairs") takeIntoList([...files]);
  else if (file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name)) upload(file);
  else openFile(file);
}

byId("title").before(home);
addEventListener("hashchange", () => {
  if (location.hash) remember({ notice: null });
  closeSheet();
  draw();
});
addEventListener(
  "dragover",
  (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", takeDroppedFile);
addEventListener("paste", takeDroppedFile);
onUpdate(draw);
start(draw);
