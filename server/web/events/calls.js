// What a player's events ask of them, for the attention bar, and the way to each game as it starts.
/** @import { Entry, Fixture, Notice } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Call } from "../screens/calls.js" */
import { goingTo } from "../screens/calls.js";
import { hasMoved } from "../screens/game_status.js";
import { t } from "../text/language.js";
import { isolated } from "../ui/dom.js";
import { go, readAddress, routes } from "../ui/routes.js";
import { sayReady } from "./ready.js";
import { fixtureText, readyText } from "./words.js";

/** To see how one game of a pairing ended, before the next. */
const GLANCE_MS = 2000;

/** @param {string} event Its own screen says all that its calls do. */
function screenOf(event) {
  const [screen, id] = readAddress();
  return screen === "events" && id === event ? screen : undefined;
}

/** @type {(session: Session, entry: Entry, fixture: Fixture) => Omit<Call, "screen">} */
function fixtureCall(session, entry, fixture) {
  const { round, board, opponent, game, ready } = fixture;
  const key = [entry.event, round, board, opponent.id, game ?? ready].join();
  const text = fixtureText(fixture);
  if (game) return { key, kind: "entry", text, game, open: goingTo(routes.game(game)) };
  const open = goingTo(routes.event(entry.event));
  /** @type {Call["answers"]} It cannot be dismissed, since the whole round waits for it. */
  const answers = [
    sayReady(session, entry, fixture),
    { ...open, label: t("see_event"), about: key, icon: "cup", look: "round" },
  ];
  if (!ready) return { key, kind: "joined", text, open, answers };
  return { key, kind: "entry", text: readyText(entry, fixture), open, answers, quiet: true };
}

/** @type {(entry: Entry, wasIn: boolean) => string} */
function newsOf({ name, status, entered, bye, round, fixture, deleted }, wasIn) {
  const values = { event: isolated(name), round };
  if (deleted) return "";
  if (fixture) return fixtureText(fixture);
  if (status === "finished") return t("call_over", values);
  if (!entered) return wasIn ? t("call_out", values) : "";
  if (bye) return t("call_bye", values);
  return status === "open" ? t("call_entered", values) : "";
}

/** @type {(session: Session, notice: Notice) => Call[]} */
function noticeCalls({ inbox }, notice) {
  const { action, event, received } = notice;
  if (!event || !/^event_(result|reopen)$/.test(action)) return [];
  const settle = () => inbox.dropNotice(notice);
  const [text, open] = [
    t(action === "event_result" ? "call_result" : "call_reopened"),
    goingTo(routes.event(event, "boards")),
  ];
  return [
    { key: `${event},${received}`, kind: "result", text, screen: screenOf(event), open, settle },
  ];
}

/** What has been told is kept for each of the phone's players, and outlasts a reconnection. */
class Entries {
  /** @type {Set<string>} */
  #marks = new Set();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  get #all() {
    return [...this.#session.inbox.entries.values()];
  }

  /** @type {(...words: unknown[]) => string} */
  #mark(...words) {
    return [this.#session.welcome?.player.id, ...words].join();
  }

  calls() {
    const session = this.#session;
    return [
      ...this.#all.flatMap((entry) => this.#callsOf(entry)),
      ...session.inbox.notices.flatMap((notice) => noticeCalls(session, notice)),
    ];
  }

  /** @type {(entry: Entry) => Call[]} */
  #callsOf(entry) {
    const { event, fixture, entered, status, round } = entry;
    const screen = screenOf(event);
    if (entered) this.#marks.add(this.#mark(event));
    // A real board waits for no tap, so it is only news.
    if (fixture && !entry.real_boards)
      return [{ ...fixtureCall(this.#session, entry, fixture), screen }];
    const text = newsOf(entry, this.#marks.has(this.#mark(event)));
    const key = this.#mark(event, status === "finished" || (entered && round), fixture && text);
    if (!text || this.#marks.has(key)) return [];
    const settle = () => this.#marks.add(key);
    const open = goingTo(routes.event(event, entered && status === "running" ? "" : "standings"));
    return [{ key, kind: "entry", text, screen, open, settle, quiet: status === "open" }];
  }

  /** Once for each game, and only to one that the player has yet to move in. */
  goToNewGames() {
    for (const { fixture } of this.#session.phase === "online" ? this.#all : []) {
      const state = fixture?.game && this.#session.games.get(fixture.game);
      if (!state || this.#marks.has(this.#mark(state.game))) continue;
      this.#marks.add(this.#mark(state.game));
      if (!state.result && !hasMoved(state, state.you)) this.#goTo(state.game);
    }
  }

  /** @param {string} game Not from a game against the clock: the bar tells of the new one. */
  #goTo(game) {
    const { games } = this.#session;
    const [screen, id] = readAddress();
    const shown = screen === "game" ? games.get(id) : undefined;
    if (shown?.status === "playing" && shown.clock) return;
    const hasJustEnded = shown?.result && shown.event?.round === games.get(game)?.event?.round;
    const run = () => games === this.#session.games && go(routes.game(game));
    setTimeout(run, hasJustEnded ? GLANCE_MS : 0);
  }

  /** Or the board would start the moment that the phone came back to them. */
  takeBackReady() {
    for (const { event, fixture } of this.#all) {
      if (!fixture?.ready || fixture.game) continue;
      this.#session.request("event_ready", { event, ready: false }).catch(() => {});
    }
  }
}

/** @type {(session: Session) => () => Call[]} */
export function followEntries(session) {
  const entries = new Entries(session);
  for (const name of /** @type {const} */ (["inbox", "state", "phase"]))
    session.on(name, () => entries.goToNewGames());
  session.on("handover", () => entries.takeBackReady());
  entries.goToNewGames();
  return () => entries.calls();
}
