// Requests without a reply. They wait out an outage in order, and go again if that is safe.
/** @import { Line } from "./line.js" */
/** @import { Request } from "./link.js" */
import { REPEATABLE } from "./facts.js";
import { Refusal } from "./refusal.js";

const MOST_WAITING = 256;
/** Well below what the server lets wait for its rate, whatever that is. */
const MOST_IN_FLIGHT = 12;

/**
 * @typedef {object} Progress
 * @property {boolean} [isInFlight]
 * @property {boolean} [wasLost] A link broke under it, so it may have counted.
 * @property {(reply: any) => void} resolve
 * @property {(error: unknown) => void} reject
 */
/** @typedef {Request & Progress} Pending */

/** @param {Request} request */
function isRepeatable({ type, fields }) {
  const when = REPEATABLE[type];
  if (typeof when !== "object") return when === true;
  return when.with ? !!fields[when.with] : !fields[when.without ?? ""];
}

/** @param {string} why */
const inDoubt = (why) =>
  new Refusal({ code: "timeout", message: `${why}, so the request may or may not have counted` });

export class Outbox {
  /** @type {Pending[]} */
  #pending = [];
  #emptied = () => {};
  #line;

  /** @param {Line} line */
  constructor(line) {
    this.#line = line;
  }

  /** @param {Request & Partial<Progress>} request It is marked as it goes. */
  add(request) {
    return new Promise((resolve, reject) => {
      if (this.#pending.length >= MOST_WAITING) {
        const message = `${MOST_WAITING} requests are already waiting for a reply`;
        throw new Refusal({ code: "rate_limited", message });
      }
      this.#pending.push(Object.assign(request, { resolve, reject }));
      this.send();
    });
  }

  /** Whatever is due. */
  send() {
    if (!this.#line.isOnline) return;
    for (const request of this.#pending.slice(0, MOST_IN_FLIGHT))
      if (!request.isInFlight) this.#deliver(request);
  }

  /** @param {number} ms The longest to wait. */
  async drain(ms) {
    if (!this.#pending.length) return;
    await new Promise((done) => {
      const timer = setTimeout(done, ms);
      this.#emptied = () => done(clearTimeout(timer));
    });
  }

  /** @param {Refusal} refusal For those that cannot have counted. */
  abandon(refusal) {
    for (const { isInFlight, wasLost, reject } of this.#pending.splice(0))
      reject(isInFlight || wasLost ? inDoubt(refusal.message) : refusal);
    this.#emptied();
  }

  /** @param {Pending} request */
  async #deliver(request) {
    request.isInFlight = true;
    try {
      request.resolve(await this.#line.request(request.type, request.fields));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) request.reject(error);
      else if (!isRepeatable(request)) request.reject(inDoubt("the link broke before the reply"));
      else return void Object.assign(request, { isInFlight: false, wasLost: true });
    }
    this.#pending = this.#pending.filter((each) => each !== request);
    if (!this.#pending.length) this.#emptied();
    this.send();
  }
}
