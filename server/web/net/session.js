// The player's standing with the server: says who they are, yields to another tab, and delivers what
// the player decided while offline.
/** @import { Failure, Listing, Notice, Person, Replies, State, Tournament, Welcome } from "../types" */
/** @import { Player } from "./memory.js" */
import { Line } from "../../../protocol/js/line.js";
import { Listeners } from "../../../protocol/js/listeners.js";
import { Inbox } from "./inbox.js";
import { leaveBy, sendUnsent, unsentFor } from "./leaving.js";
import { askOnce, codeOf, dial, offline } from "./link.js";
import { recall, remember } from "./memory.js";
import { OwnGames } from "./own_games.js";
import { Partner } from "./partner.js";
import { forgetPin, notePinStamp, outdatePin, pinToTry, trustPin } from "./pin.js";
import {
  currentPlayer,
  hasPlayer,
  makeCurrent,
  noteName,
  noteWelcome,
  proofOf,
} from "./players.js";
import { Role } from "./role.js";

/** What an organiser can do to a connection. The page does not come back by itself. */
const SENT_OUT = ["kicked", "banned", "merged", "removed"];

/** @typedef {"asking" | "connecting" | "online" | "elsewhere" | "sent_out"} Phase */
/**
 * @typedef {object} Events
 * @property {Phase} phase
 * @property {boolean} doubt
 * @property {State} state
 * @property {Listing} listing
 * @property {Person} player
 * @property {Tournament} event
 * @property {null} inbox
 * @property {null} handover Another player is about to have the phone.
 * @property {null} partner One has come or gone.
 * @property {null} pin The server has a new one.
 * @property {boolean} role Whether the player is now an organiser.
 */

