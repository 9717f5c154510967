// Which events the wall shows, in turn: the one that is pinned, or else those of the latest day.
/** @import { Tournament } from "../types" */
/** @import { Line } from "../net/paced.js" */
import { Refusal } from "../net/link.js";
import { readPages } from "../net/paced.js";
import { keep, kept } from "./line.js";

/** Of the newest events. Any older one is heard of when it changes. */
const MOST_PAGES = 4;

/** Swedish has dates as the server does. */
const today = () => new Date().toLocaleDateString("sv");

/** @param {Tournament} event A league that goes on for weeks belongs to the day of its latest round. */
function dayOf({ event, date }) {
  const { day = "", events = [] } = kept().resumed ?? {};
  return events.includes(event) && day > date && day <= today() ? day : date;
}

/** @param {Tournament} event */
function noteResumed({ event, date }) {
  const [day, before] = [today(), kept().resumed];
  const others = before?.day === day ? before.events.filter((id) => id !== event) : [];
  if (date < day) keep({ resumed: { day, events: [...others, event] } });
}

/** @param {Tournament} event */
const numberOf = ({ event }) => Number(event.slice(1));

/** @param {Tournament} event */
const isOver = ({ status }) => Number(status === "finished");

export class CurrentEvents {
  /** @type {Map<string, Tournament>} */
  #known = new Map();

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   * @param {() => void} tell
   */
  constructor(line, signal, tell) {
    const read = async () => {
      try {
        const newest = await readPages(
          line,
          signal,
          "events",
          { follow: true },
          ({ length }) => length >= MOST_PAGES,
        );
        const pinned = await line.request("events", { pinned: true });
        const events = [...newest, pinned].flatMap((page) => page.events);
        for (const event of events) this.#note(event);
        this.#known = new Map(events.map((event) => [event.event, event]));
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

  /** @returns {string[]} Those that are unfinished come first. */
  get ids() {
    const all = [...this.#known.values()];
    const pinned = all.find((event) => event.pinned);
    if (pinned) return [pinned.event];
    // One that was ended before its first round has nothing to show.
    const shown = all.filter(({ status, round }) => round > 0 || status !== "finished");
    const lastDay = shown.map(dayOf).sort().pop();
    return shown
      .filter((event) => dayOf(event) === lastDay)
      .sort((a, b) => isOver(a) - isOver(b) || numberOf(b) - numberOf(a))
      .map(({ event }) => event);
  }

  /** @param {Tournament} event */
  #note(event) {
    if (event.deleted) return void this.#known.delete(event.event);
    const before = this.#known.get(event.event);
    if (before && event.round > before.round) noteResumed(event);
    this.#known.set(event.event, event);
  }
}
