// One WebSocket to the daemon: pairs replies with requests, answers pings, notices silence.
/** @import { Failure, Replies, Welcome } from "../types" */

const FIRST_PATIENCE_MS = 15000;
const LEAST_PATIENCE_MS = 5000;
const PROBE_PATIENCE_MS = 4000;
/** A request that meets this much silence is followed by a ping, and as much again is told. */
const OVERDUE_MS = 700;

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: any) => void} [message]
 * @property {(inDoubt: boolean) => void} [doubt]
 * @property {() => void} lost
 */

/** A request that the server refused, or that was lost with the link (`offline`). */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.code);
    this.failure = failure;
  }
}

export const offline = () => new Refusal({ code: "offline" });

/** @param {unknown} error Any other than a Refusal is a fault of the page's, and is thrown on. */
export function failureOf(error) {
  if (error instanceof Refusal) return error.failure;
  throw error;
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.failure.code : "");

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Refusal ? error.failure.cause : undefined);

export class Link {
  /** How long the server may be silent before the link counts as dead. */
  #patience = FIRST_PATIENCE_MS;
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  /** @type {Map<number, {resolve(reply: any): void, reject(error: Refusal): void}>} */
  #waiting = new Map();
  #lastId = 0;
  #watchdog = 0;
  #overdue = 0;
  /** @type {"heard" | "asked" | "probed" | "doubted"} */
  #silence = "heard";
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket.onopen = listener.opened;
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#expectWithin(this.#patience);
  }

  /**
   * @template {keyof Replies} T
   * @param {T} type
   * @param {object} fields
   * @returns {Promise<Replies[T]>}
   */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      if (!this.#send({ type, id, ...fields })) return reject(offline());
      this.#waiting.set(id, { resolve, reject });
      if (this.#silence !== "heard") return;
      this.#silence = "asked";
      this.#overdue = setTimeout(() => this.probe(), OVERDUE_MS);
    });
  }

  /** @param {Welcome} welcome It says how often the server pings. */
  expectPings({ limits }) {
    this.#patience = Math.max(LEAST_PATIENCE_MS, limits.ping_ms * limits.missed_pings);
  }

  /** A socket that slept with the phone can look open long after it died. */
  probe() {
    if (this.#silence === "probed" || this.#silence === "doubted") return;
    this.#silence = "probed";
    this.#send({ type: "ping" });
    this.#expectWithin(PROBE_PATIENCE_MS);
    clearTimeout(this.#overdue);
    this.#overdue = setTimeout(() => {
      this.#silence = "doubted";
      this.#listener.doubt?.(true);
    }, OVERDUE_MS);
  }

  /** Ends the link without telling the listener. */
  close() {
    clearTimeout(this.#overdue);
    clearTimeout(this.#watchdog);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const { reject } of this.#waiting.values()) reject(offline());
    this.#waiting.clear();
  }

  /** @param {object} message */
  #send(message) {
    const open = this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify({ v: 1, ...message }));
    return open;
  }

  /** @param {any} message */
  #receive(message) {
    this.#expectWithin(this.#patience);
    clearTimeout(this.#overdue);
    if (this.#silence === "doubted") this.#listener.doubt?.(false);
    this.#silence = "heard";
    message.received = Date.now();
    if (message.type === "ping") this.#send({ type: "pong" });
    const asker = this.#waiting.get(message.re);
    this.#waiting.delete(message.re);
    if (message.type === "error") asker?.reject(new Refusal(message));
    else asker?.resolve(message);
    this.#listener.message?.(message);
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), ms);
  }

  #lose() {
    this.close();
    this.#listener.lost();
  }
}

/**
 * Asks one thing on a new link, and closes it.
 * @type {<T extends keyof Replies>(type: T, fields: object) => Promise<Replies[T]>}
 */
export const askOnce = (type, fields) =>
  new Promise((resolve, reject) => {
    /** @type {Link} */
    const link = new Link({
      opened: () =>
        link
          .request(type, fields)
          .then(resolve, reject)
          .finally(() => link.close()),
      lost: () => reject(offline()),
    });
  });
