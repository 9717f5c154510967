// Puts events, their entrants and their scores into words.
/** @import { Entry, Fixture, Format, Named, Standing, Tournament } from "../types" */
/** @import { Match } from "./boards.js" */
import { GURU_PREFIX } from "../../../protocol/js/facts.js";
import { nameLabel } from "../screens/row.js";
import { numberText, t, tIfKnown } from "../text/language.js";
import { bareName, idMark, nameOf } from "../text/names.js";
import { clockText, dateText, joined, levelName, oddities, signed } from "../text/phrases.js";
import { atStage } from "./boards.js";

const FRACTIONS = ["", "¼", "½", "¾"];
const MOST_BOARDS_NAMED = 5;

/** @typedef {"buchholz" | "sonneborn_berger" | "beads"} TieBreak */

/** @param {Tournament} event In the order in which they count, if this page has words for them. */
export const tieBreaksOf = ({ tie_breaks = [] }) =>
  /** @type {TieBreak[]} */ (tie_breaks.filter((word) => tIfKnown(`tie_${word}`)));

/** @param {number} points */
export function pointsText(points) {
  const fraction = FRACTIONS[(points * 4) % 4];
  return (points >= 1 || !fraction ? numberText(Math.floor(points)) : "") + fraction;
}

/** @param {number[]} score */
export const scoreText = (score) => score.map(pointsText).join("–");

/** @type {(standing: Standing, which: TieBreak) => string} */
export const tieBreakText = (standing, which) =>
  which === "beads" ? signed(standing.beads) : pointsText(standing[which]);

/** @param {string} id */
const guruName = (id) =>
  id.startsWith(GURU_PREFIX) && t("guru_at", { level: levelName(id.split(/[:,]/)[1]) });

/** @param {Named} entrant For a sentence. */
export const entrantName = (entrant) => guruName(entrant.id) || nameOf(entrant);

/** @type {(entrant: Named, mark?: (entrant: Named) => string) => HTMLElement} */
export function entrantLabel(entrant, mark = idMark) {
  const guru = guruName(entrant.id);
  return guru ? nameLabel(guru, "", { guru }) : nameLabel(bareName(entrant), mark(entrant));
}

/** @type {(entrants: Map<string, Named>, id: string) => Named} One who is not read yet has no name. */
export const entrantOf = (entrants, id) => entrants.get(id) ?? { id, name: `#${id}` };

/** @param {Format} format */
export const formatText = (format) => t(format === "round-robin" ? "round_robin" : format);

/** @param {Tournament} event */
export function tiesText(event) {
  const list = tieBreaksOf(event)
    .map((word) => t(`tie_${word}`))
    .join(t("tie_then"));
  return event.format === "knockout" ? t("ties_knockout") : t("ties_order", { list });
}

/** @param {Tournament} event */
export const dayText = ({ date }) => dateText(Date.parse(date));

/** @param {Tournament} event */
export const termsText = (event) =>
  joined(
    formatText(event.format),
    clockText(event.clock),
    event.games > 1 && t("games_each", { n: event.games }),
    oddities({ ...event, no_show_ms: undefined }),
  );

/** @param {Tournament} event */
export function progressText({ status, round, rounds, entrants, paused }) {
  if (status === "finished") return t("event_over");
  return joined(
    status === "open" && t("event_open"),
    status === "open" && t("n_entered", { n: entrants }),
    round > 0 && (rounds ? t("round_of", { round, rounds }) : t("round_n", { round })),
    paused && t("paused_tag"),
  );
}

/** @param {Standing[]} standings The first of a finished event's. */
export function winnerText(standings) {
  const first = standings.filter(({ rank }) => rank === 1);
  return first.length === 1 ? t("wins", { name: entrantName(first[0]) }) : t("first_shared");
}

/** @param {Fixture} fixture */
export const fixtureText = ({ round, board, side, opponent }) =>
  t(`fixture_${side}`, { round, board, name: entrantName(opponent) });

/** @type {(entry: Entry, fixture: Fixture) => string} Why a ready player's game has not begun. */
export function readyText({ paused }, { opponent, opponent_ready }) {
  if (paused) return t("event_paused");
  return opponent_ready ? t("free_board") : t("waiting_for", { name: entrantName(opponent) });
}

/** @type {(match: Match, event: Tournament, entrants: Map<string, Named>) => string} */
function waitText({ now }, event, entrants) {
  const { ready = [], red, blue } = now;
  if (event.status === "finished") return t("not_played");
  if (ready.length === 2) return t(event.paused ? "paused_tag" : "free_board");
  if (!ready.length) return t("nobody_ready");
  const late = ready[0] === "red" && blue ? blue : red;
  return t("waiting_for", { name: entrantName(entrantOf(entrants, late)) });
}

/** @type {(match: Match, event: Tournament, entrants: Map<string, Named>) => string} */
export function matchText(match, event, entrants) {
  const { stage, games, now, ownRuling } = match;
  const unplayed = games.find((game) => game.unplayed)?.unplayed;
  if (stage === "bye") return t("bye");
  if (stage === "over") return ownRuling ? t("ruling_own") : t(unplayed ?? "over");
  return joined(
    games.length > 1 && t("game_of", { n: now.number, of: games.length }),
    stage === "waiting" ? waitText(match, event, entrants) : t(`board_${stage}`),
    ownRuling && t("ruling_own"),
  );
}

/** @param {Match[]} matches Says what their round is waiting for, a line for each thing. */
export function awaitedLines(matches) {
  const lines = /** @type {const} */ (["waiting", "paused", "playing"]).flatMap((stage) => {
    const numbers = atStage(matches, stage).map(({ now }) => numberText(now.board));
    const n = numbers.length;
    const boards =
      n > MOST_BOARDS_NAMED
        ? t("n_boards", { n })
        : t("these_boards", { n, list: numbers.join(", ") });
    return n ? [`${t(`board_${stage}`)}: ${boards}`] : [];
  });
  return lines.length ? lines : [t("round_over")];
}
