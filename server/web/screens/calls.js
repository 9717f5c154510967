// What needs the player now, most pressing first: their games, and what others have sent them.
/** @import { Announcement, Challenge, Notice, State } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { recall, remember } from "../net/memory.js";
import { keepTrying, loadScreens, t, tIfKnown } from "../text/language.js";
import { nameOf } from "../text/names.js";
import {
  clockText,
  joined,
  oddities,
  opponentName,
  outcomeText,
  reasonText,
  seatName,
} from "../text/phrases.js";
import { h, isolated, phrase } from "../ui/dom.js";
import { go, readAddress, routes } from "../ui/routes.js";
import { menu, openSheet } from "../ui/sheet.js";
import { challengeText, quickAnswers, showChallenge } from "./challenges.js";
import { hasGuru, headline, offerToMe } from "./game_status.js";
import { withRecovery } from "./people.js";

/** The Guru does not mind waiting. */
const KINDS = /** @type {const} */ ([
  "joined",
  "offer",
  "announcement",
  "notice",
  "turn",
  "challenge",
  "result",
  "entry",
  "guru",
  "card",
]);

/**
 * @typedef {object} Call
 * @property {string} key It sounds once for each.
 * @property {(typeof KINDS)[number]} kind
 * @property {string} text
 * @property {string} [terms] A second line.
 * @property {string} [game] The game whose own screen says the same.
 * @property {string} [screen] Or another screen that does.
 * @property {Action} open Leads to what it is about.
 * @property {Action[]} [answers] In the bar, instead of `open` and Dismiss.
 * @property {() => void} [settle] It has been seen or dismissed, and is not to come back.
 * @property {boolean} [quiet]
 */

/** @type {(route: string) => Action} */
export const goingTo = (route) => ({ label: t("go_there"), run: () => go(route) });

/** @type {(title: string, text: string, dismiss: () => void) => Action} */
const reading = (title, text, dismiss) => ({
  label: t("read"),
  run: () =>
    openSheet(
      title,
      h("p", { class: "told" }, ...phrase(text)),
      menu([
        {
          label: t("dismiss"),
          look: "primary",
          run: () => (dismiss(), dispatchEvent(new Event("viewchange"))),
        },
      ]),
    ),
});

/** @type {(session: Session, state: State) => [Call["kind"], string] | null} */
function newsOf({ games }, state) {
  const offer = offerToMe(state);
  const named = () => ({ name: opponentName(state) });
  if (offer) return ["offer", t(`asks_${offer.kind}`, named())];
  if (games.endedUnseen(state))
    return ["result", joined(!state.lapsed && headline(state), reasonText(state))];
  if (state.together) return state.status === "playing" ? ["turn", headline(state)] : null;
  if (games.beganUnseen(state) && !hasGuru(state)) return ["joined", t("joined", named())];
  if (state.status !== "playing" || state.you !== state.turn) return null;
  return [hasGuru(state) && !state.clock ? "guru" : "turn", t("your_turn_against", named())];
}

/** @type {(session: Session, state: State) => Call[]} */
function gameCalls(session, state) {
  const { game } = state;
  const news = !session.leaving(game) && newsOf(session, session.partner.view(state));
  if (!news) return [];
  const [kind, text] = news;
  const key = [game, kind, kind === "offer" && state.offer?.kind].join();
  const settle = () => session.games.markSeen(state);
  return [{ key, kind, text, game, open: goingTo(routes.game(game)), settle }];
}

/** @type {(session: Session, challenge: Challenge) => Call} */
const challengeCall = (session, challenge) => ({
  key: `${challenge.game},challenge`,
  kind: "challenge",
  text: challengeText(challenge),
  terms: joined(oddities(challenge), clockText(challenge.clock)),
  game: challenge.game,
  open: { label: t("read"), run: () => showChallenge(session, challenge) },
  answers: quickAnswers(session, challenge),
  quiet: challenge.again,
});

/** @type {(session: Session, announcement: Announcement) => Call} */
function announcementCall({ inbox }, announcement) {
  const said = isolated(announcement.text);
  const settle = () => inbox.dropAnnouncement(announcement);
  return {
    key: `${announcement.received},${announcement.text}`,
    kind: "announcement",
    text: t("announced", { text: said }),
    open: reading(t("announcement"), said, settle),
    settle,
  };
}

