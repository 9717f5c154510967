// Short messages: shown for a moment in the attention bar, or only spoken by a screen reader.
import { codeOf, failureOf } from "../net/link.js";
import { failureText } from "../text/phrases.js";
import { byId, h } from "./dom.js";

const TOAST_MS = 6000;
const SPOKEN_LINES_KEPT = 5;

let toastTimer = 0;

/** @param {string} text About what the player has just done. Empty takes it away. */
export function toast(text) {
  clearTimeout(toastTimer);
  byId("toasts").textContent = text;
  if (text) toastTimer = setTimeout(() => toast(""), TOAST_MS);
  dispatchEvent(new Event("viewchange"));
}

/** @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  log.append(h("p", {}, text));
  if (log.childElementCount > SPOKEN_LINES_KEPT) log.firstElementChild?.remove();
}

/**
 * Runs what the player asked for, and says why if it is refused. Returns whether it was done.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  try {
    await task();
    return true;
  } catch (error) {
    toast(failureText(failureOf(error)));
    return false;
  }
}

/**
 * For requests that are made again on reconnection, where a lost link is no news.
 * @param {Promise<unknown>} request
 */
export const quietly = (request) =>
  attempt(() => request.catch((error) => codeOf(error) === "offline" || Promise.reject(error)));
