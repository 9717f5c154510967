// Who has no phone: an organiser added them, and they have not come in on one.
/** @import { Session } from "../net/session.js" */
/** @import { Context } from "./entering.js" */
import { Refusal } from "../net/link.js";
import { readPages } from "../net/paced.js";

/** Of the newest players. It is enough for the largest event, and spares a school's whole roll. */
const MOST_PAGES = 32;

/** @type {(session: Session, signal: AbortSignal) => Promise<Set<string>>} Their ids. */
export async function peopleWithoutPhones(session, signal) {
  const areEnough = (/** @type {unknown[]} */ pages) => pages.length >= MOST_PAGES;
  const pages = await readPages(session, signal, "admin_players", { kept: true }, areEnough);
  const people = pages.flatMap((page) => page.players);
  return new Set(people.filter((each) => each.added && !each.connected).map(({ id }) => id));
}

/** @param {Context} context Of the event's entrants. False if the server cannot be asked. */
export async function mostHaveNoPhone({ session, feed, signal }) {
  const entrants = [...feed.entrants.values()].filter(({ left }) => !left);
  try {
    const phoneless = await peopleWithoutPhones(session, signal);
    return 2 * entrants.filter(({ id }) => phoneless.has(id)).length > entrants.length;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}
