// The chosen language and its strings.
import { recall, remember } from "../net/memory.js";
import english from "./en.js";

/** @typedef {keyof typeof english} Key */

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", hi: "हिन्दी", bn: "বাংলা" };

let strings = english;

export const language = () => document.documentElement.lang;

/** Loads the language that the player chose, or else the browser's first that the page has. */
export async function loadLanguage() {
  const wanted = [recall("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  const code = wanted.find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";
  try {
    strings = (await import(`./${code}.js`)).default;
    document.documentElement.lang = code;
  } catch {
    // Offline: the page stays in the language it has.
  }
}

/** @param {string} code */
export async function chooseLanguage(code) {
  remember("language", code);
  await loadLanguage();
  dispatchEvent(new Event("languagechosen"));
}

/**
 * The string for `key`, with its {placeholders} filled.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export const t = (key, values = {}) =>
  strings[key].replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language()));

/**
 * For keys made from the server's words, which may be newer than the page.
 * @type {(key: string, fallback: string, values?: Record<string, string | number>) => string}
 */
export const tOr = (key, fallback, values) =>
  Object.hasOwn(strings, key) ? t(/** @type {Key} */ (key), values) : fallback;
