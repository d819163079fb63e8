// The size of the tree of all layouts, as BigInts, and writing such numbers.
import { number } from "page/words.js";

const MOST_DIGITS = 13;
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** How many placements there are to try on each cell of `order`. */
function choices(puzzle, order) {
  let unused = puzzle.freeCards.length;
  return order.map((cell) =>
    BigInt(puzzle.cells[cell].clue === null ? unused-- * puzzle.wayCount : 1),
  );
}

/** For each number of cards laid, from none to all: the whole layouts that begin with them. */
export const layoutsAfter = (puzzle, order) =>
  choices(puzzle, order).reduceRight((after, count) => [count * after[0], ...after], [1n]);

/** The tests of a search that goes on after a mismatch, and so builds every layout. */
export const testsWithoutPruning = (puzzle, order) =>
  choices(puzzle, order).reduceRight((below, count) => count * (1n + below), 0n);

/** The layouts that a search has ruled out, or found to be solutions. */
export const settled = ({ tried, fitted, solutions }, after) =>
  tried.reduce(
    (sum, count, depth) => sum + BigInt(count - fitted[depth]) * after[depth + 1],
    BigInt(solutions),
  );

export function log10(count) {
  const digits = String(count);
  return digits.length + Math.log10(Number(`0.${digits}`));
}

/** In full, or as 9.0 × 10²² where that would be too long to read. */
export function large(count, mostDigits = MOST_DIGITS) {
  const digits = String(count);
  if (digits.length <= mostDigits) return number(count);
  const [leading, carry] = Number(`0.${digits}`).toExponential(1).split("e").map(Number);
  const exponent = [...String(digits.length + carry)].map((digit) => RAISED[digit]).join("");
  return `${number(leading, { minimumFractionDigits: 1 })} × 10${exponent}`.replaceAll(
    " ",
    "\u00a0",
  );
}
