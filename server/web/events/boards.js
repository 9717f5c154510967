// A round's games, gathered by board.
/** @import { Pairing, Standing } from "../types" */

/**
 * The games of two entrants in one round, or a bye.
 * @typedef {object} Match
 * @property {string} key
 * @property {Pairing[]} games
 * @property {Pairing} now The first without a score, or else the first of all. It gives the sides.
 * @property {Pairing} last In a knockout, it says who went through.
 * @property {"bye" | "waiting" | "playing" | "paused" | "over"} stage
 * @property {[red: number, blue: number] | null} score In all, once any game has one.
 * @property {boolean} ownRuling
 */

/** @type {(games: Pairing[], id: string | null) => number} */
const pointsIn = (games, id) =>
  games.reduce((sum, { red, score }) => sum + (score?.[red === id ? 0 : 1] ?? 0), 0);

/** @type {(game: Pairing) => Match["stage"]} */
export function stageOf({ blue, score, game, paused }) {
  if (blue === null) return "bye";
  return score ? "over" : !game ? "waiting" : paused ? "paused" : "playing";
}

/** @type {(pairings: Pairing[]) => Match[]} */
export function boardsOf(pairings) {
  /** @type {Map<string, Pairing[]>} */
  const boards = new Map();
  for (const each of pairings) {
    const key = [each.round, each.board, ...[each.red, each.blue].sort()].join();
    boards.set(key, [...(boards.get(key) ?? []), each]);
  }
  return [...boards].map(([key, games]) => {
    const now = games.find(({ score }) => !score) ?? games[0];
    const isScored = games.some(({ score }) => score);
    return {
      key,
      games,
      now,
      last: games[games.length - 1],
      stage: stageOf(now),
      score: isScored ? [pointsIn(games, now.red), pointsIn(games, now.blue)] : null,
      ownRuling: games.some(({ own_ruling }) => own_ruling),
    };
  });
}

/** @type {(matches: Match[], ...stages: Match["stage"][]) => Match[]} */
export const atStage = (matches, ...stages) =>
  matches.filter(({ stage }) => stages.includes(stage));

/** @type {(standings: Standing[], games: Pairing[]) => Standing[]} In the event, and at none of these. */
export function restingBeside(standings, games) {
  const paired = new Set(games.flatMap(({ red, blue }) => [red, blue]));
  return standings.filter(({ id, left }) => !left && !paired.has(id));
}

/** @type {(first: number, last: number) => number[]} The numbers of these rounds, or boards. */
export const range = (first, last) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
