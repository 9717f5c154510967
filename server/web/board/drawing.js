// The board's wood and lines, and the marks that lie on it.
/** @import { Side } from "../types" */
/** @import { Place } from "./geometry.js" */
import { svg } from "../ui/dom.js";
import { LINES, placeOf, pointName, POINTS } from "./geometry.js";

const SLAB = { x: -312, y: -402, width: 624, height: 804, rx: 30 };
const ARROW_GAP = 36;

export const VIEW_BOX = "-314 -404 628 816";

/** @param {Place} place */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

/** The board is the same from either end. */
export function woodwork() {
  const places = (/** @type {number[]} */ points) => points.map((point) => placeOf(point, "blue"));
  const d = LINES.map(places)
    .map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`)
    .join("");
  const rosettes = [-244, 244].flatMap((x) =>
    [-282, 282].map((y) => svg("use", { href: "#rosette", x, y })),
  );
  return svg(
    "g",
    { "aria-hidden": "true" },
    svg("rect", { ...SLAB, y: SLAB.y + 9, class: "slab-edge" }),
    svg("rect", { ...SLAB, fill: "url(#wood)" }),
    svg("rect", { ...SLAB, fill: "url(#grain)", class: "slab-rim" }),
    ...rosettes,
    svg("path", { d, class: "groove-light" }),
    svg("path", { d, class: "groove" }),
    ...places(POINTS).map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 8, class: "pit" })),
  );
}

/** @param {Side} bottom The rows' numbers down the left edge, and the columns' letters at the foot. */
export function lettering(bottom) {
  /** @type {(point: number, part: number, edge: Partial<Place>) => SVGElement} */
  const label = (point, part, edge) => {
    const { x, y } = placeOf(point, bottom);
    return svg("text", { x, y: y + 8, ...edge }, pointName(point)[part]);
  };
  return [
    ...POINTS.filter((point) => point % 5 === 2).map((point) => label(point, 1, { x: -301 })),
    ...[20, 21, 22, 23, 24].map((point) => label(point, 0, { y: 399 })),
  ];
}

/** @type {(kind: string, place: Place, r: number) => SVGElement} */
export const ring = (kind, { x, y }, r) => svg("circle", { class: kind, cx: x, cy: y, r });

/** @type {(kind: string, place: Place, r: number) => SVGElement} */
export const cross = (kind, { x, y }, r) =>
  svg("path", {
    class: kind,
    d: `M${x - r} ${y - r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
  });

/**
 * An arrow through `places` whose head stops short of the bead on the last one.
 * @type {(kind: string, places: Place[]) => SVGElement}
 */
export function arrow(kind, places) {
  const [before, end] = places.slice(-2);
  const length = Math.hypot(end.x - before.x, end.y - before.y);
  const [ux, uy] = [(end.x - before.x) / length, (end.y - before.y) / length];
  const at = (/** @type {number} */ back, aside = 0) =>
    `${end.x - ux * back - uy * aside},${end.y - uy * back + ux * aside}`;
  const base = ARROW_GAP + 24;
  const shaft = [...places.slice(0, -1).map(({ x, y }) => `${x},${y}`), at(base)];
  return svg(
    "g",
    { class: `arrow ${kind}` },
    svg("polyline", { points: shaft.join(" ") }),
    svg("polygon", { points: `${at(ARROW_GAP)} ${at(base, 16)} ${at(base, -16)}` }),
  );
}
