// Reads long lists a page at a time, and below the server's rate, so that a move never waits.
/** @import { Replies } from "../types" */
/** @import { Session } from "./session.js" */
import { offline } from "./link.js";

/** @typedef {Pick<Session, "welcome" | "request" | "on" | "whenOnline">} Line A session, or a wall's. */
/** @typedef {"standings" | "pairings" | "record" | "rating_history" | "events" | "admin_players"} Paged */

/** Of the server's rate and of its burst. */
const SHARE = 0.6;
const BURST_MS = 2000;

/** When the requests so far will have been paid for. */
let paidAt = -Infinity;

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {Line} line */
export async function waitForTurn({ welcome }) {
  const rate = welcome?.limits.messages_per_second;
  if (!rate) return;
  const now = performance.now();
  paidAt = Math.max(paidAt, now - BURST_MS) + 1000 / (rate * SHARE);
  if (paidAt > now) await sleep(paidAt - now);
}

/**
 * @template {Paged} T
 * @param {Line} line
 * @param {AbortSignal} signal Once it aborts, this fails as if the link had.
 * @param {T} type
 * @param {object} fields
 * @param {(pages: Replies[T][]) => boolean} [areEnough]
 */
export async function readPages(line, signal, type, fields, areEnough = () => false) {
  const key = type === "events" || type === "admin_players" ? "cursor" : "from";
  /** @type {Replies[T][]} */
  const pages = [];
  /** @type {number | null | undefined} */
  let next;
  do {
    await waitForTurn(line);
    if (signal.aborted) throw offline();
    pages.push(await line.request(type, { ...fields, [key]: next }));
    next = pages[pages.length - 1].next;
  } while (next !== null && !areEnough(pages));
  return pages;
}

/** @param {{edition: number}[]} pages Whether nothing changed while they were read. */
export const fitTogether = (pages) => pages.every(({ edition }) => edition === pages[0].edition);
