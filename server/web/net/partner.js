// A second of the phone's players, on a link of their own, so that the two can play each other.
/** @import { Replies, State } from "../types" */
/** @import { Session } from "./session.js" */
import { Line } from "../../../protocol/js/line.js";
import { opponentOf } from "../board/geometry.js";
import { readAddress } from "../ui/routes.js";
import { dial, offline, Refusal } from "./link.js";
import { recall, remember } from "./memory.js";
import { noteOther, otherPlayer, proofOf } from "./players.js";

/** Once the two have had nothing to play for so long, the partner is no longer shown as here. */
const LINGER_MS = 3000;

export class Partner {
  #line = new Line(dial, {
    hello: () => ({ ...proofOf(otherPlayer(this.id) ?? {}), step_down: true, says_ready: true }),
    welcomed: noteOther,
    online: () => (this.#seating?.resolve(), this.#keepInStep()),
    lost: (failure) => (clearTimeout(this.#linger), this.#seating?.reject(new Refusal(failure))),
    turnedAway: (failure) => (this.#seating?.reject(new Refusal(failure)), this.part()),
  });
  /** @type {{resolve(): void, reject(error: Refusal): void} | undefined} The last `seat`'s. */
  #seating;
  #linger = 0;
  #session;
  #changed;

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    session.on("phase", (phase) =>
      phase === "online" && this.id ? this.#line.open() : this.#hangUp(),
    );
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
      this.#line.open();
      await /** @type {Promise<void>} */ (
        new Promise((resolve, reject) => (this.#seating = { resolve, reject }))
      );
    } catch (error) {
      this.part();
      throw error;
    }
    this.#changed();
  }

  /** @type {<T extends keyof Replies>(type: T, fields: object) => Promise<Replies[T]>} */
  request(type, fields) {
    return this.#line.request(type, fields);
  }

  /** @type {Session["leave"]} */
  async leave(how, game) {
    await this.request(how, { game });
  }

  wake() {
    this.#line.wake();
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
    if (!this.#line.isOnline) return;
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

  #hangUp() {
    clearTimeout(this.#linger);
    this.#seating?.reject(offline());
    this.#line.close();
  }

  part() {
    this.#hangUp();
    remember("partner", undefined);
    this.#changed();
  }
}
