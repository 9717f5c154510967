// The page's small pictures.
import { h, svg } from "./dom.js";

const STROKES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  more: "M4 7h16M4 12h16M4 17h16",
  undo: "M9 4L4 9l5 5M4 9h10a5 5 0 010 11h-3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  invite: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 15v5h-5",
  guru: "M12 18c-5-3-4-9 0-13 4 4 5 10 0 13zM12 18c-6 1-9-3-10-8 2 0 5 1 6 2M12 18c6 1 9-3 10-8-2 0-5 1-6 2",
  table: "M6 8a3 3 0 106 0 3 3 0 00-6 0M3 20a6 6 0 0112 0M16 5a3 3 0 010 6M18 15c2 1 3 3 3 5",
  phone: "M8 2h8a2 2 0 012 2v16a2 2 0 01-2 2H8a2 2 0 01-2-2V4a2 2 0 012-2zM11 18h2",
  card: "M3 6h18v12H3zM6 10h4v4H6zM13 10h5M13 14h3",
  list: "M4 6h1M4 12h1M4 18h1M9 6h11M9 12h11M9 18h11",
  learn: "M12 7C10 5 6 5 3 5v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
  rules: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  search: "M4 10a6 6 0 1012 0 6 6 0 00-12 0M15 15l5 5",
  refresh: "M20 4v5h-5M20 9a8.5 8.5 0 10.5 5",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  who: "M8 8a4 4 0 108 0 4 4 0 00-8 0M4 21a8 7 0 0116 0",
  bot: "M5 8h14v11H5zM12 8V4M9 13v1M15 13v1",
  organiser: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  announce: "M4 10v4h4l9 5V5l-9 5zM20 10v4",
  door: "M6 21V3h12v18M3 21h18M14 12v1",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  graph: "M3 18l6-7 4 4 8-9",
  screen: "M3 5h18v11H3zM8 20h8",
  box: "M3 9h18v9H3zM7 13v1M17 9V4",
  power: "M12 3v8M7 6a8 8 0 1010 0",
  past: "M3 12a9 9 0 1018 0 9 9 0 00-18 0M12 7v5l3 2",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: STROKES[name] }),
  );

/** @param {import("../types").Side} side */
export const beadIcon = (side) =>
  svg(
    "svg",
    { class: "bead-icon", viewBox: "-38 -36 76 76", "aria-hidden": "true" },
    svg("use", { href: `#bead-${side}` }),
  );

/** @param {number} size */
export function logo(size) {
  const src = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";
  return h("img", { src, alt: "", width: size, height: size });
}
