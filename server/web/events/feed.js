// One event, kept up to date. A push says only that it has changed, so what is wanted is read again.
/** @import { Failure, Pairing, Standing, Tournament } from "../types" */
/** @import { Line } from "../net/paced.js" */
import { Refusal } from "../net/link.js";
import { fitTogether, readPages, sleep } from "../net/paced.js";
import { listen } from "../ui/dom.js";
import { boardsOf } from "./boards.js";

/** After each reading, so that a room full of phones does not keep the server busy. */
const REST_MS_A_PAGE = 100;

/**
 * @typedef {object} Wants
 * @property {number[]} rounds Those whose pairings are shown.
 * @property {number} rows How many standings, at least.
 * @property {string} [downTo] An entrant whose standing is shown, however low it is.
 */

export class Feed {
  /** @type {Tournament | null} As of the last whole reading, like the rest. */
  event = null;
  /** @type {Standing[]} The first of them. */
  standings = [];
  /** @type {Map<string, Standing>} Everyone who has been read of, some of them earlier. */
  entrants = new Map();
  /** @type {Map<number, import("./boards.js").Match[]>} */
  rounds = new Map();
  /** @type {Failure | null} Why the last reading failed, unless that was the link. */
  failure = null;
  /** @type {Tournament | null} */
  #heard = null;
  #isStale = false;
  #isReading = false;
  #pages = 0;
  #line;
  #signal;
  #id;
  #screen;

  /**
   * @param {Line} line It must be following events.
   * @param {AbortSignal} signal
   * @param {string} id
   * @param {{wants(event: Tournament): Wants, show(): void}} screen
   */
  constructor(line, signal, id, screen) {
    this.#line = line;
    this.#signal = signal;
    this.#id = id;
    this.#screen = screen;
    const hear = (/** @type {Tournament & {re?: number}} */ event) => {
      if (event.event !== id || event.re) return;
      this.#heard = event;
      this.refresh();
    };
    line.on("event", hear, signal);
    line.whenOnline(() => ((this.#heard = null), this.refresh()), signal);
    listen(document, "visibilitychange", () => this.#isStale && this.refresh(), signal);
  }

  /** Reads it again, once any reading under way has ended. */
  async refresh() {
    this.#isStale = true;
    if (this.#isReading) return;
    this.#isReading = true;
    while (this.#isStale && !this.#signal.aborted && !(document.hidden && this.event)) {
      this.#isStale = false;
      this.#pages = 1;
      try {
        await this.#read();
        this.failure = null;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.failure.code !== "offline") this.failure = error.failure;
      }
      if (!this.#signal.aborted) this.#screen.show();
      await sleep(this.#pages * REST_MS_A_PAGE);
    }
    this.#isReading = false;
  }

  async #read() {
    const event = this.#heard ?? (await this.#line.request("event", { event: this.#id }));
    const wants = this.#screen.wants(event);
    /** @type {Map<number, Pairing[]>} */
    const rounds = new Map();
    for (const round of new Set(wants.rounds.filter(Boolean))) {
      const fields = { event: this.#id, round };
      const pages = await readPages(this.#line, this.#signal, "pairings", fields);
      this.#pages += pages.length;
      rounds.set(
        round,
        pages.flatMap((page) => page.pairings),
      );
    }
    // A pairing has only ids, whose names are in the standings.
    const paired = [...rounds.values()].flat().flatMap(({ red, blue }) => [red, blue ?? red]);
    const sought = paired.filter((id) => !this.entrants.has(id));
    await this.#readStandings(wants.rows, wants.downTo ? [...sought, wants.downTo] : sought);
    this.rounds = new Map([...rounds].map(([round, pairings]) => [round, boardsOf(pairings)]));
    this.event = event;
  }

  /** @type {(rows: number, sought: string[]) => Promise<void>} */
  async #readStandings(rows, sought) {
    /** @type {Map<string, Standing>} Pages of two editions may both have someone. */
    const read = new Map();
    const gather = (/** @type {{standings: Standing[]}[]} */ pages) => {
      for (const each of pages[pages.length - 1].standings) read.set(each.id, each);
      return read.size >= rows && sought.every((id) => read.has(id));
    };
    const fields = { event: this.#id };
    const pages = await readPages(this.#line, this.#signal, "standings", fields, gather);
    gather(pages);
    this.#pages += pages.length;
    const isWhole = fitTogether(pages) && pages[pages.length - 1].next === null;
    this.entrants = isWhole ? read : new Map([...this.entrants, ...read]);
    this.standings = [...read.values()].sort((a, b) => a.rank - b.rank);
  }
}
