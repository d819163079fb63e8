// The rules. A state has each card's turns, and the card in each cell or null; a move makes a new one.
// A "look" is the four labels that a card shows in one turn, and a solution is a look for each cell.
const puzzle = JSON.parse(document.getElementById("puzzle").textContent);

const start = { turns: puzzle.cards.map(() => 0), board: puzzle.cards.map(() => null) };

const replaced = (list, index, value) => list.map((old, i) => (i === index ? value : old));
const lookOf = (state, card) => puzzle.cards[card].looks[state.turns[card]];
const edgesOf = (state, card) => puzzle.looks[lookOf(state, card)];

function turned(state, card, turns = state.turns[card] + 1) {
  return { ...state, turns: replaced(state.turns, card, turns % puzzle.cards[card].looks.length) };
}

/** A card that already lies in the cell goes to where this one came from. */
function laid(state, card, cell) {
  const board = replaced(state.board, state.board.indexOf(card), state.board[cell]);
  return { ...state, board: replaced(board, cell, card) };
}

function takenBack(state, card) {
  return { ...state, board: replaced(state.board, state.board.indexOf(card), null) };
}

function neighbour(cell, side) {
  const row = Math.floor(cell / puzzle.cols) + [-1, 0, 1, 0][side];
  const col = (cell % puzzle.cols) + [0, 1, 0, -1][side];
  const inside = row >= 0 && row < puzzle.rows && col >= 0 && col < puzzle.cols;
  return inside ? row * puzzle.cols + col : null;
}

function mismatchedSides(state, cell) {
  if (state.board[cell] === null) return [];
  const edges = edgesOf(state, state.board[cell]);
  return [0, 1, 2, 3].filter((side) => {
    const next = neighbour(cell, side);
    if (next === null) return puzzle.border !== null && edges[side] !== puzzle.border;
    const other = state.board[next];
    return other !== null && edgesOf(state, other)[(side + 2) % 4] !== puzzle.labels[edges[side]].mate;
  });
}

const hasMismatch = (state) => state.board.some((_, cell) => mismatchedSides(state, cell).length);
const isSolved = (state) => !state.board.includes(null) && !hasMismatch(state);

/** By the nearest embedded solution: the cells to clear, or else a card to lay. */
function advice(state) {
  const cells = state.board.map((_, cell) => cell);
  const filled = cells.filter((cell) => state.board[cell] !== null);
  const wrong = (solution) => filled.filter((c) => lookOf(state, state.board[c]) !== solution[c]);
  const solution = puzzle.solutions.reduce((a, b) => (wrong(b).length < wrong(a).length ? b : a));
  if (wrong(solution).length) return { remove: wrong(solution) };

  const company = (cell) => [0, 1, 2, 3].filter((s) => filled.includes(neighbour(cell, s))).length;
  const empty = cells.filter((cell) => state.board[cell] === null);
  const cell = empty.reduce((a, b) => (company(b) > company(a) ? b : a));
  const card = puzzle.cards.findIndex(
    ({ looks }, index) => !state.board.includes(index) && looks.includes(solution[cell]),
  );
  return { cell, card, turns: puzzle.cards[card].looks.indexOf(solution[cell]) };
}
