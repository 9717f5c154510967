// A paged list whose rows never move by themselves: what arrives goes to the end, or waits behind
// Show more, and what leaves stays in its place. So it must be the last thing on its screen.
import { Refusal } from "../net/link.js";
import { t } from "../text/language.js";
import { failureText } from "../text/phrases.js";
import { fill, h, setText } from "./dom.js";
import { Slots } from "./slots.js";

const ROWS_AT_ONCE = 36;
const MOST_PAGES_AT_ONCE = 6;
const MOST_ROWS = 360;
const MOST_QUEUED = 2000;

/**
 * @template T
 * @typedef {object} Source
 * @property {(cursor?: number) => Promise<{items: T[], next: number | null}>} read
 * @property {(item: T) => string | number} keyOf
 * @property {() => {element: Element, show(item: T): unknown}} makeRow
 * @property {() => string} whenEmpty
 * @property {(item: T, forSure: boolean) => T | null} [missing] What to show for one that is no
 *   longer read. Null takes its row away, which suits only rows that take no taps.
 */

/** @template T */
export class SteadyList {
  /** @type {Map<string | number, {row: ReturnType<Source<T>["makeRow"]>, item: T, round: number}>} */
  #shown = new Map();
  /** @type {Map<string | number, T>} Known, but given no row yet, so that a crowd costs no drawing. */
  #queued = new Map();
  /** @type {number | null | undefined} Undefined before the first page, and null after the last. */
  #cursor;
  /** How many rows there may be without moving Show more. */
  #room = 0;
  /** Counts restarts, to tell answers that came too late. */
  #era = 0;
  /** Counts rechecks, to tell the rows that the latest did not mention. */
  #round = 0;
  #busy = false;
  #problem = "";
  #rows = h("div", { class: "rows" });
  #more = new Slots("menu");
  #note = h("p", { class: "note", role: "status" });
  #source;
  element = h("div", { class: "rows" }, this.#rows, this.#more.element, this.#note);

  /** @param {Source<T>} source */
  constructor(source) {
    this.#source = source;
  }

  /** For the player's own doing, since it replaces every row. */
  restart() {
    this.#era++;
    this.#shown.clear();
    this.#queued.clear();
    this.#cursor = undefined;
    fill(this.#rows);
    return this.#readOn();
  }

  /** @type {(item: T, belongs?: boolean) => void} One that does not belong gets no new row. */
  note(item, belongs = true) {
    const key = this.#source.keyOf(item);
    let row = this.#shown.get(key)?.row;
    if (!row && belongs && this.#shown.size < this.#room) {
      row = this.#source.makeRow();
      this.#rows.append(row.element);
    }
    if (row) this.#shown.set(key, { row, item, round: this.#round });
    row?.show(item);
    if (row || !belongs) this.#queued.delete(key);
    else if (this.#queued.has(key) || this.#queued.size < MOST_QUEUED) this.#queued.set(key, item);
    this.#describe();
  }

  /** @param {boolean} [afterOutage] News was missed, so what the first pages leave out is in doubt. */
  async recheck(afterOutage = false) {
    if (this.#busy) return;
    if (this.#cursor === undefined) return this.#readOn();
    const [era, round] = [this.#era, ++this.#round];
    if (afterOutage) this.#queued.clear();
    /** @type {number | null | undefined} */
    let cursor;
    for (let pages = 0; cursor !== null && pages < MOST_PAGES_AT_ONCE; pages++) {
      cursor = await this.#readPage(cursor).catch(unlessRefused);
      if (cursor === undefined || era !== this.#era || round !== this.#round) return;
    }
    const whole = cursor === null;
    if (whole || afterOutage || this.#cursor === null) this.#cursor = cursor;
    if (!whole) this.#room = this.#shown.size;
    for (const [key, { row, item, round: seen }] of this.#shown) {
      if (seen >= round || !(whole || afterOutage)) continue;
      const instead = this.#source.missing?.(item, whole);
      if (instead !== null) this.note(instead ?? item);
      else if (this.#shown.delete(key)) row.element.remove();
    }
    this.#describe();
  }

  /** @param {number} [cursor] Returns the next. */
  async #readPage(cursor) {
    const era = this.#era;
    const { items, next } = await this.#source.read(cursor);
    if (era === this.#era) for (const item of items) this.note(item);
    return next;
  }

  async #readOn() {
    const era = this.#era;
    this.#busy = true;
    this.#problem = "";
    this.#room = Math.min(this.#shown.size + ROWS_AT_ONCE, MOST_ROWS);
    for (const item of [...this.#queued.values()].slice(0, ROWS_AT_ONCE)) this.note(item);
    this.#describe();
    try {
      for (let pages = 0; pages < MOST_PAGES_AT_ONCE; pages++) {
        if (this.#cursor === null || (this.#cursor && this.#shown.size >= this.#room)) break;
        const next = await this.#readPage(this.#cursor);
        if (era !== this.#era) return;
        this.#cursor = next;
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (era !== this.#era) return;
      this.#problem = failureText(error.failure);
    }
    this.#busy = false;
    if (this.#cursor !== null) this.#room = this.#shown.size;
    this.#describe();
  }

  #describe() {
    const hasMore = this.#cursor !== null || this.#queued.size > 0;
    const isFull = this.#shown.size >= MOST_ROWS;
    const offered = hasMore && !isFull && (this.#cursor !== undefined || !this.#busy);
    const label = t(this.#problem ? "try_again" : "show_more");
    this.#more.show(offered ? [{ label, disabled: this.#busy, run: () => this.#readOn() }] : []);
    const end = hasMore
      ? isFull
        ? t("list_ends")
        : ""
      : this.#shown.size
        ? ""
        : this.#source.whenEmpty();
    setText(this.#note, this.#problem || (this.#busy ? t("loading") : end));
  }
}

/** @param {unknown} error A recheck that fails leaves the rows as they are, until the next. */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}
