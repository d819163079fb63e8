// Dragging a disk. The whole column of a peg is its handle, as small disks are small targets.
import { diskElement, pegButtons } from "hanoi/page/board.js";
import { topDisk } from "hanoi/page/puzzle.js";
import { byId } from "page/dom.js";
import { onDrag } from "page/input.js";

/** -1 beside the board, or far above or below it. */
function pegAt({ clientX, clientY }) {
  return pegButtons.findIndex((button) => {
    const { left, right, top, bottom, height } = button.getBoundingClientRect();
    return left <= clientX && clientX <= right && top - height / 2 < clientY && clientY < bottom + height / 2;
  });
}

const markPeg = (peg) =>
  pegButtons.forEach((button, index) => button.classList.toggle("aimed-at", index === peg));

/** `act(change)` makes a change to the table, and draws the page. */
export function allowDragging(table, act) {
  onDrag(byId("board"), (down) => {
    const peg = pegAt(down);
    if (peg < 0) return null;
    // A disk that a tip has stopped hovers over another peg, and is picked up there.
    const source = peg === table.doubted?.target ? table.held : peg;
    if (source !== table.held) act(() => table.lift(source));
    if (table.held === null) return null;

    const disk = diskElement(topDisk(table.game.position, source));
    disk.getAnimations().forEach((animation) => animation.finish());
    disk.dataset.dragged = "now";
    const { x, y, width, height } = disk.getBoundingClientRect();

    function end(target) {
      disk.dataset.dragged = "just";
      markPeg(-1);
      act(() => (target < 0 ? table.putBack() : table.lay(target)));
    }

    return {
      move(event) {
        const aboveFinger = event.pointerType === "touch" ? 1.5 * height : height / 2;
        disk.style.translate = `${event.clientX - x - width / 2}px ${event.clientY - y - aboveFinger}px`;
        markPeg(pegAt(event));
      },
      drop: (event) => end(pegAt(event)),
      cancel: () => end(-1),
    };
  });
}
