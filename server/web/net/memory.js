// What the page remembers between visits, shared by all its tabs.

/**
 * What belongs to one person.
 * @typedef {object} Player
 * @property {string} token
 * @property {string} id The server's and the player's. It outlasts a change of token, and without
 *   one the server's cookie lets the player in. One from the cookie lacks the server's part.
 * @property {string} name
 * @property {number} looks Of the name, as the server last told it.
 * @property {string} language
 * @property {string} level
 * @property {string[]} resignations Games given up that the server has not confirmed.
 * @property {string[]} aborts Likewise, games called off.
 * @property {string[]} following Games whose end the player has not seen.
 * @property {string} lessonGame
 * @property {string[]} lessonsDone
 * @property {boolean} knowsCard They need not be offered it.
 */

/**
 * What belongs to the browser.
 * @typedef {object} Shared
 * @property {Partial<Player>[]} others The players who are not the current one.
 * @property {"held" | "lent"} role The current token is an organiser's; or was put by, and must not act as one.
 * @property {string} partner The id of another of the phone's players, who is playing on it too.
 * @property {boolean} choosing Nobody is current, and one of the others is the likeliest to come.
 * @property {string} pin The last that let someone in.
 * @property {string} untriedPin
 * @property {string} pinStamp The server's, when `pin` last held. Empty if it has no PIN.
 * @property {boolean} pinChanged The PIN was forgotten, since the server has a new one.
 * @property {boolean} silent
 * @property {string} trialGame The latest that was tried from a review.
 * @property {string} tab The tab that may hold the connection.
 * @property {import("../types").Announcement[]} announcements Until they are dismissed.
 * @property {import("../wall/line.js").Kept} wall The wall screen keeps all that it knows apart.
 */

/** @typedef {Player & Shared} Remembered */

/** Stands in where the browser forbids storage, so that play works until a reload. */
const fallback = new Map();

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @returns {Remembered[K] | undefined}
 */
export function recall(key) {
  if (fallback.has(key)) return fallback.get(key);
  try {
    return JSON.parse(localStorage.getItem(`battisi.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @param {Remembered[K] | undefined} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`battisi.${key}`, JSON.stringify(value ?? null));
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}
