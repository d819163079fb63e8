// Mouse, touch and keyboard.
const history = [start];
const now = () => history.at(-1);
const canTurn = puzzle.cards[0].looks.length > 1;
let selected = null;
let drag = null;

function show(message = "", advised = []) {
  draw(now(), selected, message, advised);
  byId("turn").disabled = selected === null;
  byId("take-back").disabled = !now().board.includes(selected) || selected === null;
  byId("undo").disabled = byId("restart").disabled = history.length === 1;
  byId("hint").disabled = !puzzle.solutions.length || isSolved(now());
}

function play(state, stillSelected = null, message = "", advised = []) {
  history.push(state);
  selected = stillSelected;
  show(message, advised);
}

function cardAt(place) {
  if (!place) return null;
  if (place.dataset.cell) return now().board[place.dataset.cell];
  const card = Number(place.dataset.home);
  return now().board.includes(card) ? null : card;
}

const turn = (card) => card !== null && canTurn && play(turned(now(), card), card);
const takeBack = (card) => card !== null && now().board.includes(card) && play(takenBack(now(), card));

function undo() {
  if (history.length > 1) history.pop();
  selected = null;
  show();
}

function hint() {
  if (byId("hint").disabled) return;
  const { remove, cell, card, turns } = advice(now());
  if (remove) {
    const ids = remove.map((place) => puzzle.cards[now().board[place]].id).join(", ");
    const verdict = puzzle.complete ? "This cannot be finished." : "No solution stored here goes this way.";
    selected = null;
    show(`${verdict} Take back ${remove.length > 1 ? "cards" : "card"} ${ids}.`, remove);
  } else {
    const message = `Card ${puzzle.cards[card].id} goes in ${cellName(cell)}.`;
    play(laid(turned(now(), card, turns), card, cell), null, message, [cell]);
  }
}

function activate(place) {
  const card = cardAt(place);
  if (card !== null && card === selected && canTurn) turn(card);
  else if (card !== null) {
    selected = card === selected ? null : card;
    show();
  } else if (selected !== null && place.dataset.cell) play(laid(now(), selected, Number(place.dataset.cell)));
  else takeBack(selected);
}

function endDrag(event) {
  const { card, ghost, place } = drag ?? {};
  drag = null;
  if (!ghost) return place && event.type === "pointerup" && activate(place);
  ghost.remove();
  if (event.type !== "pointerup") return;
  const cell = document.elementFromPoint(event.clientX, event.clientY)?.dataset.cell;
  if (cell) play(laid(now(), card, Number(cell)), card);
  else takeBack(card);
}

addEventListener("pointerdown", ({ target, button, isPrimary, clientX, clientY }) => {
  const place = target.closest(".place");
  if (place && isPrimary && button === 0) drag = { place, card: cardAt(place), x: clientX, y: clientY };
});
addEventListener("pointermove", ({ clientX, clientY }) => {
  if (!drag || drag.card === null) return;
  if (!drag.ghost && Math.hypot(clientX - drag.x, clientY - drag.y) < 8) return;
  drag.ghost ??= document.body.appendChild(cardPicture(now(), drag.card));
  drag.ghost.classList.add("ghost");
  drag.ghost.style.cssText = `left:${clientX}px;top:${clientY}px;width:${drag.place.offsetWidth}px`;
});
addEventListener("pointerup", endDrag);
addEventListener("pointercancel", endDrag);
// Pointers are handled above; a click without one comes from a key or a screen reader.
addEventListener("click", ({ target, detail }) => !detail && target.matches(".place") && activate(target));

function moveFocus(place, side) {
  if (place.dataset.cell) return cellPlaces[neighbour(Number(place.dataset.cell), side)]?.focus();
  const perRow = trayPlaces.filter((one) => one.offsetTop === trayPlaces[0].offsetTop).length;
  trayPlaces[Number(place.dataset.home) + [-perRow, 1, perRow, -1][side]]?.focus();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const place = event.target.closest(".place");
  const card = cardAt(place) ?? selected;
  const side = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"].indexOf(event.key);
  const action = {
    r: () => turn(card),
    delete: () => takeBack(card),
    backspace: () => takeBack(card),
    u: undo,
    h: hint,
    escape: () => {
      selected = null;
      show();
    },
  }[event.key.toLowerCase()];
  if (action) action();
  else if (place && side >= 0) moveFocus(place, side);
  else return;
  event.preventDefault();
});

byId("turn").hidden = !canTurn;
byId("turn").onclick = () => turn(selected);
byId("take-back").onclick = () => takeBack(selected);
byId("undo").onclick = undo;
byId("hint").onclick = hint;
byId("restart").onclick = () => play(start);

if (!puzzle.solutions.length) {
  const why = puzzle.complete ? "These cards have no solution" : "No solution was found in time";
  byId("limits").textContent = `${why}, so there are no hints.`;
} else if (!puzzle.complete) {
  byId("limits").textContent =
    "Not all solutions are stored in this page, so a hint may lead you away from one of the others.";
}
show();
