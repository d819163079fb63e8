// Carrying a card by mouse or finger.
import { cardPicture } from "monkey/page/pictures.js";
import { onDrag } from "page/input.js";

export function allowDragging(area, game, view) {
  const { puzzle } = game;
  const { table } = view;

  function letGo(card, target) {
    const { cell } = view.at(target);
    if (cell !== null) game.lay(card, cell);
    else if (table.tray.contains(target) && game.isLaid(card)) game.takeBack(card);
    table.placeOf(game.layout, card).focus({ preventScroll: true }); // So that keys act on it.
    // The card was carried there, and need not glide.
    for (const glide of table.placeOf(game.layout, card).getAnimations()) glide.finish();
  }

  onDrag(area, (down) => {
    const { cell, card } = view.at(down.target);
    if (!game.canMove(card)) return null;

    const place = table.placeOf(game.layout, card);
    const angle = puzzle.cells[cell]?.angle ?? table.looseAngle;
    const ghost = cardPicture(puzzle, card, game.layout.ways[card], angle);
    ghost.classList.add("ghost");
    ghost.style.width = `${table.cells[0].offsetWidth}px`;
    document.body.append(ghost);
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
      drop({ clientX, clientY }) {
        cancel();
        const target = document.elementFromPoint(clientX, clientY);
        if (target) letGo(card, target);
      },
    };
  });
}
