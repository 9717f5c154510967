// Puts the server's values into words.
/** @import { Failure, Side, State, Summary, Terms, TimeControl, Turn } from "../types" */
import { BEADS_PER_SIDE, STANDARD_RULES } from "../../../protocol/js/facts.js";
import { opponentOf, pointName } from "../board/geometry.js";
import { language, locale, numberText, t, tIfKnown } from "./language.js";
import { idMark, nameOf } from "./names.js";

const MINUTE_MS = 60000;
const DAY_MS = 86400000;

/** What `welcome.defaults.rules` is a difference from. */
export { STANDARD_RULES };

/** @param {string} level */
export const levelName = (level) => tIfKnown(`level_${level}`) ?? level;

/** @param {string} level */
export const guruName = (level) => t("guru_at", { level: levelName(level) });

/** @param {number} rating Written as a year is, without a separator. */
export const ratingText = (rating) => rating.toLocaleString(locale(), { useGrouping: false });

/** @param {import("../types").Rated} who Empty if they have none. */
export const ratingOf = ({ rating, provisional }) =>
  typeof rating === "number" ? ratingText(rating) + (provisional ? "?" : "") : "";

/** @param {number} n */
export const signed = (n) => (n < 0 ? "−" : n ? "+" : "") + numberText(Math.abs(n));

/** @param {Terms} game A rated game is strict too. */
export const kindText = ({ rated, strict }) => (rated ? t("rated") : strict && t("strict"));

/** @type {(game: Summary, side: Side) => import("./names.js").Someone | undefined} */
function personAt({ players, kept_for }, side) {
  const seat = players[side];
  if (!seat) return kept_for;
  const playsAlone = seat.id && seat.id === players[opponentOf(side)]?.id;
  return seat.guru || playsAlone ? undefined : seat;
}

/** @type {(game: Summary, side: Side) => string} The id, if the seat's name needs it. */
export function seatMark(game, side) {
  const [other, person] = [personAt(game, opponentOf(side)), personAt(game, side)];
  if (other) idMark(other);
  return person ? idMark(person) : "";
}

/** @type {(game: Summary, side: Side, mark?: string) => string} */
export function seatName(game, side, mark = seatMark(game, side)) {
  const [seat, person] = [game.players[side], personAt(game, side)];
  if (person) return nameOf(person, mark);
  if (!seat) return t("free_seat");
  return seat.guru ? guruName(seat.guru) : t(side);
}

/** @param {State} state */
export const ownSide = ({ you }) => (you === "blue" ? "blue" : "red");

/** @param {State} state */
export const opponentName = (state) => seatName(state, opponentOf(ownSide(state)));

/** @type {(game: Summary, you?: State["you"]) => string} */
export function outcomeText(game, you) {
  if (!game.result) return t("unfinished");
  const { winner, reason } = game.result;
  if (game.declined && game.kept_for) return t("declined_by", { name: nameOf(game.kept_for) });
  if (!winner) return t(reason === "aborted" ? "no_result" : "drawn");
  return winner === you ? t("you_win") : t("wins", { name: seatName(game, winner) });
}

/** @param {Summary} game What goes with its result wherever that is shown, if anything. */
export function rulingText(game) {
  const { result, ruling, own_ruling } = game;
  if (!result || !ruling) return "";
  if (own_ruling) return t("ruling_own");
  if (ruling === "no_show" && !result.winner) return t("ruling_nobody_came");
  const name = result.winner ? seatName(game, opponentOf(result.winner)) : undefined;
  return tIfKnown(`ruling_${ruling}`, { name }) ?? "";
}

/** @param {Summary & {lapsed?: boolean}} game */
export function reasonText(game) {
  if (!game.result) return "";
  const { winner, reason } = game.result;
  if (game.declined) return t("challenge_over");
  if (rulingText(game)) return rulingText(game);
  if (game.lapsed) return t(game.kept_for ? "challenge_over" : "table_lapsed");
  const n = reason === "capture_target" ? game.rules.capture_target : game.rules.draw_turns;
  const name = winner ? seatName(game, opponentOf(winner)) : "";
  return tIfKnown(`reason_${reason}`, { name, n }) ?? "";
}

/** @type {(name: string, turn: Turn) => string} */
export function turnText(name, { path, captured }) {
  const [from, ...landings] = path.map(pointName);
  const values = { name, from, to: landings.join(", "), taken: captured.map(pointName).join(", ") };
  return t(captured.length ? "said_capture" : "said_step", values);
}

/** @type {(path: number[], captures: boolean) => string} Such as c4-c5, or c6xc4xe4. */
export const notation = (path, captures) => path.map(pointName).join(captures ? "x" : "-");

