// Where the points and lines are drawn. It holds no rules: the server lists the legal hops.
/** @import { Hop, Side, Turn } from "./wire.js" */

// The wings are deeper than on a chalk board, to give a thumb room. Every line stays straight.
const ROW_Y = [-350, -275, -200, -100, 0, 100, 200, 275, 350];
const COLUMN_GAP = [192, 96, 128, 128, 128, 128, 128, 96, 192];

/** The ends of every straight line. */
export const LINES = [
  [1, 3],
  [6, 8],
  [10, 14],
  [15, 19],
  [20, 24],
  [25, 29],
  [30, 34],
  [36, 38],
  [41, 43],
  [10, 30],
  [11, 31],
  [2, 42],
  [13, 33],
  [14, 34],
  [10, 34],
  [14, 30],
  [1, 24],
  [3, 20],
  [41, 24],
  [43, 20],
];

export const CELLS = 45;
export const POINTS = [...Array(CELLS).keys()].filter(
  (p) => ![0, 4, 5, 9, 35, 39, 40, 44].includes(p),
);

const rowOf = (/** @type {number} */ point) => Math.floor(point / 5);

/** @type {(side: Side) => Side} */
export const opponentOf = (side) => (side === "red" ? "blue" : "red");

/** @param {number} point */
export const pointName = (point) => "abcde"[point % 5] + (rowOf(point) + 1);

/** @type {(board: string, point: number) => Side | null} */
export const sideAt = (board, point) =>
  board[point] === "r" ? "red" : board[point] === "b" ? "blue" : null;

/** @type {(point: number, bottom?: Side) => {x: number, y: number}} */
export function placeOf(point, bottom = "blue") {
  const seen = bottom === "red" ? CELLS - 1 - point : point;
  return { x: ((seen % 5) - 2) * COLUMN_GAP[rowOf(seen)], y: ROW_Y[rowOf(seen)] };
}

/** @type {(turn: Pick<Turn, "path" | "captured">) => Hop[]} */
export const hopsOf = ({ path, captured }) =>
  path.slice(1).map((to, i) => (captured.length ? [path[i], to, captured[i]] : [path[i], to]));

/** @type {(board: string, hop: Readonly<Hop>) => string} */
export function afterHop(board, [from, to, over]) {
  const cells = [...board];
  cells[to] = cells[from];
  cells[from] = ".";
  if (over !== undefined) cells[over] = ".";
  return cells.join("");
}
