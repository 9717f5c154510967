// Whom each entrant met in each round, and how it went.
/** @import { Side } from "../types" */
/** @import { Match } from "../events/boards.js" */
import { boardsOf } from "../events/boards.js";

/**
 * One entrant's board in one round.
 * @typedef {object} Encounter
 * @property {number | undefined} opponent Their index in the standings. None for a bye.
 * @property {Side} side In the first game.
 * @property {Match} match
 */

/** @type {(match: Match, id: string) => number | undefined} None before the first result. */
export const pointsOf = ({ now, score }, id) => score?.[now.red === id ? 0 : 1];

/** @type {(result: import("./printing.js").Result) => (Encounter | undefined)[][]} By standing, then by round. */
export function crosstable({ standings, pairings }) {
  const rows = new Map(standings.map(({ id }, i) => [id, i]));
  /** @type {Encounter[][]} */
  const table = standings.map(() => []);
  for (const match of boardsOf(pairings)) {
    const { round, red, blue } = match.games[0];
    const seats = [red, blue].map((id) => rows.get(id ?? ""));
    seats.forEach((row, i) => {
      if (row !== undefined)
        table[row][round - 1] = { opponent: seats[1 - i], side: i ? "blue" : "red", match };
    });
  }
  return table;
}
