// The player's standing with the server: says hello, comes back after a drop, yields to another
// tab, and keeps the player's unfinished games.
/** @import { Failure, Listing, Replies, State, Welcome } from "../messages" */
import { codeOf, Link, offline, Refusal } from "./link.js";
import { recall, remember } from "./memory.js";

const RETRY_MS = [250, 500, 1000, 2000, 3000];
/** Refusals of `hello` that only the player can mend. */
const NEEDS_PLAYER = ["pin_required", "wrong_pin", "locked", "bad_request"];
/** Refusals that say nothing about the request itself. */
const PASSING = ["offline", "storage_unavailable", "shutting_down"];

/** @typedef {"asking" | "connecting" | "online" | "elsewhere"} Phase */
/** @typedef {{phase: Phase, state: State, listing: Listing, seated: State}} Events */

export class Session {
  /** @type {Phase} */
  phase = "asking";
  /** @type {Failure | null} Why the last hello failed. */
  failure = null;
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Map<string, State>} */
  games = new Map();
  #events = new EventTarget();
  #tab = Math.random().toString(36);
  /** @type {Link | null} */
  #link = null;
  #attempts = 0;
  #retry = 0;

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {(value: Events[K]) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(name, listener, signal) {
    const relay = (/** @type {any} */ event) => listener(event.detail);
    this.#events.addEventListener(name, relay, { signal });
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

  /** Connects, taking over from any other tab. */
  start() {
    remember("tab", this.#tab);
    this.failure = null;
    this.#connect();
  }

  /** The phone woke or found a network: do not wait for a timer. */
  wake() {
    if (this.#link) this.#link.probe();
    else if (this.phase === "connecting") this.#connect();
  }

  /**
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} [fields]
   * @returns {Promise<Replies[T]>}
   */
  request(type, fields = {}) {
    if (this.phase !== "online" || !this.#link) return Promise.reject(offline());
    return this.#link.request(type, fields);
  }

  /**
   * Resigns now or, failing that, on the next connection, even after a reload.
   * @param {string} game
   */
  async resign(game) {
    const others = () => (recall("resignations") ?? []).filter((id) => id !== game);
    remember("resignations", [...others(), game]);
    try {
      await this.request("resign", { game });
    } catch (error) {
      if (PASSING.includes(codeOf(error))) return;
    }
    remember("resignations", others());
  }

  /** @param {string} game */
  isResigning(game) {
    return recall("resignations")?.includes(game) ?? false;
  }

  #connect() {
    // A tab that was offline when another took over never heard `replaced`.
    if (recall("tab") !== this.#tab) return this.#rest("elsewhere");
    this.#rest("connecting");
    this.#link = new Link({
      opened: () => this.#hello(),
      message: (message) => this.#receive(message),
      lost: () => this.#retryLater(),
    });
  }

  #retryLater() {
    this.#rest("connecting");
    const delay = RETRY_MS[Math.min(this.#attempts++, RETRY_MS.length - 1)];
    this.#retry = setTimeout(() => this.#connect(), delay * (0.5 + Math.random()));
  }

  /** @param {Phase} phase One without a link. */
  #rest(phase) {
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#link = null;
    this.#emit("phase", (this.phase = phase));
  }

  async #hello() {
    const token = recall("token");
    const pin = token ? undefined : recall("pin");
    try {
      await this.#link?.request("hello", { name: recall("name"), token, pin });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#turnedAway(error.failure);
    }
  }

  /** @param {Failure} failure */
  #turnedAway(failure) {
    if (failure.code === "offline" || this.phase === "elsewhere") return;
    if (failure.code === "bad_token") {
      remember("token", undefined);
      return void this.#hello();
    }
    this.failure = failure;
    // Sending a wrong PIN again would use up the player's tries.
    if (failure.code === "wrong_pin") remember("pin", undefined);
    if (NEEDS_PLAYER.includes(failure.code)) this.#rest("asking");
    else this.#retryLater();
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "welcome") this.#welcomed(message);
    else if (message.type === "state") this.#track(message);
    else if (message.type === "listing") this.#emit("listing", message);
    else if (message.code === "replaced") this.#rest("elsewhere");
    else if (message.code === "server_full") this.failure = message;
  }

  /** @param {Welcome} welcome */
  #welcomed(welcome) {
    const { ping_ms, missed_pings } = welcome.limits;
    if (this.#link) this.#link.patience = Math.max(5000, ping_ms * missed_pings);
    remember("token", welcome.token);
    this.welcome = welcome;
    this.failure = null;
    this.#attempts = 0;
    for (const id of this.games.keys()) if (!welcome.games.includes(id)) this.games.delete(id);
    this.phase = "online";
    for (const game of recall("resignations") ?? []) this.resign(game);
    this.#emit("phase", this.phase);
  }

  /** @param {State} state */
  #track(state) {
    state.received = Date.now();
    const waited = this.games.get(state.game)?.status === "waiting";
    if (state.you && state.status !== "finished") this.games.set(state.game, state);
    else this.games.delete(state.game);
    this.#emit("state", state);
    if (waited && state.status === "playing") this.#emit("seated", state);
  }

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {Events[K]} detail
   */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
