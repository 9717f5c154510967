// Which event the wall shows: those under way in turn, or else the last that changed.
/** @import { Tournament } from "../types" */
/** @import { Line } from "../net/paced.js" */
import { Refusal } from "../net/link.js";
import { readPages } from "../net/paced.js";

/** Of the newest events. Any older one is heard of when it changes. */
const MOST_PAGES = 4;

export class CurrentEvents {
  /** @type {Map<string, Tournament>} Newest first, as they were read. */
  #known = new Map();
  /** @type {Set<string>} Those that have changed while the wall looked on, the latest last. */
  #changed = new Set();

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   * @param {() => void} tell
   */
  constructor(line, signal, tell) {
    const read = async () => {
      try {
        const pages = await readPages(
          line,
          signal,
          "events",
          { follow: true },
          ({ length }) => length >= MOST_PAGES,
        );
        this.#takeIn(pages.flatMap((page) => page.events));
        tell();
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    };
    line.whenOnline(read, signal);
    line.on(
      "event",
      (/** @type {Tournament & {re?: number}} */ event) => event.re || (this.#note(event), tell()),
      signal,
    );
  }

  /** @returns {string[]} */
  get ids() {
    const all = [...this.#known.values()];
    const lastDay = all.reduce((day, { date }) => (date > day ? date : day), "");
    // One that was never ended must not keep a later evening's off the wall.
    const running = all.filter(
      ({ event, status, date }) =>
        status === "running" && (date === lastDay || this.#changed.has(event)),
    );
    if (running.length) return running.map(({ event }) => event);
    const latest = [...this.#changed].filter((id) => this.#known.has(id)).pop() ?? all[0]?.event;
    return latest ? [latest] : [];
  }

  /** @param {Tournament} event */
  #note(event) {
    this.#known.set(event.event, event);
    this.#changed.delete(event.event);
    this.#changed.add(event.event);
  }

  /** @param {Tournament[]} events One that was made during an outage counts as changed. */
  #takeIn(events) {
    const missed = this.#known.size ? events.filter(({ event }) => !this.#known.has(event)) : [];
    this.#known = new Map(events.map((event) => [event.event, event]));
    for (const event of missed.reverse()) this.#note(event);
  }
}
