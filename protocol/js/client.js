// What `connect` gives. battisi.d.ts says what each member promises.
/** @import * as api from "./battisi.js" */
/** @import { Dial, Request } from "./link.js" */
import { Games } from "./games.js";
import { Line } from "./line.js";
import { Listeners, throwLater } from "./listeners.js";
import { Outbox } from "./outbox.js";
import { itemsOf } from "./pages.js";
import { failureOf, offline, Refusal } from "./refusal.js";

const LINGER_MS = 2000;
const OWN_BUSINESS = ["hello", "pong", "bye"];
const ACTIONS = ["move", "turn", "end_chain"];
/** Refusals of a move after which the game's next state says what became of it. */
const MOVED_ON = ["stale_seq", "not_playing", "not_your_turn", "storage_unavailable"];

/** @type {(dial: Dial, place: string, options: api.Options) => Promise<api.Client>} */
export const connectBy = (dial, place, options) =>
  new Promise((resolve, reject) => new Client(dial, place, options, { resolve, reject }));

/** @implements {api.Client} */
class Client {
  welcome = /** @type {api.Client["welcome"]} */ ({});
  token = "";
  #games = new Games();
  #listeners = new Listeners();
  /** @type {[string, unknown][] | null} News, until the caller of `connect` has had time to listen. */
  #early = [];
  /** @type {Map<string, object>} The fields of each type of request that follows something. */
  #followed = new Map();
  /** @type {"new" | "online" | "offline"} */
  #phase = "new";
  /** @type {Refusal | null} Why it takes no more requests. */
  #ending = null;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** @type {Record<string, any>} What the next hello says of who the player is. */
  #identity;
  #manner;
  #pin;
  #place;
  #caller;
  #line;
  #outbox;
  #source = { welcome: this.welcome, request: this.#request.bind(this) };

