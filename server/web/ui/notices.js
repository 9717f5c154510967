// Short messages: shown for a moment, or only spoken by a screen reader.
import { codeOf, Refusal } from "../net/link.js";
import { failureText } from "../text/phrases.js";
import { byId, fill, h } from "./dom.js";

const TOAST_MS = 5000;
const SPOKEN_LINES_KEPT = 5;

/** @param {import("./dom.js").Child} content */
export function toast(content) {
  const note = h("p", { class: "toast" }, content);
  // An open dialog covers everything outside it.
  fill(document.querySelector("dialog[open] .toasts") ?? byId("toasts"), note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  log.append(h("p", {}, text));
  if (log.childElementCount > SPOKEN_LINES_KEPT) log.firstElementChild?.remove();
}

/**
 * Runs what the player asked for, and says why if it is refused.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(failureText(error.failure));
  }
}

/**
 * For requests that are made again on reconnection, where a lost link is no news.
 * @param {Promise<unknown>} request
 */
export const quietly = (request) =>
  attempt(() => request.catch((error) => codeOf(error) === "offline" || Promise.reject(error)));
