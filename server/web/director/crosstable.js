// Whom each entrant met in each round, and how it went.
/** @import { Pairing } from "../types" */

/**
 * One game, as one of its players had it.
 * @typedef {object} Meeting
 * @property {number | null} opponent Their line in the standings, from 1. Null for a bye.
 * @property {import("../types").Side} side
 * @property {number | null} points
 * @property {Pairing} game
 */

/** @type {(result: import("./printing.js").Result) => Meeting[][][]} By line, then by round. */
export function crosstable({ event, standings, pairings }) {
  const lines = new Map(standings.map(({ id }, i) => [id, i]));
  /** @type {Meeting[][][]} */
  const table = standings.map(() => Array.from({ length: event.round }, () => []));
  for (const game of pairings) {
    const seats = [game.red, game.blue].map((id) => lines.get(id ?? ""));
    seats.forEach((line, i) => {
      const other = seats[1 - i];
      if (line === undefined) return;
      table[line][game.round - 1].push({
        opponent: other === undefined ? null : other + 1,
        side: i ? "blue" : "red",
        points: game.score?.[i] ?? null,
        game,
      });
    });
  }
  return table;
}
