// Reads a whole game from the server's pages.
/** @import { Replies, Side, Turn } from "../types" */
/** @import { Session } from "./session.js" */
import { fittingPages } from "../../../protocol/js/pages.js";
import { afterHop, hopsOf, opponentOf } from "../board/geometry.js";

/** @typedef {{board: string, turn: Side, quiet: number, last: Turn | null}} Position */

/** @type {<T extends "history" | "record">(session: Session, type: T, game: string) => Promise<Replies[T][]>} */
export const allPages = (session, type, game) => fittingPages(session, type, { game });

/**
 * The game's start, and then the position after each turn.
 * @type {(session: Session, game: string) => Promise<Position[]>}
 */
export async function positionsOf(session, game) {
  const pages = await allPages(session, "history", game);
  const [board, side, quiet] = pages[0].start.split(" ");
  /** @type {Position[]} */
  const positions = [
    { board, turn: side === "b" ? "blue" : "red", quiet: Number(quiet), last: null },
  ];
  for (const last of pages.flatMap((page) => page.turns)) {
    const before = positions[positions.length - 1];
    positions.push({
      board: hopsOf(last).reduce(afterHop, before.board),
      turn: opponentOf(last.side),
      quiet: last.captured.length ? 0 : before.quiet + 1,
      last,
    });
  }
  return positions;
}