  /**
   * @param {Dial} dial
   * @param {string} place
   * @param {api.Options} options
   * @param {{resolve(client: Client): void, reject(refusal: Refusal): void}} caller
   */
  constructor(dial, place, options, caller) {
    const { name, pin, token, code, key, remembered, step_down, unless_taken } = options;
    const proof = token || code || key || remembered;
    this.#identity = proof
      ? { name, token: token || undefined, code, key, remembered, step_down }
      : { name, pin, unless_taken };
    this.#manner = { bot: options.bot, says_ready: options.says_ready, unlisted: options.unlisted };
    this.#pin = pin;
    this.#place = place;
    this.#caller = caller;
    this.#line = new Line(
      dial,
      {
        hello: () => ({ ...this.#identity, ...this.#manner }),
        welcomed: (welcome) => this.#welcomed(welcome),
        message: (message, request) => this.#receive(message, request),
        online: (welcome) => this.#cameOnline(welcome),
        lost: (failure) => this.#lost(failure),
        turnedAway: (failure) => this.#turnedAway(failure),
      },
      options,
    );
    this.#outbox = new Outbox(this.#line);
    this.#line.open();
  }

  get games() {
    return this.#games.states;
  }

  /** @type {(type: string, fields?: object) => Promise<any>} */
  ask(type, fields = {}) {
    return this.#request(type, { ...fields });
  }

  /** @type {(type: string, fields?: object) => AsyncGenerator<any, void>} */
  all(type, fields = {}) {
    return itemsOf(this.#source, type, { ...fields });
  }

  /** @type {api.Client["move"]} */
  async move({ game, seq }, hop) {
    try {
      if (hop === null) await this.ask("end_chain", { game, seq });
      else await this.ask("move", { game, seq, from: hop[0], to: hop[1] });
    } catch (error) {
      if (!MOVED_ON.includes(failureOf(error).code) && !this.#ending) throw error;
    }
  }

  /** @type {api.Client["on"]} */
  on(name, listener, signal) {
    if (name === "turn") queueMicrotask(() => this.#tellTurns());
    return this.#listeners.add(name, listener, signal);
  }

  close() {
    return (this.#closing ??= this.#closeKindly());
  }

  async #closeKindly() {
    const refusal = (this.#ending = offline("the client is closed"));
    await this.#outbox.drain(LINGER_MS);
    this.#line.close();
    this.#outbox.abandon(refusal);
    this.#tell("closed", null);
  }

  /** @type {(type: string, fields: Record<string, any>) => Promise<any>} */
  async #request(type, fields) {
    if (OWN_BUSINESS.includes(type)) throw new TypeError(`the library sends ${type} by itself`);
    if (this.#ending) throw this.#ending;
    const stateNow = () => this.games.get(String(fields.game).toUpperCase());
    const [request, before] = [{ type, fields, wasLost: false }, stateNow()];
    try {
      return await this.#outbox.add(request);
    } catch (error) {
      const now = stateNow();
      const isEcho = request.wasLost && failureOf(error).code === "stale_seq";
      // The first copy had counted.
      if (isEcho && ACTIONS.includes(type) && now && before && now.ply > before.ply) return now;
      throw error;
    }
  }

  /** @param {api.Client["welcome"]} welcome */
  #welcomed(welcome) {
    this.welcome = this.#source.welcome = welcome;
    this.#keep(welcome.token);
  }

  /** @param {string} token It goes alone, so that no name or PIN can keep a player from a seat. */
  #keep(token) {
    this.token = token;
    this.#identity = { token };
  }

  /** @param {api.Client["welcome"]} welcome */
  #cameOnline(welcome) {
    if (this.#phase === "new") {
      this.#caller.resolve(this);
      setTimeout(() => this.#tellEarlyNews());
    }
    this.#phase = "online";
    for (const { game } of this.#games.unfinished)
      if (!welcome.games.includes(game)) this.#renewGame(game);
    for (const [type, fields] of this.#followed) this.#renewFollowing(type, fields);
    this.#outbox.send();
    this.#tell("connected", welcome);
  }

  /** @param {string} game One that is watched, or that ended during the outage. */
  async #renewGame(game) {
    const type = this.#games.watched.has(game) ? "watch" : "sync";
    const reply = await this.#renew(type, { game });
    if (reply.code === "no_such_game") this.#games.forget(game);
    if (!this.games.has(game)) this.#tell("gone", game);
  }

  /** @type {(type: string, fields: object) => Promise<void>} */
  async #renewFollowing(type, fields) {
    const page = await this.#renew(type, { ...fields, cursor: undefined });
    // They may have changed during the outage.
    for (const event of page.events ?? [])
      this.#tell("event", { ...event, type: "event", v: page.v, received: page.received });
  }

  /** @type {(type: string, fields: object) => Promise<any>} Ahead of the outbox. */
  #renew(type, fields) {
    return this.#line.request(type, fields).catch(failureOf);
  }

  /** @type {(message: any, request?: Request) => void} */
  #receive(message, request) {
    if (message.type === "state") return this.#hearState(message, request?.type);
    if (!request) return this.#tell(message.type, message);
    if (message.code === "illegal_move") this.#games.giveTurnBack(message.game);
    if (message.type === "error") return;
    if (message.token) this.#keep(message.token);
    if (request.fields.follow) this.#followed.set(request.type, request.fields);
    if (request.fields.follow === false) this.#followed.delete(request.type);
  }

  /** @type {(state: api.State, asked?: string) => void} */
  #hearState(state, asked) {
    const before = this.games.get(state.game);
    if (!this.#games.hear(state, asked)) return;
    this.#tell("state", state);
    if (state.result && before && !before.result) this.#tell("end", state);
    this.#tellTurns();
  }

  #tellTurns() {
    if (this.#ending || !this.#listeners.has("turn")) return;
    for (const state of this.#games.takeTurns()) this.#tell("turn", state);
  }

  /** @param {api.Failure} failure At first, it is more likely a slip than an outage. */
  #lost(failure) {
    if (this.#phase === "new")
      this.#end({ ...failure, message: `cannot connect to ${this.#place}: ${failure.message}` });
    else if (this.#phase === "online") {
      this.#phase = "offline";
      this.#tell("disconnected", new Refusal(failure));
    }
  }

  /** @param {api.Failure} failure */
  #turnedAway(failure) {
    const name = this.#identity.name ?? this.welcome.player?.name;
    if (failure.code !== "bad_token" || !this.#identity.token || !name) return this.#end(failure);
    this.#identity = { name, pin: this.#pin };
    this.#line.open();
  }

  /** @param {api.Failure} failure */
  #end(failure) {
    const refusal = new Refusal(failure);
    this.#line.close();
    this.#outbox.abandon(refusal);
    if (this.#ending) return;
    [this.#ending, this.#closing] = [refusal, Promise.resolve()];
    if (this.#phase === "new") this.#caller.reject(refusal);
    else this.#tell("closed", refusal);
  }

  #tellEarlyNews() {
    const news = this.#early ?? [];
    this.#early = null;
    for (const [name, value] of news) this.#tell(name, value);
  }

  /** @type {(name: string, value: unknown) => void} */
  #tell(name, value) {
    if (this.#early) this.#early.push([name, value]);
    else if (name === "closed" && value && !this.#listeners.has(name)) throwLater(value);
    else this.#listeners.tell(name, value);
  }
}
