// Puts the server's values into words.
/** @import { Failure, Side, State, Summary, TimeControl, Turn } from "../messages" */
import { opponentOf, pointName } from "../board/geometry.js";
import { t, tOr } from "./language.js";

/** Keeps a right-to-left name from reordering the sentence round it. */
const isolated = (/** @type {string} */ name) => `\u2068${name}\u2069`;

/** @param {string} level */
export const levelName = (level) => tOr(`level_${level}`, level);

/** @type {(game: Summary, side: Side) => string} */
export function seatName({ players }, side) {
  const seat = players[side];
  if (!seat) return t("free_seat");
  if (seat.guru) return t("guru_at", { level: levelName(seat.guru) });
  return seat.id && seat.id === players[opponentOf(side)]?.id ? t(side) : isolated(seat.name);
}

/** @param {Summary} game */
export const pairing = (game) =>
  t("versus", { red: seatName(game, "red"), blue: seatName(game, "blue") });

/** @type {(game: Summary, you?: State["you"]) => string} */
export function outcomeText(game, you) {
  if (!game.result) return t("unfinished");
  const { winner, reason } = game.result;
  if (!winner) return t(reason === "aborted" ? "no_result" : "drawn");
  return winner === you ? t("you_win") : t("wins", { name: seatName(game, winner) });
}

/** @param {Summary} game */
export function reasonText(game) {
  if (!game.result) return "";
  const { winner, reason } = game.result;
  const n = reason === "capture_target" ? game.rules.capture_target : game.rules.draw_turns;
  const name = winner ? seatName(game, opponentOf(winner)) : "";
  return tOr(`reason_${reason}`, reason, { name, n });
}

/** @type {(name: string, turn: Turn) => string} */
export function turnText(name, { path, captured }) {
  const [from, ...landings] = path.map(pointName);
  const values = { name, from, to: landings.join(", "), taken: captured.map(pointName).join(", ") };
  return t(captured.length ? "said_capture" : "said_step", values);
}

/** @param {TimeControl | null} clock */
export function clockText(clock) {
  if (!clock) return t("no_clock");
  const values = { min: clock.base_ms / 60000, s: (clock.increment_ms ?? 0) / 1000 };
  return t(values.s ? "clock_plus" : "clock_plain", values);
}

/**
 * The options that a player must know before sitting down.
 * @param {Summary} game
 */
export function rulesText({ rules, clock }) {
  const notes = [
    clockText(clock),
    rules.forced_capture && t("forced_capture"),
    rules.forced_chain && t("forced_chain"),
    rules.capture_target < 16 && t("first_to", { n: rules.capture_target }),
    rules.stall === "count" && t("stall_count"),
  ];
  return notes.filter(Boolean).join(" · ");
}

/** @param {number} ms */
export function countdown(ms) {
  const s = Math.max(0, Math.ceil(ms / 1000));
  const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");
  const head = s < 3600 ? Math.floor(s / 60) : `${Math.floor(s / 3600)}:${two(s / 60)}`;
  return `${head}:${two(s)}`;
}

/** @param {Failure} failure */
export const failureText = ({ code, message, tries_left = 0, retry_ms = 0 }) =>
  tOr(`error_${code}`, t("refused", { message }), {
    n: tries_left,
    min: Math.ceil(retry_ms / 60000),
  });
