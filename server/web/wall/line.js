// The wall screen's own place on the server. It is a player of its own, whom no list shows as here,
// and it changes nothing that the browser remembers of anyone else.
/** @import { Announcement, Failure, Replies, Welcome } from "../types" */
import { Link, offline, Refusal } from "../net/link.js";
import { recall, remember } from "../net/memory.js";
import { t } from "../text/language.js";
import { listen } from "../ui/dom.js";

const RETRY_MS = 2000;

/**
 * @typedef {object} Kept
 * @property {string} [token]
 * @property {string} [pin] It let the wall in, and is shown while `stamp` is the server's.
 * @property {string} [stamp]
 * @property {Announcement[]} [announcements]
 */

export const kept = () => recall("wall") ?? {};

/** @param {Kept} change */
export const keep = (change) => remember("wall", { ...kept(), ...change });

export class WallLine {
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Failure | null} Why the last hello failed, or the wall was sent out. */
  failure = null;
  isOnline = false;
  /** Another wall in this browser may store another. */
  #token = kept().token;
  /** @type {string | undefined} Only a newcomer's hello shows whether it is right. */
  #untriedPin;
  /** @type {Link | null} */
  #link = null;
  #retry = 0;
  #events = new EventTarget();

  /** @type {(name: string, listener: (message: any) => void, signal?: AbortSignal) => void} */
  on(name, listener, signal) {
    listen(this.#events, name, (event) => listener(event.detail), signal);
  }

  /** @type {(task: () => void, signal?: AbortSignal) => void} */
  whenOnline(task, signal) {
    if (this.isOnline) task();
    this.on("phase", () => this.isOnline && task(), signal);
  }

  /** @type {<T extends keyof Replies>(type: T, fields?: object) => Promise<Replies[T]>} */
  request(type, fields = {}) {
    return this.isOnline && this.#link
      ? this.#link.request(type, fields)
      : Promise.reject(offline());
  }

  /** @param {string} [pin] From the address or the keyboard. */
  start(pin) {
    if (pin && pin !== kept().pin) this.#untriedPin = pin;
    else if (!this.#token && !kept().pin) this.#untriedPin = recall("pin");
    this.#connect();
  }

  #connect() {
    this.#rest();
    this.#link = new Link({
      opened: () => this.#hello(),
      message: (message) => this.#receive(message),
      lost: () => this.#retryIn(RETRY_MS),
    });
  }

  #rest() {
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#link = null;
    this.isOnline = false;
    this.#emit("phase", null);
  }

  /** @param {number} ms */
  #retryIn(ms) {
    this.#rest();
    this.#retry = setTimeout(() => this.#connect(), ms);
  }

  async #hello() {
    const link = /** @type {Link} */ (this.#link);
    const pin = this.#untriedPin ?? kept().pin;
    const isNew = !this.#token || !!this.#untriedPin;
    const who = isNew ? { name: t("wall_name"), pin } : { token: this.#token };
    try {
      const welcome = await link.request("hello", { ...who, unlisted: true, says_ready: true });
      const { token, server } = welcome;
      const stamp = server.pin_stamp;
      keep({
        token,
        stamp,
        pin: !stamp ? undefined : isNew ? pin : kept().stamp === stamp ? kept().pin : undefined,
      });
      link.expectPings(welcome);
      this.#token = token;
      this.#untriedPin = undefined;
      this.welcome = welcome;
      this.failure = null;
      this.isOnline = true;
      this.#emit("phase", null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.failure.code !== "offline") this.#turnedAway(error.failure, isNew);
    }
  }

  /** @type {(failure: Failure, wasNew: boolean) => void} */
  #turnedAway(failure, wasNew) {
    const { code, cause, retry_ms = 0 } = failure;
    this.failure = failure;
    // Sending a wrong PIN again would lock the address out.
    if (code === "wrong_pin" && !this.#untriedPin) keep({ pin: undefined });
    if (code === "wrong_pin" || this.#token) this.#untriedPin = undefined;
    if (code === "bad_token") keep({ token: (this.#token = undefined) });
    if (code === "bad_token" || (wasNew && this.#token)) this.#connect();
    else if (code === "pin_required" || code === "wrong_pin" || cause === "banned") this.#rest();
    else this.#retryIn(retry_ms + RETRY_MS);
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "notice" && message.action === "pin") keep({ pin: undefined });
    if (message.code !== "replaced") return this.#emit(message.type, message);
    if (message.cause) {
      this.failure = message;
      return this.#rest();
    }
    // A second wall in this browser has taken the token, so this one comes in afresh.
    this.#token = undefined;
    this.#connect();
  }

  /** @type {(name: string, detail: unknown) => void} */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
