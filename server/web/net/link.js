// One WebSocket to the daemon: pairs replies with requests, answers pings, notices silence.
/** @import { Failure, Replies } from "../messages" */

const FIRST_PATIENCE_MS = 15000;
const PROBE_PATIENCE_MS = 4000;

/** A request that the server refused, or that was lost with the link (`offline`). */
export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export const offline = () => new Refusal({ code: "offline", message: "no connection" });

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.failure.code : "");

export class Link {
  /** How long the server may be silent before the link counts as dead. */
  patience = FIRST_PATIENCE_MS;
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  /** @type {Map<number, {resolve(reply: any): void, reject(error: Refusal): void}>} */
  #waiting = new Map();
  #lastId = 0;
  #watchdog = 0;
  #listener;

  /** @param {{opened(): void, message(message: any): void, lost(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#socket.onopen = listener.opened;
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
    this.#expectWithin(this.patience);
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
      if (this.#send({ type, id, ...fields })) this.#waiting.set(id, { resolve, reject });
      else reject(offline());
    });
  }

  /** A socket that slept with the phone can look open long after it died. */
  probe() {
    this.#send({ type: "ping" });
    this.#expectWithin(PROBE_PATIENCE_MS);
  }

  /** Ends the link without telling the listener. */
  close() {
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
    this.#expectWithin(this.patience);
    if (message.type === "ping") this.#send({ type: "pong" });
    const asker = this.#waiting.get(message.re);
    this.#waiting.delete(message.re);
    if (message.type === "error") asker?.reject(new Refusal(message));
    else asker?.resolve(message);
    this.#listener.message(message);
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
