// The library's board, and how a finger or a key finds a point on it.
/** @import { Side } from "../types" */
import { placeOf, POINTS } from "../../../protocol/js/board.js";

export * from "../../../protocol/js/board.js";

/** @typedef {{x: number, y: number}} Place */

/**
 * The point with the lowest finite cost, given each point's offset from `origin`.
 * @param {Place} origin
 * @param {Side} bottom
 * @param {(dx: number, dy: number) => number} cost
 */
export function cheapestPoint(origin, bottom, cost) {
  let best = null;
  let least = Infinity;
  for (const point of POINTS) {
    const { x, y } = placeOf(point, bottom);
    const price = cost(x - origin.x, y - origin.y);
    if (price < least) [best, least] = [point, price];
  }
  return best;
}

/** @type {(board: string, side: Side) => number} */
export const beadsOf = (board, side) => board.split(side[0]).length - 1;
