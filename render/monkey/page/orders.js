// Orders in which to fill the cells.
export const rowByRow = (puzzle) => [...puzzle.cells.keys()];

/** The first of the items with the least `cost`. */
export function cheapest(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}

/** The next cell has the highest `rank`. Of those that tie, it is the one nearest to `origin`. */
function grow(puzzle, rank, [x, y]) {
  const distance = ({ centre }) => Math.round(Math.hypot(centre[0] - x, centre[1] - y));
  const left = rowByRow(puzzle).sort(
    (a, b) => distance(puzzle.cells[a]) - distance(puzzle.cells[b]),
  );
  const order = new Set();
  while (left.length) {
    const next = cheapest(left, (cell) => -rank(puzzle.cells[cell], order, cell));
    order.add(next);
    left.splice(left.indexOf(next), 1);
  }
  return [...order];
}

const filledNeighbours = ({ sides }, filled) =>
  sides.filter(({ across }) => filled.has(across?.[0])).length;

/** Clues, `given`, and then always the cell with the most edges to match, where most cards fail. */
export function tightestFirst(puzzle, given = []) {
  const mean = (axis) =>
    puzzle.cells.reduce((sum, { centre }) => sum + centre[axis], 0) / puzzle.cells.length;
  const rank = (cell, filled, number) => {
    const lead = cell.clue !== null ? 200 : given.includes(number) ? 100 : 0;
    const seams = filledNeighbours(cell, filled);
    const outer = cell.sides.filter(({ needs }) => needs !== undefined).length;
    // A cell apart from the others would multiply the work, however tight it is.
    return lead + (seams ? 10 : 0) + seams + outer;
  };
  return grow(puzzle, rank, [mean(0), mean(1)]);
}

/** Outwards from the first cell, so that each beginning of this order is a compact board. */
export const fromTheCorner = (puzzle) => grow(puzzle, filledNeighbours, puzzle.cells[0].centre);
