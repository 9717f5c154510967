// What suits an evening with so many players, and how long it will take.
/** @import { Format, TimeControl } from "../types" */

const MINUTE_MS = 60000;
/** Each side's, in a game of about a hundred. */
const TURNS = 50;
/** To find one's opponent and sit down. */
const CHANGEOVER_MS = 3 * MINUTE_MS;
const EVENING_MINUTES = 120;
const MOST_FOR_ROUND_ROBIN = 6;

/** Slowest first. */
const CLOCKS = [
  [10, 5],
  [5, 3],
  [3, 2],
].map(([min, s]) => ({ base_ms: min * MINUTE_MS, increment_ms: s * 1000 }));

/** @typedef {{players: number, rounds: number, clock: TimeControl, games?: number, boards?: number}} Plan */

/** @type {(players: number) => Format} */
export const formatFor = (players) => (players <= MOST_FOR_ROUND_ROBIN ? "round-robin" : "swiss");

/** @param {Plan} plan A round lasts as long as its slowest board, which uses both its clocks up. */
export function minutesFor({ players, rounds, clock, games = 1, boards = players }) {
  const gameMs = 2 * (clock.base_ms + TURNS * (clock.increment_ms ?? 0));
  const sittings = Math.ceil(Math.floor(players / 2) / boards);
  const minutes = (rounds * sittings * (games * gameMs + CHANGEOVER_MS)) / MINUTE_MS;
  return Math.max(1, Math.round(minutes / 5)) * 5;
}

/** @param {Plan} plan */
export const fitsAnEvening = (plan) => minutesFor(plan) <= EVENING_MINUTES;

/** @param {Omit<Plan, "clock">} plan The slowest that fits an evening, or else the fastest. */
export const clockFor = (plan) =>
  CLOCKS.find((clock) => fitsAnEvening({ ...plan, clock })) ?? CLOCKS[CLOCKS.length - 1];
