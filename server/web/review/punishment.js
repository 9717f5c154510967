// Plays a marked turn on the board, and then the turns that punish it.
/** @import { Turn, Verdict } from "../types" */
import { afterHop, hopsOf, opponentOf } from "../board/geometry.js";

const BETWEEN_TURNS_MS = 700;

/**
 * @param {{board: string, last: Turn}} played The marked turn, and the board after it.
 * @param {Verdict} verdict
 * @param {(frame: {board: string, last: Turn}, line: Turn[]) => Promise<void>} show With the line so far.
 * @param {AbortSignal} signal
 */
export async function playOut(played, { line = [], line_captured = [] }, show, signal) {
  let { board, last } = played;
  /** @type {Turn[]} */
  const shown = [];
  await show(played, shown);
  for (const [i, path] of line.entries()) {
    await new Promise((done) => setTimeout(done, BETWEEN_TURNS_MS));
    if (signal.aborted) return;
    last = { side: opponentOf(last.side), path, captured: line_captured[i] };
    board = hopsOf(last).reduce(afterHop, board);
    shown.push(last);
    await show({ board, last }, shown);
  }
}
