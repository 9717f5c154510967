// Finds what to animate between two boards.
/** @import { Hop, Turn } from "../types" */
import { afterHop, hopsOf } from "./geometry.js";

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
