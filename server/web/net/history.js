// Reads a whole game from the server's pages.
/** @import { Side, Turn } from "../types" */
/** @import { Session } from "./session.js" */
import { opponentOf } from "../board/geometry.js";
import { afterHop, hopsOf } from "../board/hops.js";

/** @typedef {{board: string, turn: Side, quiet: number, last: Turn | null}} Position */

/**
 * @template {"history" | "record"} T
 * @param {Session} session
 * @param {T} type
 * @param {string} game
 */
export async function allPages(session, type, game) {
  const pages = [await session.request(type, { game })];
  for (let from; (from = pages[pages.length - 1].next) !== null;) {
    pages.push(await session.request(type, { game, from }));
  }
  return pages;
}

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
