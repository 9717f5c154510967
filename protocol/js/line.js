// A player's place on a server, which outlasts links: says hello on each, and dials again.
/** @import { Failure } from "./battisi.js" */
/** @import { Dial, Request, Timer } from "./link.js" */
import { Link } from "./link.js";
import { offline } from "./refusal.js";

/** Refusals after which the same hello may succeed. */
const PASSING = [
  "server_full",
  "shutting_down",
  "timeout",
  "rate_limited",
  "storage_unavailable",
  "internal",
];

/**
 * @typedef {object} Owner
 * @property {() => object | null} hello The fields for a link that has opened. Null, once closed.
 * @property {(welcome: any, hello: Record<string, any>) => void} welcomed
 * @property {(message: any, request?: Request) => void} [message] Any that follows the welcome.
 * @property {(welcome: any) => void} online The states of the welcome's games have come too.
 * @property {(inDoubt: boolean) => void} [doubt] The link looks open, but an answer is overdue.
 * @property {(failure: Failure) => void} lost The line will try again.
 * @property {(failure: Failure, hello: Record<string, any>) => void} turnedAway It will not.
 */

export class Line {
  isOnline = false;
  /** @type {Link | null} */
  #link = null;
  #hello = {};
  /** @type {any} This link's. */
  #welcome = null;
  /** @type {Set<string>} The games whose states are to follow it. */
  #due = new Set();
  #attempts = 0;
  /** @type {Timer} */
  #retry;
  #dial;
  #owner;
  #waits;

  /**
   * @param {Dial} dial
   * @param {Owner} owner
   * @param {{first_retry_ms?: number, longest_retry_ms?: number}} [waits]
   */
  constructor(dial, owner, waits = {}) {
    this.#dial = dial;
    this.#owner = owner;
    this.#waits = waits;
  }

  /** Dials now, in place of any link that it has. */
  open() {
    this.close();
    this.#link = new Link(this.#dial, {
      opened: () => this.#greet(),
      message: (message, request) => this.#receive(message, request),
      doubt: this.#owner.doubt,
      lost: (message) => this.#lose({ code: "offline", message }),
    });
  }

  /** Dials after a wait that doubles with each failure, and that differs between clients. */
  openLater(leastMs = 0) {
    this.close();
    const { first_retry_ms = 250, longest_retry_ms = 3000 } = this.#waits;
    const ms = Math.min(first_retry_ms * 2 ** this.#attempts++, longest_retry_ms);
    this.#retry = setTimeout(() => this.open(), leastMs + ms * (0.75 + Math.random() / 2));
  }

  /** The device woke or found a network: do not wait for a timer. */
  wake() {
    if (this.#link) this.#link.probe();
    else if (this.#retry) this.open();
  }

  /** Without telling the owner. */
  close() {
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#link = this.#welcome = null;
    this.#retry = undefined;
    this.isOnline = false;
  }

  /** @type {Link["request"]} */
  request(type, fields) {
    if (!this.isOnline || !this.#link) return Promise.reject(offline());
    return this.#link.request(type, fields);
  }

  #greet() {
    const hello = this.#owner.hello();
    if (!hello) return;
    const link = this.#link;
    // Anything but a hello that could not be sent has ended the link by then.
    link?.request("hello", (this.#hello = hello)).catch(({ code = "bad_request", message }) => {
      if (link === this.#link) this.#refused({ code, message });
    });
  }

  /** @type {(message: any, request?: Request) => void} */
  #receive(message, request) {
    if (message.type === "error" && (!this.#welcome || message.code === "replaced"))
      return this.#refused(message);
    if (message.type === "welcome") {
      [this.#welcome, this.#due] = [message, new Set(message.games)];
      this.#owner.welcomed(message, this.#hello);
    } else if (this.#welcome) this.#owner.message?.(message, request);
    if (message.type === "state") this.#due.delete(message.game);
    if (this.isOnline || !this.#welcome || this.#due.size) return;
    this.isOnline = true;
    this.#attempts = 0;
    this.#owner.online(this.#welcome);
  }

  /** @param {Failure} failure Coming back after `replaced` would start a tug of war. */
  #refused(failure) {
    if (PASSING.includes(failure.code)) return this.#lose(failure);
    this.close();
    this.#owner.turnedAway(failure, this.#hello);
  }

  /** @param {Failure} failure */
  #lose(failure) {
    this.openLater(failure.retry_ms);
    this.#owner.lost(failure);
  }
}
