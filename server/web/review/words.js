// Puts a review into words.
/** @import { Side, State, Turn, Verdict } from "../types" */
import { beadsOf, opponentOf } from "../board/geometry.js";
import { t, tIfKnown } from "../text/language.js";
import { notation, seatName } from "../text/phrases.js";

/** The least outlook that each is said of. */
const STANDINGS = /** @type {const} */ ([
  [100, "won"],
  [70, "winning"],
  [20, "better"],
]);

/** @param {Pick<Turn, "path" | "captured">} turn */
export const turnNotation = ({ path, captured }) => notation(path, captured.length > 0);

/** @type {(state: State, turn: Turn, verdict?: Verdict) => string} And what it cost, if anything. */
export function playedText(state, turn, verdict) {
  const values = { name: seatName(state, turn.side), turn: turnNotation(turn) };
  if (!verdict?.mistake) return t("played", values);
  if (verdict.mistake === "lost_beads" && !verdict.beads) return t("mistake_risked", values);
  const cost = tIfKnown(`mistake_${verdict.mistake}`, { ...values, n: verdict.beads });
  return cost ?? t("mistake_other", values);
}

/** @type {(verdict: Verdict | undefined, hasDecided: boolean) => string | undefined} */
export const gradeText = (verdict, hasDecided) =>
  verdict?.grade && t(hasDecided ? "decided" : `grade_${verdict.grade}`);

/** @param {Verdict} [verdict] */
export function betterText(verdict) {
  const { better: path, better_captured: captured = [] } = verdict ?? {};
  return path ? t("better", { turn: turnNotation({ path, captured }) }) : "";
}

/** @type {(board: string, side: Side) => string} With those of `side` first, unless they are equal. */
export function beadsText(board, side) {
  const [own, other] = [beadsOf(board, side), beadsOf(board, opponentOf(side))];
  return own === other ? "" : t("true_beads", { own, other });
}

/** @type {(verdict: Verdict | undefined, board: string) => string} How the game stands after the turn. */
export function standingText(verdict, board) {
  if (!verdict) return "";
  const { side, outlook = 0 } = verdict;
  const ahead = outlook > 0 ? side : opponentOf(side);
  const word = STANDINGS.find(([least]) => Math.abs(outlook) >= least)?.[1];
  if (!word) return t("standing_level");
  if (verdict.sealed) return t("standing_sealed", { name: t(opponentOf(ahead)) });
  const standing = t(`standing_${word}`, { name: t(ahead) });
  const beads = word !== "won" && beadsText(board, ahead);
  return beads ? `${standing}, ${beads}` : standing;
}
