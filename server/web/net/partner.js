// A second of the phone's players, on a link of their own, so that the two can play each other.
/** @import { Replies, State } from "../types" */
/** @import { Session } from "./session.js" */
import { opponentOf } from "../board/geometry.js";
import { readAddress } from "../ui/routes.js";
import { codeOf, Link, offline } from "./link.js";
import { recall, remember } from "./memory.js";
import { noteOther, otherPlayer, proofOf } from "./players.js";

const RETRY_MS = 1000;
/** Once the two have had nothing to play for so long, the partner is no longer shown as here. */
const LINGER_MS = 3000;
/** Refusals of `hello` that no retry mends. */
const FINAL = ["bad_token", "not_allowed"];

export class Partner {
  /** @type {Link | null} */
  #link = null;
  #isIn = false;
  #retry = 0;
  #linger = 0;
  #stopOpening = () => {};
  #session;
  #changed;

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    session.on("phase", (phase) => (phase === "online" ? this.#resume() : this.#hangUp()));
    session.on("handover", () => this.part());
    session.on("inbox", () => this.#keepInStep());
    session.on("state", () => this.#keepInStep());
    addEventListener("hashchange", () => this.#keepInStep());
  }

  get id() {
    return otherPlayer(recall("partner")) && recall("partner");
  }

  /** @param {string} id One of the phone's other players. It takes over from their own phone. */
  async seat(id) {
    this.part();
    remember("partner", id);
    try {
      await this.#connect();
    } catch (error) {
      this.part();
      throw error;
    }
    this.#changed();
  }

  /** @type {<T extends keyof Replies>(type: T, fields: object) => Promise<Replies[T]>} */
  request(type, fields) {
    return this.#isIn && this.#link ? this.#link.request(type, fields) : Promise.reject(offline());
  }

  /** @type {Session["leave"]} */
  async leave(how, game) {
    await this.request(how, { game });
  }

  wake() {
    this.#link?.probe();
  }

  /** @type {(state: State) => State} A game between the two is shown to whoever is to act in it. */
  view(state) {
    if (!this.#isAgainst(state)) return state;
    const you = state.offer ? opponentOf(state.offer.by) : state.result ? state.you : state.turn;
    return { ...state, you, together: true, claim_ms: null, abort_ms: undefined };
  }

  /** @param {State} state */
  #isAgainst({ you, players }) {
    return !!this.id && !!you && you !== "both" && players[opponentOf(you)]?.id === this.id;
  }

  /** The partner is ready for a board whenever the player is, and goes once nothing is left. */
  #keepInStep() {
    clearTimeout(this.#linger);
    if (!this.#isIn) return;
    const { games, inbox } = this.#session;
    const isWanted = (/** @type {State} */ each) => !each.result || each.game === readAddress()[1];
    let isNeeded = games.all.some((state) => isWanted(state) && this.#isAgainst(state));
    for (const { event, fixture } of inbox.entries.values()) {
      if (!fixture || fixture.opponent.id !== this.id) continue;
      isNeeded = true;
      const { game, ready, opponent_ready } = fixture;
      if (!game && ready !== opponent_ready)
        this.request("event_ready", { event, ready }).catch(() => {});
    }
    if (!isNeeded) this.#linger = setTimeout(() => this.part(), LINGER_MS);
  }

  #resume() {
    if (this.id) this.#connect().catch((error) => this.#recover(codeOf(error)));
  }

  /** @param {string} code */
  #recover(code) {
    if (FINAL.includes(code)) return this.part();
    this.#hangUp();
    if (this.#session.phase === "online") this.#retry = setTimeout(() => this.#resume(), RETRY_MS);
  }

  async #connect() {
    this.#hangUp();
    /** @type {Link} */
    const link = await new Promise((resolve, reject) => {
      this.#stopOpening = () => reject(offline());
      this.#link = new Link({
        opened: () => this.#link && resolve(this.#link),
        message: ({ code }) => code === "replaced" && this.part(),
        lost: () => (this.#isIn ? this.#recover("offline") : this.#stopOpening()),
      });
    });
    const proof = proofOf(otherPlayer(this.id) ?? {});
    const welcome = await link.request("hello", { ...proof, step_down: true, says_ready: true });
    link.expectPings(welcome);
    noteOther(welcome);
    this.#isIn = true;
    this.#keepInStep();
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearTimeout(this.#linger);
    this.#stopOpening();
    this.#link?.close();
    this.#link = null;
    this.#isIn = false;
  }

  part() {
    this.#hangUp();
    remember("partner", undefined);
    this.#changed();
  }
}
