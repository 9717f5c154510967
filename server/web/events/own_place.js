// Where the player stands in an event, and what they can do about it.
/** @import { Entry, Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Feed } from "./feed.js" */
import { t } from "../text/language.js";
import { isolated } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { confirmFirst } from "../ui/sheet.js";
import { readyTogether, sayReady } from "./ready.js";
import { fixtureText, pointsText, readyText, winnerText } from "./words.js";

/** @typedef {[headline: string, detail: string, actions: (Action | null)[]]} Place */

/** @type {(session: Session, event: Tournament) => Action} */
function leaving(session, { event, name, status, format }) {
  const leave = { label: t("leave_event"), run: () => session.request("event_leave", { event }) };
  if (status === "open") return leave;
  const run = () =>
    confirmFirst({
      question: t("leave_sure", { event: isolated(name) }),
      outcome: t(format === "knockout" ? "leave_for_good" : "leave_outcome"),
      yes: { ...leave, look: "danger" },
    });
  return { ...leave, run };
}

/** @type {(session: Session, event: Tournament, entry?: Entry) => Place} */
function outside(session, { event, status, format }, entry) {
  const run = () => session.request("event_enter", { event });
  const look = "primary";
  if (status === "open")
    return [t("you_are_not_in"), t("enter_note"), [{ label: t("enter_event"), look, run }]];
  if (!entry) return [t("you_are_not_in"), t("cause_event_begun"), []];
  if (format === "knockout") return [t("you_are_out"), "", []];
  return [t("you_are_out"), t("return_note"), [{ label: t("return_to_event"), look, run }]];
}

/** @type {(feed: Feed, me?: string) => Place} */
function afterwards({ standings, entrants, event }, me = "") {
  const own = event?.round ? entrants.get(me) : undefined;
  return [
    event?.round ? winnerText(standings) : t("event_over"),
    own ? t("your_place", { rank: own.rank, points: pointsText(own.points) }) : "",
    [],
  ];
}

/** @type {(session: Session, feed: Feed, event: Tournament) => Place} */
export function ownPlace(session, feed, event) {
  const me = session.welcome?.player.id;
  const entry = session.inbox.entries.get(event.event);
  if (event.status === "finished") return afterwards(feed, me);
  if (!entry?.entered && !entry?.fixture) return outside(session, event, entry);
  const { fixture, round, bye, paused } = entry;
  const leave = entry.entered ? leaving(session, event) : null;
  if (fixture && event.real_boards)
    return [fixtureText(fixture), t("real_board_play"), [null, leave]];
  if (fixture) {
    const { game, ready } = fixture;
    const note = ready || paused ? readyText(entry, fixture) : t("ready_note");
    const both = fixture.opponent_ready ? null : readyTogether(session, entry, fixture);
    const others = [both && { ...both, look: undefined }, leave];
    // An organiser's place is small, and she can leave under Entrants.
    const ways = [
      sayReady(session, entry, fixture),
      ...(session.isOrganiser ? [others[0] ?? leave] : others),
    ];
    if (!game) return [fixtureText(fixture), note, ways];
    const run = () => go(routes.game(game));
    return [fixtureText(fixture), "", [{ label: t("go_to_game"), look: "primary", run }, leave]];
  }
  const hasBye = feed.rounds
    .get(round)
    ?.some(({ stage, now }) => stage === "bye" && now.red === me);
  if (bye) return [t("call_bye", { round }), t(hasBye ? "bye_note" : "rest_note"), [null, leave]];
  return [t("you_are_in"), t(round ? "next_round_note" : "first_round_note"), [null, leave]];
}
