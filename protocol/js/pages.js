// Reads long lists a page at a time, and below the server's rate, so that a move never waits.
/** @import { WelcomeMessage } from "./wire.js" */
import { EMPTY_REVIEW_WAIT_MS, PAGING } from "./facts.js";
import { failureOf, offline, Refusal } from "./refusal.js";

/**
 * @typedef {object} Source
 * @property {Pick<WelcomeMessage, "limits"> | null} welcome
 * @property {(type: any, fields: object) => Promise<any>} request
 */

/** Of the server's rate. */
const SHARE = 0.6;
/** Three quarters of the server's burst, which a round of the largest event needs. */
const BURST_MS = 2500;
const MOST_READINGS = 20;

/** @type {WeakMap<Source, number>} When the requests so far will have been paid for. */
const paidAt = new WeakMap();

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** @param {Source} source */
export async function waitForTurn(source) {
  const rate = source.welcome?.limits.messages_per_second;
  if (!rate) return;
  const now = performance.now();
  const due = Math.max(paidAt.get(source) ?? -Infinity, now - BURST_MS) + 1000 / (rate * SHARE);
  paidAt.set(source, due);
  if (due > now) await sleep(due - now);
}

/**
 * Asks for each page only when it is wanted.
 * @param {Source} source
 * @param {string} type
 * @param {object} fields
 * @param {AbortSignal} [signal] Once it aborts, this fails as if the link had.
 */
export async function* pagesOf(source, type, fields, signal) {
  for (;;) {
    await waitForTurn(source);
    if (signal?.aborted) throw offline();
    const page = await source.request(type, fields);
    yield page;
    if (page.next === null) return;
    if (type === "review" && !page.turns.length) await sleep(EMPTY_REVIEW_WAIT_MS);
    fields = { ...fields, [PAGING[type].key]: page.next };
  }
}

/**
 * Every page of one edition.
 * @type {(source: Source, type: string, fields: object) => Promise<any[]>}
 */
export async function fittingPages(source, type, fields) {
  for (let readings = 1; ; readings++) {
    try {
      const [pages, { edition }] = [/** @type {any[]} */ ([]), PAGING[type]];
      for await (const page of pagesOf(source, type, fields)) {
        pages.push(page);
        if (edition && page[edition] !== pages[0][edition])
          throw new Refusal({ code: "stale_seq", message: `the ${type} kept changing` });
      }
      return pages;
    } catch (error) {
      if (failureOf(error).code !== "stale_seq" || readings === MOST_READINGS) throw error;
    }
  }
}

/** @type {(source: Source, type: string, fields: object) => AsyncGenerator<any, void>} */
export async function* itemsOf(source, type, fields) {
  if (!PAGING[type]) throw new TypeError(`${type} has no pages: use ask()`);
  const { items, edition } = PAGING[type];
  // What is handed over cannot be taken back, so a list that may start again is read whole first.
  const mayRestart = edition || type === "record";
  const pages = mayRestart ? fittingPages(source, type, fields) : pagesOf(source, type, fields);
  const leftOut = [];
  for await (const page of await pages) {
    if (page[items].length) yield* [page[items]].flat();
    leftOut.push(...(page.gone ?? []), ...(page.damaged ? [`${page.damaged} damaged`] : []));
  }
  const message = `the export lacks games: ${leftOut.join(", ")}`;
  if (leftOut.length) throw new Refusal({ code: "no_such_game", message });
}
