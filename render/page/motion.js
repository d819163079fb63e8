// Animation, for those who have not asked for less of it.
import { html } from "page/dom.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const CONFETTI = ["#f0a01e", "#56b4e9", "#18a383", "#eba6c8", "#9b87d1"];

export function animate(element, keyframes, duration = 220) {
  return element.animate(keyframes, {
    duration: reduced.matches ? 0 : duration,
    easing: "ease-out",
  });
}

export function celebrate() {
  if (reduced.matches) return;
  for (let piece = 0; piece < 60; piece++) {
    const confetti = document.body.appendChild(html("i", { class: "confetti" }));
    confetti.style.background = CONFETTI[piece % CONFETTI.length];
    const [across, spin] = [100 * Math.random() - 50, 4 * Math.random() - 2];
    const flight = [
      { translate: "0 0", rotate: "0turn" },
      { translate: `${0.7 * across}vw ${-45 * Math.random()}vh`, opacity: 1, easing: "ease-in" },
      { translate: `${across}vw 50vh`, rotate: `${spin}turn`, opacity: 0 },
    ];
    animate(confetti, flight, 1600 + 900 * Math.random()).onfinish = () => confetti.remove();
  }
}