export class Session {
  /** @type {Phase} */
  phase = "asking";
  /** @type {Failure | null} Why the last hello failed, or the player was sent out. */
  failure = null;
  /** @type {Welcome | null} */
  welcome = null;
  /** The link looks open, but an answer is overdue. */
  inDoubt = false;
  /** A name that the newcomer wants though a player has it. */
  namesake = "";
  games = new OwnGames();
  inbox = new Inbox();
  #listeners = new Listeners();
  role = new Role(this, (isHeld) => this.#emit("role", isHeld));
  partner = new Partner(this, () => this.#emit("partner", null));
  #tab = Math.random().toString(36);
  #line = new Line(dial, {
    hello: () => (this.#mayConnect() ? this.#hello() : null),
    welcomed: (welcome, hello) => this.#welcomed(welcome, hello),
    message: (message) => this.#receive(message),
    online: (welcome) => this.#cameOnline(welcome),
    doubt: (inDoubt) => this.#emit("doubt", (this.inDoubt = inDoubt)),
    lost: (failure) => this.#lost(failure),
    turnedAway: (failure, hello) => this.#turnedAway(failure, hello),
  });
  #links = 0;
  #helloingAside = false;

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {(value: Events[K]) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(name, listener, signal) {
    this.#listeners.add(name, listener, signal);
  }

  /**
   * Runs `task` now if online, and again after every reconnection.
   * @param {() => void} task
   * @param {AbortSignal} signal
   */
  whenOnline(task, signal) {
    if (this.phase === "online") task();
    this.on("phase", (phase) => phase === "online" && task(), signal);
  }

  /** @param {"people" | "organiser" | "review" | "ratings" | "events" | "box"} feature */
  has(feature) {
    return this.welcome?.server.features?.includes(feature) ?? false;
  }

  get isOrganiser() {
    return this.role.isHeld;
  }

  /** @param {State} state Whose link acts for its `you`. */
  actorIn({ together, you, players }) {
    const id = you && you !== "both" && players[you]?.id;
    return together && id === this.partner.id ? this.partner : this;
  }

  /** Connects, taking over from any other tab. */
  start() {
    // The other tab may have changed players.
    if (this.phase === "elsewhere" || this.phase === "sent_out") this.#forgetPlayer();
    remember("tab", this.#tab);
    this.failure = null;
    if (!this.#mayConnect()) return;
    this.#rest("connecting");
    this.#line.open();
  }

  /** The phone woke or found a network: do not wait for a timer. */
  wake() {
    this.partner.wake();
    this.#line.wake();
  }

  /** The server tells only a tab of the same player, and only one that is connected. */
  yieldToNewerTab() {
    const active = this.phase === "online" || this.phase === "connecting";
    if (active && recall("tab") !== this.#tab) this.#rest("elsewhere");
  }

  /** @param {Partial<Player>} [player] One of the others, `{}` for a newcomer, or none to ask. */
  switchTo(player) {
    this.#makeWayFor(player ?? {});
    remember("choosing", !player);
    if (hasPlayer()) this.start();
    else this.#rest("asking");
  }

  /** @param {string} name Tried on a link of its own, so that a refusal costs no seat. */
  async rename(name) {
    if (this.phase !== "online") throw offline();
    await this.helloAside({ ...proofOf(currentPlayer()), name });
    this.start();
  }

  /** @param {object} proof A card, code, key or secret, sent once. Its player becomes the current one. */
  async enterWith(proof) {
    const welcome = await this.helloAside(proof);
    this.#makeWayFor({});
    noteWelcome(welcome);
    this.start();
    return welcome;
  }

  /** The server does not know the stored token, and its player chooses to start afresh. */
  dropToken() {
    for (const key of /** @type {const} */ (["token", "id"])) remember(key, undefined);
  }

  get tokenIsDead() {
    return this.failure?.code === "bad_token";
  }

  /**
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} [fields]
   * @returns {Promise<Replies[T]>}
   */
  request(type, fields = {}) {
    return this.#line.request(type, fields);
  }

  /**
   * Resigns or aborts now or, failing that, on the next connection, even after a reload.
   * @param {import("./leaving.js").Leaving} how
   * @param {string} game
   */
  leave(how, game) {
    return leaveBy(this, how, game);
  }

  /** @param {string} game */
  leaving(game) {
    return unsentFor(game);
  }

  /** Frees the seat of the last lesson, even one left by a reload. */
  dropLessonGame() {
    const game = recall("lessonGame");
    if (game) this.leave("resign", game).catch(() => {});
    remember("lessonGame", undefined);
  }

  /** @param {object} fields If they name this player, the server closes the session's own link. */
  async helloAside(fields) {
    this.#helloingAside = true;
    try {
      // That moment must not count as being ready for a board.
      return await askOnce("hello", { ...fields, says_ready: true });
    } finally {
      this.#helloingAside = false;
    }
  }

  /** @param {Partial<Player>} player */
  #makeWayFor(player) {
    this.#emit("handover", null);
    this.namesake = "";
    // Without an id, nothing could ever show that a code is for this player.
    if (this.tokenIsDead && !recall("id")) this.dropToken();
    remember("tab", this.#tab);
    this.#forgetPlayer();
    this.#rest("connecting");
    makeCurrent(player);
  }

  #forgetPlayer() {
    this.welcome = this.failure = null;
    this.role.forget();
    this.games = new OwnGames();
    this.inbox = new Inbox();
  }

  #mayConnect() {
    if (recall("tab") !== this.#tab) this.#rest("elsewhere");
    else if (!hasPlayer() && !recall("name")) this.#rest("asking");
    else return true;
    return false;
  }

  /** @param {Phase} phase One without a link. */
  #rest(phase) {
    this.#line.close();
    this.#enter(phase);
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.inDoubt = false;
    this.#emit("phase", (this.phase = phase));
  }

  /** A token goes alone: no name or PIN can then keep a player from their seats. */
  #hello() {
    const [proof, name, pin] = [proofOf(currentPlayer()), recall("name"), pinToTry()];
    const who = proof ?? { name, pin, unless_taken: name !== this.namesake || undefined };
    return { ...who, ...this.role.greeting, says_ready: true };
  }

  /** @param {Failure} failure */
  #lost(failure) {
    if (failure.code !== "offline") this.failure = failure;
    this.#enter("connecting");
  }

  /** @type {(failure: Failure, hello: {pin?: string}) => void} Only the player can mend it. */
  #turnedAway(failure, { pin }) {
    if (failure.code === "replaced") return this.#replaced(failure);
    if (["wrong_pin", "locked"].includes(failure.code)) forgetPin(pin);
    if (failure.code === "bad_token") this.#forgetPlayer();
    this.failure = failure;
    this.#enter(failure.cause === "banned" ? "sent_out" : "asking");
  }

