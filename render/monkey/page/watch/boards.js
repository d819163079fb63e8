// Smaller boards, cut from the puzzle's corner, with some of its real cards.
import { fromTheCorner } from "monkey/page/orders.js";
import { Puzzle } from "monkey/page/puzzle.js";
import { Did, Search } from "monkey/page/search.js";

const SIZES = [4, 9, 16, 25];
const MOST_STEPS = 2_000_000;

const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

/** Cards that fill these cells, if they are quickly found; or else any. */
function cardsFor(puzzle, cells) {
  const search = new Search(puzzle, cells);
  search.run(MOST_STEPS);
  if (search.did === Did.SOLVE) return search.laid.map((placement) => puzzle.cardOf(placement));
  const clues = search.clues.filter((clue) => clue !== null).map((clue) => puzzle.cardOf(clue));
  return [...clues, ...puzzle.freeCards].slice(0, cells.length);
}

/** Where the part is cut off, any edge may lie. */
function part(puzzle, grown) {
  const [cells, cards] = [ascending(grown), ascending(cardsFor(puzzle, grown))];
  const renumbered = ({ across, ...side }) =>
    cells.includes(across?.[0]) ? { ...side, across: [cells.indexOf(across[0]), across[1]] } : side;
  const moved = (clue) => puzzle.placement(cards.indexOf(puzzle.cardOf(clue)), puzzle.wayOf(clue));
  return new Puzzle({
    ...puzzle,
    ids: cards.map((card) => puzzle.ids[card]),
    looks: cards
      .flatMap((card) => puzzle.placements(card))
      .map((placement) => puzzle.looks[placement]),
    cells: cells.map((number) => {
      const { sides, clue, ...cell } = puzzle.cells[number];
      return { ...cell, sides: sides.map(renumbered), clue: clue === null ? null : moved(clue) };
    }),
  });
}

/** From the smallest to the whole puzzle. */
export function growingBoards(puzzle) {
  const order = fromTheCorner(puzzle);
  const smaller = SIZES.filter((size) => size < order.length);
  return [...smaller.map((size) => part(puzzle, order.slice(0, size))), puzzle];
}
