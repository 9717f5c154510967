// Replays turns that the server has already judged, for animations and replays.
/** @import { Hop, Turn } from "../types" */

/** @type {(turn: Turn) => Hop[]} */
export const hopsOf = ({ path, captured }) =>
  path.slice(1).map((to, i) => [path[i], to, captured[i]]);

/** @type {(board: string, hop: Hop) => string} */
export function afterHop(board, [from, to, over]) {
  const cells = [...board];
  cells[to] = cells[from];
  cells[from] = ".";
  if (over !== undefined) cells[over] = ".";
  return cells.join("");
}

/**
 * The hops at the end of `turn` that lead from one board to the other. There are none after a
 * takeback or a gap in the connection.
 * @type {(before: string, after: string, turn: Turn | null) => Hop[]}
 */
export function hopsBetween(before, after, turn) {
  const hops = turn && before !== after ? hopsOf(turn) : [];
  while (hops.length && hops.reduce(afterHop, before) !== after) hops.shift();
  return hops;
}
