// The wall screen's own place on the server. It is a player of its own, whom no list shows as here,
// and it changes nothing that the browser remembers of anyone else.
/** @import { Announcement, Failure, Replies, Welcome } from "../types" */
import { Line } from "../../../protocol/js/line.js";
import { Listeners } from "../../../protocol/js/listeners.js";
import { dial } from "../net/link.js";
import { recall, remember } from "../net/memory.js";
import { t } from "../text/language.js";

/**
 * @typedef {object} Kept
 * @property {string} [token]
 * @property {string} [pin] It let the wall in, and is shown while `stamp` is the server's.
 * @property {string} [stamp]
 * @property {Announcement[]} [announcements]
 * @property {string} [shown] The event that is on the wall.
 * @property {{day: string, events: string[]}} [resumed] Earlier days' events that had a round then.
 */

export const kept = () => recall("wall") ?? {};

/** @param {Kept} change */
export const keep = (change) => remember("wall", { ...kept(), ...change });

export class WallLine {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Failure | null} Why the last hello failed, or the wall was sent out. */
  failure = null;
  /** Another wall in this browser may store another. */
  #token = kept().token;
  /** @type {string | undefined} Only a newcomer's hello shows whether it is right. */
  #untriedPin;
  #listeners = new Listeners();
  #line = new Line(dial, {
    hello: () => this.#hello(),
    welcomed: (welcome, hello) => this.#welcomed(welcome, hello),
    message: (message) => this.#receive(message),
    online: () => this.#tellPhase(),
    lost: (failure) => {
      if (failure.code !== "offline") this.failure = failure;
      this.#tellPhase();
    },
    turnedAway: (failure, hello) => (this.#turnedAway(failure, !hello.token), this.#tellPhase()),
  });

  get isOnline() {
    return this.#line.isOnline;
  }

  /** @type {(name: string, listener: (message: any) => void, signal?: AbortSignal) => void} */
  on(name, listener, signal) {
    this.#listeners.add(name, listener, signal);
  }

  /** @type {(task: () => void, signal?: AbortSignal) => void} */
  whenOnline(task, signal) {
    if (this.isOnline) task();
    this.on("phase", () => this.isOnline && task(), signal);
  }

  /** @type {<T extends keyof Replies>(type: T, fields?: object) => Promise<Replies[T]>} */
  request(type, fields = {}) {
    return this.#line.request(type, fields);
  }

  /** @param {string} [pin] From the address or the keyboard. */
  start(pin) {
    if (pin && pin !== kept().pin) this.#untriedPin = pin;
    else if (!this.#token && !kept().pin) this.#untriedPin = recall("pin");
    this.#line.open();
    this.#tellPhase();
  }

  #hello() {
    const newcomer = { name: t("wall_name"), pin: this.#untriedPin ?? kept().pin };
    const who = !this.#token || this.#untriedPin ? newcomer : { token: this.#token };
    return { ...who, unlisted: true, says_ready: true };
  }

  /** @type {(welcome: Welcome, hello: Kept) => void} */
  #welcomed(welcome, hello) {
    const [token, stamp] = [welcome.token, welcome.server.pin_stamp];
    const pin = !hello.token ? hello.pin : kept().stamp === stamp ? kept().pin : undefined;
    keep({ token, stamp, pin: stamp ? pin : undefined });
    this.#token = token;
    this.#untriedPin = undefined;
    this.welcome = welcome;
    this.failure = null;
  }

  /** @type {(failure: Failure, wasNew: boolean) => void} */
  #turnedAway(failure, wasNew) {
    const { code, cause, retry_ms } = failure;
    if (code === "replaced" && !cause) {
      // A second wall in this browser has taken the token, so this one comes in afresh.
      this.#token = undefined;
      return this.#line.open();
    }
    this.failure = failure;
    if (code === "replaced") return;
    // Sending a wrong PIN again would lock the address out.
    if (code === "wrong_pin" && !this.#untriedPin) keep({ pin: undefined });
    if (code === "wrong_pin" || this.#token) this.#untriedPin = undefined;
    if (code === "bad_token") keep({ token: (this.#token = undefined) });
    if (code === "bad_token" || (wasNew && this.#token)) this.#line.open();
    else if (code !== "pin_required" && code !== "wrong_pin" && cause !== "banned")
      this.#line.openLater(retry_ms);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "notice" && message.action === "pin") keep({ pin: undefined });
    this.#listeners.tell(message.type, message);
  }

  #tellPhase() {
    this.#listeners.tell("phase", null);
  }
}
