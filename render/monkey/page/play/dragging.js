// Carrying a card by mouse or finger.
import { cardPicture } from "monkey/page/pictures.js";
import { onDrag } from "page/input.js";

const SWIPE = 250; // Milliseconds. A finger that lets go sooner meant to scroll.

/** `cardAt(place)` gives a place's card, and `drop(card, element)` is told what it was let go over. */
export function allowDragging(area, game, table, cardAt, drop) {
  onDrag(area, (down) => {
    const place = down.target.closest(".place");
    const card = cardAt(place);
    if (!game.canMove(card)) return null;

    const angle = game.puzzle.cells[place.dataset.cell]?.angle ?? table.looseAngle;
    const ghost = document.body.appendChild(
      cardPicture(game.puzzle, card, game.layout.ways[card], angle),
    );
    ghost.classList.add("ghost");
    ghost.style.width = `${table.cells[0].offsetWidth}px`;
    place.classList.add("lifted");
    const cancel = () => {
      ghost.remove();
      place.classList.remove("lifted");
    };
    return {
      cancel,
      move({ clientX, clientY }) {
        Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
      },
      drop({ clientX, clientY, pointerType, timeStamp }) {
        cancel();
        const isSwipe = pointerType === "touch" && timeStamp - down.timeStamp < SWIPE;
        const target = document.elementFromPoint(clientX, clientY);
        if (target && !isSwipe) drop(card, target);
      },
    };
  });
}
