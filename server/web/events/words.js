// Puts events, their entrants and their scores into words.
/** @import { Entry, Fixture, Format, Named, Pairing, Standing, Tournament } from "../types" */
/** @import { Match } from "./boards.js" */
import { GURU_PREFIX } from "../../../protocol/js/facts.js";
import { nameLabel } from "../screens/row.js";
import { numberText, t, tIfKnown } from "../text/language.js";
import { bareName, idMark, nameOf } from "../text/names.js";
import {
  boardName,
  clockText,
  dateText,
  joined,
  levelName,
  oddities,
  signed,
  stageName,
} from "../text/phrases.js";
import { atStage } from "./boards.js";

const FRACTIONS = ["", "¼", "½", "¾"];
const MOST_BOARDS_NAMED = 5;
const SIDES = /** @type {const} */ (["red", "blue"]);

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
  if (guru) return nameLabel(guru, "", { guru });
  const label = nameLabel(bareName(entrant), mark(entrant));
  label.dataset.entrant = entrant.id;
  return label;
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
  if (event.format !== "knockout") return t("ties_order", { list });
  return t(event.real_boards ? "ties_real_knockout" : "ties_knockout");
}

/** @param {Tournament} event */
export const dayText = ({ date }) => dateText(Date.parse(date));

/** @param {Tournament} event */
export const termsText = (event) =>
  joined(
    formatText(event.format),
    event.real_boards ? t("real_boards") : clockText(event.clock),
    event.games > 1 && t("games_each", { n: event.games }),
    oddities({ ...event, no_show_ms: undefined }),
  );

/** @type {(event: Tournament, round: number) => number | undefined} Of a knockout. */
export const placesIn = ({ round_of, round: latest }, round) =>
  round_of && round_of * 2 ** (latest - round);

/** @param {Tournament} event It may have been ended before that round. */
export const finalRound = (event) => Math.log2(placesIn(event, 1) ?? 2);

/** @type {(event: Tournament, round: number) => string} */
export const roundName = (event, round) => stageName({ round, round_of: placesIn(event, round) });

/** @type {(event: Tournament, game: Pairing) => string} */
export const boardNameIn = (event, { round, board }) =>
  boardName({ round, board, round_of: placesIn(event, round) });

/** @type {(match: Match, game: Pairing) => string} Empty if its board has no other. */
export function gameName({ games }, { number, tie_break }) {
  if (tie_break) return t("tie_break_game");
  const of = games.filter((game) => !game.tie_break).length;
  return games.length === 1 ? "" : of > 1 ? t("game_of", { n: number, of }) : t("first_game");
}

/** @param {Pairing} last Of a knockout's board: why it went as it did, unless by a plain win. */
export const whyText = ({ decided }) => tIfKnown(`decided_${decided}`) ?? "";

/** @param {Tournament} event */
export function progressText(event) {
  const { status, round, rounds, round_of, entrants, paused, deleted } = event;
  if (status === "finished") return t(deleted ? "event_deleted" : "event_over");
  return joined(
    status === "open" && t("event_open"),
    status === "open" && t("n_entered", { n: entrants }),
    round > 0 && (rounds && !round_of ? t("round_of", { round, rounds }) : roundName(event, round)),
    paused && t("paused_tag"),
  );
}

/** @param {Standing[]} standings The first of a finished event's. */
export function winnerText(standings) {
  const first = standings.filter(({ rank }) => rank === 1);
  if (first.length === 1) return t("wins", { name: entrantName(first[0]) });
  return t(first[0]?.points ? "first_shared" : "no_winner");
}

/** @param {Fixture} fixture */
export const fixtureText = (fixture) =>
  t(`fixture_${fixture.side}`, { board: boardName(fixture), name: entrantName(fixture.opponent) });

/** @type {(entry: Entry, fixture: Fixture) => string} Why a ready player's game has not begun. */
export function readyText({ paused }, { opponent, opponent_ready }) {
  if (paused) return t("event_paused");
  return opponent_ready ? t("free_board") : t("waiting_for", { name: entrantName(opponent) });
}

/** @type {(match: Match, event: Tournament, entrants: Map<string, Standing>) => string} */
function waitText({ now }, event, entrants) {
  const { ready = [], busy = [] } = now;
  const at = (/** @type {"red" | "blue"} */ side) => ({
    name: entrantName(entrantOf(entrants, now[side] ?? "")),
  });
  if (event.status === "finished") return t("not_played");
  if (event.real_boards) {
    // Nobody forfeits a real board by leaving, so whoever scores it must be told.
    const gone = SIDES.find((side) => entrants.get(now[side] ?? "")?.left);
    return gone ? t("has_left", at(gone)) : t("no_result_yet");
  }
  if (busy.length) return t("busy_elsewhere", at(busy[0]));
  if (ready.length === 2) return t(event.paused ? "paused_tag" : "free_board");
  if (!ready.length) return t("nobody_ready");
  return t("waiting_for", at(ready[0] === "red" ? "blue" : "red"));
}

/** @type {(match: Match, event: Tournament, entrants: Map<string, Standing>) => string} */
export function matchText(match, event, entrants) {
  const { stage, games, now, last, ownRuling } = match;
  const unplayed = games.find((game) => game.unplayed)?.unplayed;
  if (stage === "bye") return t("bye");
  if (stage === "over" && ownRuling) return t("ruling_own");
  if (stage === "over") {
    const [why, winner] = [whyText(last), last.winner && entrantOf(entrants, last.winner)];
    return why
      ? joined(winner && t("wins", { name: entrantName(winner) }), why)
      : t(unplayed ?? "over");
  }
  return joined(
    gameName(match, now),
    stage === "waiting" ? waitText(match, event, entrants) : t(`board_${stage}`),
    ownRuling && t("ruling_own"),
  );
}

/** @type {(matches: Match[], event: Tournament) => string[]} What their round is waiting for. */
export function awaitedLines(matches, { real_boards }) {
  const lines = /** @type {const} */ (["waiting", "paused", "playing"]).flatMap((stage) => {
    const numbers = atStage(matches, stage).map(({ now }) => numberText(now.board));
    const n = numbers.length;
    const boards =
      n > MOST_BOARDS_NAMED
        ? t("n_boards", { n })
        : t("these_boards", { n, list: numbers.join(", ") });
    return n ? [`${t(real_boards ? "no_result_yet" : `board_${stage}`)}: ${boards}`] : [];
  });
  return lines.length ? lines : [t("round_over")];
}
