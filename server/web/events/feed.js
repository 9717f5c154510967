// One event, kept up to date. A push says only that it has changed, so what is wanted is read again.
/** @import { Failure, Standing, Tournament } from "../types" */
/** @import { Match } from "./boards.js" */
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
 * @property {string} [career] An entrant whose boards of every round are shown.
 */

export class Feed {
  /** @type {Tournament | null} As of the last whole reading, like the rest. */
  event = null;
  /** @type {Standing[]} The first of them. */
  standings = [];
  /** @type {Map<string, Standing>} Everyone who has been read of, some of them earlier. */
  entrants = new Map();
  /** @type {Map<number, Match[]>} */
  rounds = new Map();
  /** @type {{id: string, matches: Match[]} | undefined} */
  career;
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
    const { rows, downTo, career, ...wants } = this.#screen.wants(event);
    /** @type {Map<number, Match[]>} */
    const rounds = new Map();
    for (const round of new Set(wants.rounds.filter(Boolean)))
      rounds.set(round, await this.#readBoards({ round }));
    const theirs = career ? await this.#readBoards({ entrant: career }) : [];
    // A pairing has only ids, whose names are in the standings. A finished event changes seldom,
    // and then perhaps only in a name, so it has them all read again.
    const paired = [...rounds.values(), theirs].flat().flatMap(({ now }) => [now.red, now.blue]);
    const unnamed = paired.filter((id) => !this.entrants.has(id ?? ""));
    const sought = [...(event.status === "finished" ? paired : unnamed), downTo, career];
    await this.#readStandings(rows, /** @type {string[]} */ (sought.filter(Boolean)));
    this.rounds = rounds;
    this.career = career ? { id: career, matches: theirs } : undefined;
    this.event = event;
  }

  /** @param {{round: number} | {entrant: string}} which */
  async #readBoards(which) {
    const fields = { event: this.#id, ...which };
    const pages = await readPages(this.#line, this.#signal, "pairings", fields);
    this.#pages += pages.length;
    return boardsOf(pages.flatMap((page) => page.pairings));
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
