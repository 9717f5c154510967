// Whether this phone acts as an organiser. Once it has been lent, only the key makes it one again.
/** @import { Welcome } from "../types" */
/** @import { Session } from "./session.js" */
import { recall, remember } from "./memory.js";

export class Role {
  isHeld = false;
  /** The player is an organiser, but this phone does not act as one. */
  needsKey = false;
  #session;
  #changed;

  /**
   * @param {Session} session
   * @param {(isHeld: boolean) => void} changed
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    const giveUp = () => void session.request("step_down").catch(() => {});
    session.on("handover", () => this.isHeld && giveUp());
  }

  /** @param {string} key The session keeps the token that comes with the role. */
  async take(key) {
    await this.#session.request("organise", { key, new_token: true });
    this.#set(true, false);
  }

  async stepDown() {
    await this.#session.request("step_down");
    this.#set(false, true);
  }

  /** For `hello`. An earlier release put an organiser's token by with its role. */
  get greeting() {
    return { step_down: recall("role") === "lent" || undefined };
  }

  /** @param {Welcome} welcome */
  welcomed({ organiser, key_needed }) {
    this.#set(!!organiser, !!key_needed);
  }

  /** @param {string} action */
  noticed(action) {
    if (action === "grant" || action === "revoke") this.#set(action === "grant", false);
  }

  /** @param {string} cause */
  refused(cause) {
    if (cause === "not_organiser" || cause === "key_needed")
      this.#set(false, cause === "key_needed");
  }

  /** Another player may be about to have the phone. */
  forget() {
    this.isHeld = this.needsKey = false;
  }

  /** @type {(isHeld: boolean, needsKey: boolean) => void} */
  #set(isHeld, needsKey) {
    const isNews = isHeld !== this.isHeld || needsKey !== this.needsKey;
    [this.isHeld, this.needsKey] = [isHeld, needsKey];
    remember("role", isHeld ? "held" : undefined);
    if (isNews) this.#changed(isHeld);
  }
}
