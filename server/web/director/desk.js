// What an event is waiting for, and the organiser's next step.
/** @import { Tournament } from "../types" */
/** @import { Match } from "../events/boards.js" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Context } from "./entering.js" */
import { atStage } from "../events/boards.js";
import { Card } from "../events/card.js";
import { awaitedLines } from "../events/words.js";
import { Refusal } from "../net/link.js";
import { explainWall, showAnnouncing } from "../organiser/house.js";
import { numberText, t } from "../text/language.js";
import { durationText } from "../text/phrases.js";
import { h } from "../ui/dom.js";
import { confirmFirst, menu, openMenu, openSheet } from "../ui/sheet.js";
import { showBoard } from "./board.js";
import { changingRounds, deleting, moving, pinning, renaming } from "./changes.js";
import { entrantsPanel } from "./entrants.js";
import { expectedLength } from "./estimate.js";
import { resultKeys } from "./keys.js";
import { mostHaveNoPhone } from "./phoneless.js";
import { printPairings, showPrinting } from "./printing.js";

/** @typedef {Context & {event: Tournament, showBoards(): void, lacksPhones: boolean}} Moment */

/**
 * It is for the round that was on the screen, which another organiser may have moved on from.
 * @type {(moment: Moment, what: "next" | "start" | "pause" | "resume" | "end", more?: object) => () => Promise<void>}
 */
const asking =
  ({ session, feed, event, showBoards }, what, more) =>
  async () => {
    const overtaken = new Refusal({ code: "stale_seq", cause: "round_moved_on" });
    if (feed.event?.round !== event.round) throw overtaken;
    await session.request(`admin_event_${what}`, { event: event.event, ...more }).catch((error) => {
      // Pairing is offered only when no board is open, so that one is of a newer round.
      throw what === "next" && error.failure?.cause === "board_open" ? overtaken : error;
    });
    showBoards();
  };

/** @type {(question: string, outcome: string, yes: Action) => Action} */
const askingFirst = (question, outcome, yes) => ({
  ...yes,
  run: () => confirmFirst({ question, outcome, yes }),
});

/** @type {(moment: Moment, pair: Action) => void} */
function offerRealBoards(moment, pair) {
  const { session, event } = moment;
  const run = async () => {
    await session.request("admin_event_change", { event: event.event, real_boards: true });
    await pair.run();
  };
  openSheet(
    t("real_boards_sure"),
    h("p", {}, t("most_have_no_phone"), " ", t("real_boards_outcome")),
    menu([
      { label: t("pair_on_real_boards"), look: "primary", run },
      { label: t("pair_on_screens"), run: pair.run },
    ]),
  );
}

/** @type {(moment: Moment) => Action} */
function pairing(moment) {
  const { round, entrants, real_boards } = moment.event;
  const values = { round: round + 1, n: entrants };
  const first = real_boards ? "pair_real_outcome" : "pair_first_outcome";
  /** @type {Action} */
  const pair = { label: t("pair_round", values), look: "primary", run: asking(moment, "next") };
  const asked = askingFirst(
    t("pair_round_sure", values),
    t(round ? "pair_round_outcome" : first, values),
    pair,
  );
  if (round || real_boards) return asked;
  const run = async () =>
    (await mostHaveNoPhone(moment)) ? offerRealBoards(moment, pair) : asked.run();
  return { ...pair, run };
}

/** @type {(moment: Moment) => Action} */
const starting = (moment) =>
  askingFirst(
    t("start_all_sure"),
    t("start_outcome", { time: durationText(moment.event.no_show_ms) }),
    {
      label: t("start_all"),
      run: asking(moment, "start"),
    },
  );

/** @type {(moment: Moment) => Action} */
const printing = (moment) => ({
  label: t("print_result"),
  run: () => showPrinting(moment.session, moment.event),
});

/** @type {(moment: Moment) => Action} */
const printingPairings = ({ session, event }) => ({
  label: t("print_pairings"),
  disabled: !event.round,
  run: () => printPairings(session, event),
});

/** @type {(moment: Moment) => Action} */
function holding(moment) {
  const what = moment.event.paused ? "resume" : "pause";
  return {
    label: t(`${what}_event`),
    disabled: moment.event.status !== "running",
    run: asking(moment, what),
  };
}

