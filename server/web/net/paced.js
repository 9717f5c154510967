// Reads as much of a long list as a screen needs.
/** @import { Items, Replies } from "../types" */
/** @import { Session } from "./session.js" */
import { pagesOf } from "../../../protocol/js/pages.js";

export { sleep, waitForTurn } from "../../../protocol/js/pages.js";

/** @typedef {Pick<Session, "welcome" | "request" | "on" | "whenOnline">} Line A session, or a wall's. */

/**
 * @template {keyof Items} T
 * @param {Line} line
 * @param {AbortSignal} signal Once it aborts, this fails as if the link had.
 * @param {T} type
 * @param {object} fields
 * @param {(pages: Replies[T][]) => boolean} [areEnough]
 */
export async function readPages(line, signal, type, fields, areEnough = () => false) {
  /** @type {Replies[T][]} */
  const pages = [];
  for await (const page of pagesOf(line, type, fields, signal)) {
    pages.push(page);
    if (page.next !== null && areEnough(pages)) break;
  }
  return pages;
}

/** @param {{edition: number}[]} pages Whether nothing changed while they were read. */
export const fitTogether = (pages) => pages.every(({ edition }) => edition === pages[0].edition);
