// A move makes a new layout, so undo is a list.
const replaced = (list, index, value) => list.map((old, at) => (at === index ? value : old));

export const withWay = (layout, card, way) => ({
  ...layout,
  ways: replaced(layout.ways, card, way),
});

export function turned({ turns }, layout, card) {
  const turn = layout.ways[card] % turns;
  return withWay(layout, card, layout.ways[card] - turn + ((turn + 1) % turns));
}

/** As a hand turns a card over: its first edge stays where it is, if the rules let it. */
export function flipped({ turns, wayCount }, layout, card) {
  const turn = layout.ways[card] % turns;
  const otherFace = (layout.ways[card] - turn + turns) % wayCount;
  return withWay(layout, card, otherFace + ((turns + 1 - turn) % turns));
}

/** A card that already lies on the cell goes to where this one came from. */
export function laid(layout, card, cell) {
  const board = replaced(layout.board, layout.board.indexOf(card), layout.board[cell]);
  return { ...layout, board: replaced(board, cell, card) };
}

export const takenBack = (layout, cards) => ({
  ...layout,
  board: layout.board.map((card) => (cards.includes(card) ? null : card)),
});