/** @type {(moment: Moment, ...stages: Match["stage"][]) => Match[]} Of the latest round. */
const boardsAt = ({ feed, event }, ...stages) =>
  atStage(feed.rounds.get(event.round) ?? [], ...stages);

/** @type {(moment: Moment) => Action} It aborts games only after naming their boards. */
function ending(moment) {
  const boards = boardsAt(moment, "playing", "paused").map(({ now }) => numberText(now.board));
  const n = boards.length;
  const aborting = n ? t("end_aborts", { n, list: boards.join(", ") }) : "";
  const asked = askingFirst(t("end_event_sure"), `${aborting} ${t("end_event_outcome")}`.trim(), {
    label: t(n ? "abort_and_end" : "end_event"),
    look: "danger",
    run: asking(moment, "end", { abort_games: n > 0 }),
  });
  return { ...asked, label: t("end_event"), disabled: moment.event.status === "finished" };
}

/** @param {Moment} moment */
function showMore(moment) {
  const { session } = moment;
  const changes = [renaming(moment), changingRounds(moment), moving(moment), deleting(moment)];
  openMenu(t("more"), [
    ...(moment.lacksPhones ? [starting(moment)] : []),
    holding(moment),
    { label: t("announce"), run: () => showAnnouncing(session) },
    { label: t("wall"), run: () => explainWall(session) },
    pinning(moment),
    printingPairings(moment),
    printing(moment),
    { label: t("change_event"), run: () => openMenu(t("change_event"), changes) },
    ending(moment),
  ]);
}

/** @type {(moment: Moment) => [headline: string, detail: string, step: Action]} */
function situation(moment) {
  const { event, feed } = moment;
  const { status, entrants, round, rounds, paused, auto_ms } = event;
  const look = "primary";
  if (status === "finished")
    return [t("event_over"), t("over_note"), { ...printing(moment), look }];
  if (status === "open") {
    const disabled = entrants < 2;
    const detail = disabled ? t("enter_first") : expectedLength(event);
    return [t("n_entered", { n: entrants }), detail, { ...pairing(moment), disabled }];
  }
  const matches = feed.rounds.get(round) ?? [];
  const awaited = awaitedLines(matches, event).join("\n");
  if (paused) return [t("event_paused"), awaited, { ...holding(moment), look }];
  if (!atStage(matches, "waiting", "paused", "playing").length)
    return [
      awaited,
      t(auto_ms === undefined ? "pair_when_ready" : "pairs_by_itself"),
      pairing(moment),
    ];
  const waiting = boardsAt(moment, "waiting").length;
  if (event.real_boards)
    return [
      t("results_awaited", { n: waiting, round }),
      t("tap_results"),
      printingPairings(moment),
    ];
  if (waiting && moment.lacksPhones && !boardsAt(moment, "playing", "paused").length)
    return [t("round_awaits", { round }), t("most_have_no_phone"), { ...moving(moment), look }];
  const next = round === rounds ? printing(moment) : pairing(moment);
  const step = atStage(matches, "waiting", "paused").length
    ? starting(moment)
    : { ...next, disabled: true };
  return [t("round_awaits", { round }), awaited, step];
}

/** @type {import("../events/page.js").MakeDesk} */
export function makeDesk(context, showBoards) {
  const card = new Card("desk");
  /** Who has a phone is looked up once for each round. */
  const phones = { round: 0, areLacking: false };
  const lookAtPhones = async (/** @type {Tournament} */ { round }) => {
    phones.round = round;
    phones.areLacking = await mostHaveNoPhone(context);
    if (context.feed.event) show(context.feed.event);
  };
  const show = (/** @type {Tournament} */ event) => {
    const isOnScreens = event.status === "running" && !event.real_boards;
    if (isOnScreens && event.round !== phones.round) lookAtPhones(event);
    const moment = { ...context, event, showBoards, lacksPhones: isOnScreens && phones.areLacking };
    const [headline, detail, step] = situation(moment);
    card.show(headline, detail, [
      { ...step, about: String(event.round) },
      { label: t("more"), icon: "more", run: () => showMore(moment) },
    ]);
  };
  return {
    element: card.element,
    show,
    entrants: entrantsPanel(context),
    openBoard: (match) => showBoard(context, match),
    makeKeys: () => resultKeys(context),
  };
}
