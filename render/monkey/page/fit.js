// Sharing the room between the board and the tray. A `unit` is the pixels for one unit of a picture.
import { cheapest } from "monkey/page/orders.js";

const LARGEST_UNIT = 2.6;
const SHARES = Array.from({ length: 60 }, (_, step) => 0.3 + 0.01 * step);

const unitToFit = (size, room) =>
  Math.min(room.width / size.width, room.height / size.height, LARGEST_UNIT);

function bestGrid(card, count, room) {
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [count - index, Math.ceil(count / (count - index))];
    const unit = unitToFit({ width: columns * card.width, height: rows * card.height }, room);
    return { columns: Math.ceil(count / rows), unit };
  });
  return cheapest(grids, ({ unit }) => -unit) ?? { columns: 1, unit: LARGEST_UNIT };
}

/** The board takes a `share` of the room along one `axis`, and the tray what that leaves. */
function split(room, { board, card, count }, axis, share, smallest = 0) {
  const boardRoom = { ...room, [axis]: share * room[axis] };
  const boardUnit = Math.max(unitToFit(board, boardRoom), smallest);
  const boardLength = Math.min(board[axis] * boardUnit, boardRoom[axis]);
  const trayRoom = { ...room, [axis]: room[axis] - boardLength - room.gap };
  const { columns, unit } = bestGrid(card, count, trayRoom);
  const plan = {
    axis,
    boardUnit,
    boardLength,
    boardScrolls: boardUnit > unitToFit(board, boardRoom),
  };
  if (unit >= smallest)
    return {
      ...plan,
      columns,
      trayUnit: Math.min(unit, Math.max(0.85 * boardUnit, smallest)),
      trayScrolls: false,
    };
  const fitting = Math.max(1, Math.floor(trayRoom.width / (card.width * smallest * 1.2)));
  return {
    ...plan,
    columns: fitting,
    trayUnit: (0.95 * trayRoom.width) / (fitting * card.width),
    trayScrolls: true,
  };
}

/**
 * The largest cards that let all be seen, with those in the tray `trayRatio` times as large.
 * Rather than draw them under the `smallest` unit, the tray scrolls, and then the board.
 */
export function fit(room, sizes, { trayRatio, smallest }) {
  const plans = ["width", "height"].flatMap((axis) =>
    SHARES.map((share) => split(room, sizes, axis, share)),
  );
  const best = cheapest(
    plans,
    ({ boardUnit, trayUnit }) => -Math.min(boardUnit, trayUnit / trayRatio),
  );
  if (best.trayUnit >= smallest) return best;
  return split(room, sizes, room.width > room.height ? "width" : "height", 0.68, smallest);
}
