// What an event is waiting for, and the organiser's next step.
/** @import { Tournament } from "../types" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Context } from "./entering.js" */
import { atStage } from "../events/boards.js";
import { Card } from "../events/card.js";
import { awaitedLines } from "../events/words.js";
import { Refusal } from "../net/link.js";
import { explainWall, showAnnouncing } from "../organiser/house.js";
import { t } from "../text/language.js";
import { durationText } from "../text/phrases.js";
import { confirmFirst, openMenu } from "../ui/sheet.js";
import { showBoard } from "./board.js";
import { entrantsPanel } from "./entrants.js";
import { expectedLength } from "./estimate.js";
import { printPairings, showPrinting } from "./printing.js";

/** @typedef {Context & {event: Tournament, showBoards(): void}} Moment */

/**
 * It is for the round that was on the screen, which another organiser may have moved on from.
 * @type {(moment: Moment, what: "next" | "start" | "pause" | "resume" | "end") => () => Promise<void>}
 */
const asking =
  ({ session, feed, event, showBoards }, what) =>
  async () => {
    const overtaken = new Refusal({ code: "stale_seq", cause: "round_moved_on" });
    if (feed.event?.round !== event.round) throw overtaken;
    await session.request(`admin_event_${what}`, { event: event.event }).catch((error) => {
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

/** @type {(moment: Moment) => Action} */
function pairing(moment) {
  const { event } = moment;
  const values = { round: event.round + 1, n: event.entrants };
  return askingFirst(
    t("pair_round_sure", values),
    t(event.round ? "pair_round_outcome" : "pair_first_outcome", values),
    {
      label: t("pair_round", values),
      look: "primary",
      run: asking(moment, "next"),
    },
  );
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

/** @param {Moment} moment */
function showMore(moment) {
  const { session, event } = moment;
  const ending = askingFirst(t("end_event_sure"), t("end_event_outcome"), {
    label: t("end_event"),
    look: "danger",
    run: asking(moment, "end"),
  });
  openMenu(t("more"), [
    holding(moment),
    { label: t("announce"), run: () => showAnnouncing(session) },
    { label: t("wall"), run: () => explainWall(session) },
    printingPairings(moment),
    printing(moment),
    { ...ending, disabled: event.status === "finished" },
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
  const next = round === rounds ? printing(moment) : pairing(moment);
  const step = atStage(matches, "waiting", "paused").length
    ? starting(moment)
    : { ...next, disabled: true };
  return [t("round_awaits", { round }), awaited, step];
}

/** @type {import("../events/page.js").MakeDesk} */
export function makeDesk(context, showBoards) {
  const card = new Card("desk");
  const show = (/** @type {Tournament} */ event) => {
    const moment = { ...context, event, showBoards };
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
  };
}
