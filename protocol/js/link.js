// One connection: pairs replies with requests, answers pings, and notices silence.
import { MAX_LINE_BYTES } from "./facts.js";
import { offline, Refusal } from "./refusal.js";

const FIRST_PATIENCE_MS = 15000;
const LEAST_PATIENCE_MS = 5000;
const PROBE_PATIENCE_MS = 4000;
/** A request that meets this much silence is followed by a ping, and as much again is told. */
const OVERDUE_MS = 700;
/** Of the text that pieces bring ahead of one reply. */
const LONGEST_TEXT = 64 << 20;
/** Refusals of a line whose id the server could not read. */
const UNREADABLE = ["bad_json", "bad_request"];

/** @typedef {{opened(): void, heard(line: string): void, closed(why: string): void}} Ends */
/** @typedef {(ends: Ends) => {send(line: string): void, close(): void}} Dial */
/** @typedef {{type: string, fields: Record<string, any>}} Request */
/** @typedef {ReturnType<typeof setTimeout> | undefined} Timer */
/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: any, request?: Request) => void} [message] Before its asker has it.
 * @property {(inDoubt: boolean) => void} [doubt]
 * @property {(why: string) => void} lost
 */

export class Link {
  /** How long the server may be silent before the link counts as dead. */
  #patience = FIRST_PATIENCE_MS;
  /** @type {Map<number, Request & {resolve(reply: any): void, reject(error: Refusal): void}>} */
  #waiting = new Map();
  #lastId = 0;
  #pieces = "";
  /** @type {Timer} */
  #watchdog;
  /** @type {Timer} */
  #overdue;
  /** @type {"heard" | "asked" | "probed" | "doubted"} */
  #silence = "heard";
  /** @type {"opening" | "open" | "closed"} */
  #phase = "opening";
  #listener;
  #socket;

  /**
   * @param {Dial} dial
   * @param {Listener} listener
   */
  constructor(dial, listener) {
    this.#listener = listener;
    this.#socket = dial({
      opened: () => {
        if (this.#phase === "closed") return;
        this.#phase = "open";
        listener.opened();
      },
      heard: (line) => this.#phase === "open" && this.#receive(line),
      closed: (why) => this.#lose(why),
    });
    this.#expectWithin(this.#patience);
  }

  /** @type {(type: string, fields: object) => Promise<any>} Fails as `offline` with the link. */
  request(type, fields) {
    return new Promise((resolve, reject) => {
      if (this.#phase !== "open") throw offline();
      const id = ++this.#lastId;
      this.#send({ ...fields, type, id });
      this.#waiting.set(id, { type, fields, resolve, reject });
      if (this.#silence !== "heard") return;
      this.#silence = "asked";
      this.#overdue = setTimeout(() => this.probe(), OVERDUE_MS);
    });
  }

  /** A socket that slept with a phone can look open long after it died. */
  probe() {
    if (this.#silence === "probed" || this.#silence === "doubted") return;
    this.#silence = "probed";
    if (this.#phase === "open") this.#send({ type: "ping" });
    this.#expectWithin(PROBE_PATIENCE_MS);
    clearTimeout(this.#overdue);
    this.#overdue = setTimeout(() => {
      this.#silence = "doubted";
      this.#listener.doubt?.(true);
    }, OVERDUE_MS);
  }

  /** Ends the link without telling the listener. */
  close() {
    this.#phase = "closed";
    clearTimeout(this.#overdue);
    clearTimeout(this.#watchdog);
    this.#socket.close();
    for (const { reject } of this.#waiting.values()) reject(offline());
    this.#waiting.clear();
  }

  /** @param {object} message One that is too long would cost the connection. */
  #send(message) {
    const line = JSON.stringify({ ...message, v: 1 });
    if (new TextEncoder().encode(line).length > MAX_LINE_BYTES) {
      const message = `the request does not fit in ${MAX_LINE_BYTES} bytes`;
      throw new Refusal({ code: "line_too_long", message });
    }
    this.#socket.send(line);
  }

  /** @param {string} line */
  #receive(line) {
    const message = parsed(line);
    if (!message?.type) return this.#lose("that is not a Battisi server");
    if (message.type === "welcome") {
      const { ping_ms, missed_pings } = message.limits;
      // A longer timer would fire at once.
      this.#patience = Math.min(Math.max(LEAST_PATIENCE_MS, ping_ms * missed_pings), 2 ** 31 - 1);
    }
    this.#expectWithin(this.#patience);
    clearTimeout(this.#overdue);
    if (this.#silence === "doubted") this.#listener.doubt?.(false);
    this.#silence = "heard";
    if (message.type === "ping") this.#send({ type: "pong" });
    else if (message.type === "piece") this.#gather(message.text);
    else this.#deliver(message);
  }

  /** @param {string} text */
  #gather(text) {
    this.#pieces += text;
    if (this.#pieces.length <= LONGEST_TEXT) return;
    const tooLong = new Refusal({ code: "line_too_long", message: "a reply had over 64 MiB" });
    this.#waiting.get(this.#nextInLine())?.reject(tooLong);
    this.#lose(tooLong.message);
  }

  /** @param {any} message */
  #deliver(message) {
    message.received = Date.now();
    if (message.type === "export") [message.text, this.#pieces] = [this.#pieces + message.text, ""];
    const id = message.re ?? (UNREADABLE.includes(message.code) && this.#nextInLine());
    const asker = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (message.type === "error") asker?.reject(new Refusal(message));
    else asker?.resolve(message);
    this.#listener.message?.(message, asker);
  }

  /** The id of the request that is answered next. Only a hint may be overtaken. */
  #nextInLine() {
    return [...this.#waiting].find(([, { type }]) => type !== "hint")?.[0] ?? 0;
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose("the server does not answer"), ms);
  }

  /** @param {string} why */
  #lose(why) {
    if (this.#phase === "closed") return;
    this.close();
    this.#listener.lost(why);
  }
}

/** @param {string} line */
function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