/** @type {(notice: Notice, state: State) => string | null} Null once the game has moved on. */
function gameNoticeText({ action, shift }, state) {
  const name = opponentName(state);
  if (action === "result") return joined(outcomeText(state, state.you), reasonText(state));
  if (state.result) return null;
  if (!shift) return tIfKnown(`notice_${action}`, { name });
  const whose = shift.side === state.you ? "yours" : "theirs";
  return t(`time_${shift.added ? "added" : "taken"}_${whose}`, {
    name: seatName(state, shift.side),
  });
}

/** @type {(session: Session, notice: Notice) => Call[]} */
function noticeCalls(session, notice) {
  const { action, game, player, received } = notice;
  const state = game ? session.games.get(game) : undefined;
  const text = state
    ? gameNoticeText(notice, state)
    : tIfKnown(`notice_${action}`, { name: player && nameOf(player) });
  if (!text) return [];
  const settle = () => {
    session.inbox.dropNotice(notice);
    if (state) session.games.markSeen(state);
  };
  const route = game ? routes.game(game) : action === "grant" && routes.organiser();
  const open = route
    ? {
        ...goingTo(route),
        run: () => (settle(), go(route), dispatchEvent(new Event("viewchange"))),
      }
    : reading(t("organiser"), text, settle);
  const kind = action === "pair" ? "joined" : "notice";
  // A board shows a pause or a result, but not why a clock has jumped.
  const shownBy = action === "time" ? undefined : game;
  const screen = action === "grant" ? "organiser" : undefined;
  const key = [game, action, received].join();
  return [{ key, kind, text, game: shownBy, screen, open, settle }];
}

/** @type {(session: Session) => Call[]} Once there is a result worth keeping. */
function cardCalls(session) {
  const counted = (/** @type {State} */ { rated, event, result }) =>
    (rated || event) && result && result.reason !== "aborted";
  if (recall("knowsCard") || !session.games.all.some(counted)) return [];
  const run = () => withRecovery(({ showOwnCard }) => showOwnCard(session));
  const settle = () => remember("knowsCard", true);
  const [key, open] = [`${session.welcome?.player.id},card`, { label: t("see_card"), run }];
  return [{ key, kind: "card", text: t("card_offer"), open, settle, quiet: true }];
}

/** @type {(() => Call[]) | undefined} */
let entryCalls;

/** @param {Session} session Only a player who is in an event fetches what says so. */
function eventCalls(session) {
  const { entries, notices } = session.inbox;
  if (!entryCalls && (entries.size || notices.some(({ event }) => event))) {
    entryCalls = () => [];
    keepTrying(() => loadScreens("entries", "events")).then(({ followEntries }) => {
      entryCalls = followEntries(session);
      dispatchEvent(new Event("viewchange"));
    });
  }
  return entryCalls?.() ?? [];
}

/** @param {Call} call */
export function isAboutScreen(call) {
  const [screen, game = ""] = readAddress();
  return screen === "game" ? game.toUpperCase() === call.game : screen === call.screen;
}

/** @param {Call} call An offer behind a sheet comes before all else. */
const rankOf = (call) =>
  call.kind === "offer" && isAboutScreen(call) ? -1 : KINDS.indexOf(call.kind);

/** @type {(session: Session) => Call[]} */
export function callsOf(session) {
  const { games, inbox } = session;
  const notices = inbox.notices.flatMap((notice) => noticeCalls(session, notice));
  const isToldAlready = (/** @type {Call} */ { kind, game }) =>
    kind !== "offer" && notices.some((notice) => notice.game === game);
  return [
    ...games.all
      .flatMap((state) => gameCalls(session, state))
      .filter((call) => !isToldAlready(call)),
    ...[...inbox.challenges.values()].map((challenge) => challengeCall(session, challenge)),
    ...inbox.announcements.map((announcement) => announcementCall(session, announcement)),
    ...notices,
    ...eventCalls(session),
    ...cardCalls(session),
  ].sort((a, b) => rankOf(a) - rankOf(b));
}
