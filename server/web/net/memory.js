// What the page remembers between visits, shared by all its tabs.

/**
 * @typedef {object} Remembered
 * @property {string} token
 * @property {string} name
 * @property {string} pin
 * @property {string} language
 * @property {string} level
 * @property {string} tab The tab that may hold the connection.
 * @property {string[]} resignations Games given up that the server has not confirmed.
 * @property {string} lessonGame
 * @property {string[]} lessonsDone
 */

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
