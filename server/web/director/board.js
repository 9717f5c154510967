// One board in an organiser's hands: starting it, and giving or correcting its results.
/** @import { Pairing, Tournament } from "../types" */
/** @import { Match } from "../events/boards.js" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Context } from "./entering.js" */
import { stageOf } from "../events/boards.js";
import {
  boardNameIn,
  entrantName,
  entrantOf,
  gameName,
  matchText,
  scoreText,
} from "../events/words.js";
import { Refusal } from "../net/link.js";
import { t } from "../text/language.js";
import { durationText, joined } from "../text/phrases.js";
import { h, phrase } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { confirmFirst, menu, openMenu, openSheet } from "../ui/sheet.js";

/** @typedef {(typeof RESULTS)[number]} Result */

const RESULTS = /** @type {const} */ (["red", "blue", "draw", "abort"]);
const FORFEITS = /** @type {const} */ (["blue", "red", "abort"]);

/** @param {Pairing} game */
const factsOf = ({ round, board, number, red, blue, game, score }) =>
  JSON.stringify([round, board, number, red, blue, game, score]);

/** @type {(context: Context, game: Pairing) => void} The players, or another organiser, may have been quicker. */
function checkUnchanged({ feed }, game) {
  const games = feed.rounds.get(game.round)?.flatMap((match) => match.games);
  if (!games?.some((each) => factsOf(each) === factsOf(game)))
    throw new Refusal({ code: "stale_seq" });
}

/** @type {(context: Context, game: Pairing) => {red: string, blue: string}} */
function namesOf({ feed }, { red, blue }) {
  const name = (/** @type {string} */ id) => entrantName(entrantOf(feed.entrants, id));
  return { red: name(red), blue: name(blue ?? "") };
}

/** @type {(context: Context, what: "result" | "reopen", game: Pairing, more?: object) => Promise<void>} */
export async function askAbout(context, what, game, more) {
  const { round, board, number } = game;
  checkUnchanged(context, game);
  const place = { event: context.feed.event?.event, round, board, number };
  await context.session.request(`admin_event_${what}`, { ...place, ...more });
}

/** @type {(context: Context, game: Pairing, result: Result, forfeit?: true) => Action} */
function scoring(context, game, result, forfeit) {
  const { session, feed } = context;
  const { round, red, blue, score } = game;
  const seats = namesOf(context, game);
  const isWin = result === "red" || result === "blue";
  const names = isWin
    ? { name: seats[result], loser: seats[result === "red" ? "blue" : "red"] }
    : undefined;
  const absence = names ? t("did_not_come", { name: names.loser }) : t("neither_came");
  const label = forfeit ? absence : t(`result_${result}`, names);
  const run = () => askAbout(context, "result", game, { result, forfeit });
  const outcome = [
    isWin
      ? t("result_won_outcome", names)
      : t(result === "draw" ? "result_draw_outcome" : "both_score_nothing"),
    score && t("result_replaces"),
    score && round < (feed.event?.round ?? 0) && t("pairings_stay"),
    [red, blue].includes(session.welcome?.player.id ?? "") && t("result_own"),
  ];
  const words = {
    question: t(score ? "correct_sure" : "score_sure"),
    outcome: outcome.filter(Boolean).join(" "),
  };
  return { label, run: () => confirmFirst({ ...words, yes: { label, look: "danger", run } }) };
}

/** @type {(event: Tournament, match: Match, game: Pairing) => boolean} */
export function mayReopen(event, { stage }, { round, game, score, unplayed }) {
  const wasPlayedOut = game && !unplayed && score?.some(Boolean);
  const isOpenRound = round === event.round || event.format === "knockout";
  return !!score && !wasPlayedOut && isOpenRound && (stage === "over" || stage === "waiting");
}

/**
 * It asks first, unless one more tap would put all back as it was.
 * @type {(context: Context, event: Tournament, game: Pairing) => Action}
 */
export function reopening(context, event, game) {
  const label = t(event.real_boards ? "undo_result" : "reopen_board");
  // Without a number, the server opens all the games that a leaver forfeited.
  const which = game.unplayed === "forfeit" ? { number: undefined } : {};
  const run = () => askAbout(context, "reopen", game, which);
  const isOver = event.status === "finished";
  if (event.real_boards && !isOver) return { label, run };
  const leavers = [game.red, game.blue].map((id) => context.feed.entrants.get(id ?? ""));
  const outcome = [
    t("reopen_outcome"),
    ...leavers.map(
      (each) => each?.left && !event.real_boards && t("comes_back", { name: entrantName(each) }),
    ),
    isOver && t("runs_again"),
  ];
  const words = { question: t("reopen_sure"), outcome: outcome.filter(Boolean).join(" ") };
  return { label, run: () => confirmFirst({ ...words, yes: { label, look: "danger", run } }) };
}

/** @type {(context: Context, game: Pairing) => Action} */
function starting(context, game) {
  const { session, feed } = context;
  const label = t("start_board");
  const run = async () => {
    checkUnchanged(context, game);
    await session.request("admin_event_start", { event: feed.event?.event, board: game.board });
  };
  const outcome = t("start_outcome", { time: durationText(feed.event?.no_show_ms ?? 0) });
  const yes = /** @type {const} */ ({ label, look: "primary", run });
  return { label, run: () => confirmFirst({ question: t("start_board_sure"), outcome, yes }) };
}

/** @type {(context: Context, match: Match, game: Pairing) => Action[]} */
function actionsFor(context, match, pairing) {
  const { event } = context.feed;
  const { game, score } = pairing;
  const stage = stageOf(pairing);
  if (!event || (!score && pairing !== match.now)) return [];
  const title = t(score ? "correct_result" : "set_result");
  const settle = {
    label: title,
    run: () =>
      openMenu(title, [
        ...RESULTS.map((result) => scoring(context, pairing, result)),
        ...(game ? [] : FORFEITS).map((result) => scoring(context, pairing, result, true)),
      ]),
  };
  /** @type {Action[]} */
  const actions = [];
  if (score || (stage === "waiting" && event.status === "running")) actions.push(settle);
  if (mayReopen(event, match, pairing)) actions.push(reopening(context, event, pairing));
  const mayStart = event.status === "running" && !event.paused && !event.real_boards;
  if (mayStart && (stage === "waiting" || stage === "paused"))
    actions.push(starting(context, pairing));
  if (game)
    actions.push({ label: t(score ? "replay" : "watch"), run: () => go(routes.game(game)) });
  if (game && !score)
    actions.push({
      label: t("manage_game"),
      run: () => go(routes.organiser("game", game, event.event)),
    });
  const which = gameName(match, pairing);
  return actions.map((action) => ({ ...action, label: joined(which, action.label) }));
}

/** @type {(context: Context, match: Match) => void} */
export function showBoard(context, match) {
  const { event, entrants } = context.feed;
  const { now, games, score, stage } = match;
  if (!event || stage === "bye") return toast(t("bye_note"));
  const who = joined(t("versus", namesOf(context, now)), score && scoreText(score));
  openSheet(
    boardNameIn(event, now),
    h(
      "p",
      { class: "told" },
      ...phrase(who),
      h("small", {}, ...phrase(matchText(match, event, entrants))),
    ),
    menu(games.flatMap((game) => actionsFor(context, match, game))),
    stage === "waiting" && !event.real_boards && h("p", { class: "note" }, t("real_board_note")),
    stage === "paused" && !event.paused && h("p", { class: "note" }, t("paused_board_note")),
  );
}