/** @param {TimeControl | null} clock */
export function clockText(clock) {
  if (!clock) return t("no_clock");
  const values = { min: clock.base_ms / MINUTE_MS, s: (clock.increment_ms ?? 0) / 1000 };
  return t(values.s ? "clock_plus" : "clock_plain", values);
}

/** @param {(string | false | null | undefined)[]} notes */
export const joined = (...notes) => notes.filter(Boolean).join(" · ");

/** @param {{round: number, round_of?: number}} place A knockout's round is named by its places. */
export const stageName = ({ round, round_of: n }) =>
  n ? (tIfKnown(`round_of_${n}`) ?? t("round_of_n", { n })) : t("round_n", { round });

/** @param {{round: number, board: number, round_of?: number, tie_break?: boolean}} place */
export function boardName(place) {
  const { board, round_of, tie_break } = place;
  const name =
    round_of === 2 ? stageName(place) : t("round_board", { round: stageName(place), board });
  return tie_break ? t("tie_break_at", { board: name }) : name;
}

/** @param {Terms & {players?: Summary["players"]}} game How it departs from the usual game, but for its clock. */
export function oddities(game) {
  const { rules, start, no_show_ms, turn_ms, players } = game;
  const nodes = players?.red?.nodes ?? players?.blue?.nodes;
  return joined(
    kindText(game),
    !!no_show_ms && t("no_show_limit", { time: durationText(no_show_ms) }),
    !!turn_ms && t("turn_within", { time: durationText(turn_ms) }),
    !!nodes && t("guru_nodes", { n: nodes }),
    start && t("set_position"),
    rules.forced_capture && t("forced_capture"),
    rules.forced_chain && t("forced_chain"),
    rules.capture_target < BEADS_PER_SIDE && t("first_to", { n: rules.capture_target }),
    rules.draw_turns !== STANDARD_RULES.draw_turns && t("quiet_limit", { n: rules.draw_turns }),
    rules.stall === "count" && t("stall_count"),
  );
}

/**
 * The options that a player must know before sitting down.
 * @param {Terms & {ply?: number, turn?: Side}} game
 */
export function rulesText(game) {
  const { rules, clock, start, ply, turn } = game;
  const usual = rules.first === "toss" ? "toss" : (turn ?? rules.first);
  const first = start ? (start.split(" ")[1] === "b" ? "blue" : "red") : usual;
  return joined(clockText(clock), oddities(game), !ply && t(`first_${first}`));
}

/** @param {number} ms */
export function countdown(ms) {
  const s = Math.max(0, Math.ceil(ms / 1000));
  const two = (/** @type {number} */ n) =>
    numberText(Math.floor(n) % 60).padStart(2, numberText(0));
  const head =
    s < 3600
      ? numberText(Math.floor(s / 60))
      : `${numberText(Math.floor(s / 3600))}:${two(s / 60)}`;
  return `${head}:${two(s)}`;
}

/** @param {number} ms */
export const durationText = (ms) =>
  ms < 2 * MINUTE_MS || ms % MINUTE_MS
    ? t("seconds", { n: ms / 1000 })
    : t("minutes", { n: ms / MINUTE_MS });

/** @param {number} created A listing's. Says no more than the record holds. */
export function dateText(created) {
  if (!created) return t("undated");
  /** @type {Intl.DateTimeFormatOptions} */
  const day = { year: "numeric", month: "short", day: "numeric" };
  if (created % DAY_MS === 0)
    return new Date(created).toLocaleDateString(locale(), { ...day, timeZone: "UTC" });
  // In Hindi and Bengali, browsers write AM and PM in English.
  const hourCycle = language() === "en" ? undefined : "h23";
  const time = /** @type {const} */ ({ hour: "numeric", minute: "2-digit", hourCycle });
  return new Date(created).toLocaleString(locale(), { ...day, ...time });
}

/** @param {Failure} failure How much of its `retry_ms` is left. */
const waitLeft = ({ retry_ms = 0, received = Date.now() }) =>
  Math.max(0, received + retry_ms - Date.now());

/** @param {Failure} failure Worded by its cause, or else its code. The server's English is unused. */
export function failureText(failure) {
  const { code, cause, limit, tries_left, retry_ms } = failure;
  if (code === "locked" && !waitLeft(failure)) return t("lock_over");
  const time = retry_ms === undefined ? undefined : countdown(waitLeft(failure));
  const values = { n: limit ?? tries_left, time };
  return tIfKnown(`cause_${cause}`, values) ?? tIfKnown(`error_${code}`, values) ?? t("refused");
}
