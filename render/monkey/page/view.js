// Drawing a state. Each cell, and each card's home in the tray, is a button that stays in place.
const byId = (id) => document.getElementById(id);

function addPlaces(parent, key) {
  return puzzle.cards.map((_, index) => {
    const place = parent.appendChild(document.createElement("button"));
    place.className = "place";
    place.dataset[key] = index;
    return place;
  });
}

const cellPlaces = addPlaces(byId("board"), "cell");
const trayPlaces = addPlaces(byId("tray"), "home");
document.body.style.setProperty("--rows", puzzle.rows);
document.body.style.setProperty("--cols", puzzle.cols);

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function cardPicture(state, card, mismatched = []) {
  const { id } = puzzle.cards[card];
  const at = (side) => `rotate(${90 * side})`;
  // A zigzag, so that a mismatch shows without its colour.
  const zigzag = `M-45,-50${" l5,6 l5,-6".repeat(9)}`;
  return svg(
    "svg",
    { viewBox: "-50 -50 100 100", "aria-hidden": true },
    ...edgesOf(state, card).map((label, side) => svg("use", { href: `#half${label}`, transform: at(side) })),
    ...mismatched.map((side) => svg("path", { class: "mismatch", d: zigzag, transform: at(side) })),
    svg("text", { y: 4, "text-anchor": "middle", "font-size": Math.min(13, 48 / id.length) }, id),
  );
}

const cellName = (cell) => `row ${Math.floor(cell / puzzle.cols) + 1}, column ${(cell % puzzle.cols) + 1}`;

function describe(state, card, mismatched) {
  const sides = edgesOf(state, card).map((label, side) => {
    const fault = mismatched.includes(side) ? " (no match)" : "";
    return `${["top", "right", "bottom", "left"][side]} ${puzzle.labels[label].name}${fault}`;
  });
  return `card ${puzzle.cards[card].id}: ${sides.join(", ")}`;
}

function drawPlace(place, where, state, card, selected, mismatched = []) {
  const filled = card !== null;
  place.replaceChildren(...(filled ? [cardPicture(state, card, mismatched)] : []));
  place.classList.toggle("filled", filled);
  place.classList.toggle("selected", filled && card === selected);
  place.setAttribute("aria-pressed", filled && card === selected);
  place.setAttribute("aria-label", `${where}, ${filled ? describe(state, card, mismatched) : "empty"}`);
}

function standing(state) {
  if (isSolved(state)) return "Solved! Every picture is whole.";
  if (hasMismatch(state)) return "The edges with a zigzag do not match.";
  const left = state.board.filter((card) => card === null).length;
  if (left < state.board.length) return `${left} to go.`;
  const border = puzzle.border === null ? "" : " The border must run all around.";
  return `Lay the cards so that every two touching edges make one picture.${border}`;
}

function draw(state, selected, message, advised) {
  cellPlaces.forEach((place, cell) => {
    drawPlace(place, cellName(cell), state, state.board[cell], selected, mismatchedSides(state, cell));
    place.classList.toggle("advised", advised.includes(cell));
  });
  trayPlaces.forEach((place, card) => {
    drawPlace(place, "tray", state, state.board.includes(card) ? null : card, selected);
  });
  document.body.classList.toggle("solved", isSolved(state));
  byId("status").textContent = (!isSolved(state) && message) || standing(state);
}