  /** @param {Failure} failure */
  #replaced(failure) {
    if (SENT_OUT.includes(failure.cause ?? "")) {
      if (failure.cause !== "merged") this.games.forgetTables();
      this.failure = failure;
      this.#enter("sent_out");
    } else if (this.#helloingAside) {
      this.#line.openLater();
      this.#enter("connecting");
    } else this.#enter("elsewhere");
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") this.#track(message);
    else if (["listing", "player", "event"].includes(message.type))
      this.#emit(message.type, message);
    else if (message.type === "error") this.role.refused(message.cause);
    else if (message.token) remember("token", message.token);
    else this.#deliver(message);
  }

  /** @param {any} message */
  #deliver(message) {
    if (message.type === "challenge") this.inbox.addChallenge(message);
    else if (message.type === "challenge_closed") this.inbox.challenges.delete(message.game);
    else if (message.type === "announcement") this.inbox.addAnnouncement(message);
    else if (message.type === "entry") this.inbox.entries.set(message.event, message);
    else if (message.type === "notice") this.#noticed(message);
    else return;
    this.#emit("inbox", null);
  }

  /** @param {Notice} notice */
  #noticed(notice) {
    const { action, player, game } = notice;
    if (action === "pin") {
      outdatePin();
      return this.#emit("pin", null);
    }
    if (player) noteName(player);
    if (player && this.welcome) this.welcome.player = player;
    if (this.welcome && ["rename", "free_name"].includes(action))
      this.welcome.name_locked = action === "rename" || undefined;
    this.role.noticed(action);
    if (action === "time" && game) notice.shift = this.games.clockShift(game);
    this.inbox.addNotice(notice);
  }

  /** @type {(welcome: Welcome, hello: {name?: string, pin?: string}) => void} */
  #welcomed(welcome, { name, pin }) {
    this.#links++;
    noteWelcome(welcome);
    notePinStamp(welcome.server.pin_stamp);
    if (name) trustPin(pin);
    this.inbox.expectAgain();
    this.role.welcomed(welcome);
  }

  /** @param {Welcome} welcome Its games are known by now, so that nothing shifts once drawn. */
  #cameOnline(welcome) {
    this.welcome = welcome;
    this.failure = null;
    this.phase = "online";
    sendUnsent(this);
    this.dropLessonGame();
    for (const game of this.games.keepOnly(welcome.games)) this.#askAfter(game);
    this.#emit("phase", this.phase);
  }

  /** @param {string} game It ended while the player was away. */
  async #askAfter(game) {
    try {
      if (!(await this.request("sync", { game })).you) this.games.forget(game);
    } catch (error) {
      if (codeOf(error) !== "no_such_game") return;
      const known = this.games.get(game);
      if (!known) return this.games.forget(game);
      // The server keeps no record of a game that was called off before any move.
      const result = known.result ?? { winner: null, reason: "aborted" };
      if (known.ply > 0) this.games.forget(game);
      else this.#track({ ...known, status: "finished", result, legal: [], offer: null });
    }
  }

  /** @param {State} state */
  #track(state) {
    state.link = this.#links;
    this.games.track(state, !!this.leaving(state.game));
    this.#emit("state", state);
  }

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {Events[K]} detail
   */
  #emit(name, detail) {
    this.#listeners.tell(name, detail);
  }
}
