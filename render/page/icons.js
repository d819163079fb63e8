// Line icons on a grid of 24.
import { svg } from "page/dom.js";

const PATHS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  step: "M9 5l7 7-7 7",
  back: "M15 5l-7 7 7 7",
  skip: "M5 5l7 7-7 7M13 5l7 7-7 7",
  end: "M7 5l7 7-7 7M18 5v14",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-4",
  restart: "M4 4v5h5M4.6 9A8 8 0 114 13",
  turn: "M20 4v5h-5M19.4 9A8 8 0 1020 13",
  flip: "M12 3v3m0 4v4m0 4v3M8 7l-5 5 5 5zM16 7l5 5-5 5z",
  tray: "M12 3v11m-4-4l4 4 4-4M4 15v5h16v-5",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0112 0c0 4.5-3 5.5-3 8.5z",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  zoom: "M17 10.5a6.5 6.5 0 11-13 0 6.5 6.5 0 0113 0M15.5 15.5L21 21M8 10.5h5M10.5 8v5",
  flag: "M6 21V4M6 4h13l-3.5 4.5L19 13H6",
  help: "M21.5 12a9.5 9.5 0 11-19 0 9.5 9.5 0 0119 0M9.3 9.5A2.7 2.7 0 1112 12.2v1.3M12 17v.01",
  close: "M6 6l12 12M18 6L6 18",
};

export const addIcons = (more) => Object.assign(PATHS, more);

export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
