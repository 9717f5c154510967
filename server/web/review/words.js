// Puts a review into words.
/** @import { State, Turn, Verdict } from "../types" */
import { opponentOf } from "../board/geometry.js";
import { t, tIfKnown } from "../text/language.js";
import { notation, seatName } from "../text/phrases.js";
import { BEAD, isProven } from "./scores.js";

/** @type {(state: State, turn: Turn, verdict?: Verdict) => string} And what it cost, if anything. */
export function playedText(state, { side, path, captured }, verdict) {
  const values = { name: seatName(state, side), turn: notation(path, captured.length > 0) };
  if (!verdict?.mistake) return t("played", values);
  const cost = tIfKnown(`mistake_${verdict.mistake}`, { ...values, n: verdict.beads });
  return cost ?? t("mistake_other", values);
}

/** A step goes to the next row or column, and a jump to the one beyond. */
const isJump = (/** @type {number[]} */ [from, to]) =>
  Math.abs((from % 5) - (to % 5)) > 1 || Math.abs(Math.floor(from / 5) - Math.floor(to / 5)) > 1;

/** @param {Verdict} [verdict] */
export const betterText = (verdict) =>
  verdict?.better ? t("better", { turn: notation(verdict.better, isJump(verdict.better)) }) : "";

/** @type {(verdict?: Verdict) => string} How the game stands after the turn. */
export function standingText(verdict) {
  if (!verdict) return "";
  const { side, score } = verdict;
  const name = t(score > 0 ? side : opponentOf(side));
  if (isProven(score)) return t("standing_won", { name });
  const n = Math.round(Math.abs(score) / BEAD);
  return n ? t("standing_ahead", { name, n }) : t("standing_level");
}
