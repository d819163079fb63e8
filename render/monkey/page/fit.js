// Sharing the room between the board and the tray. A `unit` is the pixels for one unit of a card.
import { cheapest } from "monkey/page/orders.js";

const LARGEST_UNIT = 2.6;
const BOARD_SHARES = Array.from({ length: 60 }, (_, step) => 0.3 + 0.01 * step);
const BOARD_SHARE_IF_CROWDED = 0.68;

const unitToFit = (size, room) =>
  Math.min(room.width / size.width, room.height / size.height, LARGEST_UNIT);

/** The board takes at most a `share` of the room along one axis. */
function fitBoard(size, room, axis, share, smallest) {
  const own = { ...room, [axis]: share * room[axis] };
  const unit = Math.max(unitToFit(size, own), smallest);
  const length = Math.min(size[axis] * unit, own[axis]);
  return { unit, length, scrolls: unit > unitToFit(size, own) };
}

function fitTray(card, count, room, smallest) {
  const grids = Array.from({ length: Math.max(count, 1) }, (_, index) => {
    const columns = index + 1;
    const size = { width: columns * card.width, height: Math.ceil(count / columns) * card.height };
    return { columns, unit: unitToFit(size, room), scrolls: false };
  });
  const best = cheapest(grids, ({ unit }) => -unit);
  if (best.unit >= smallest) return best;
  const width = 0.95 * room.width; // The rest is for a scroll bar.
  const columns = Math.max(1, Math.floor(width / (1.15 * smallest * card.width)));
  return { columns, unit: width / (columns * card.width), scrolls: true };
}

/**
 * Gives `{ axis, board, tray }`, with the largest cards that let all be seen. Those in the tray
 * count as large enough at `trayRatio` times the board's. Rather than draw any under the
 * `smallest` unit, the tray scrolls, and then the board.
 */
export function fit(room, sizes, { trayRatio, smallest }) {
  function plan(axis, share) {
    const board = fitBoard(sizes.board, room, axis, share, smallest);
    const left = { ...room, [axis]: room[axis] - board.length - room.gap };
    const tray = fitTray(sizes.card, sizes.count, left, smallest);
    tray.unit = Math.min(tray.unit, Math.max(Math.max(0.85, trayRatio) * board.unit, 1.3 * smallest));
    return { axis, board, tray };
  }
  const plans = BOARD_SHARES.flatMap((share) => [plan("width", share), plan("height", share)]);
  const allSeen = plans.filter(({ board, tray }) => !board.scrolls && !tray.scrolls);
  return (
    cheapest(allSeen, ({ board, tray }) => -Math.min(board.unit, tray.unit / trayRatio)) ??
    plan(room.width > room.height ? "width" : "height", BOARD_SHARE_IF_CROWDED)
  );
}
