// The chosen language and its texts. boot.js makes the first choice.
import { recall, remember } from "../net/memory.js";
import { loadPart } from "../net/parts.js";

/**
 * The texts that come only with the screens that need them.
 * @typedef {object} Topics
 * @property {keyof typeof import("./en/guide.js").texts} guide
 * @property {keyof typeof import("./en/club.js").texts} club
 * @property {keyof typeof import("./en/organiser.js").texts} organiser
 * @property {keyof typeof import("./en/review.js").texts} review
 * @property {keyof typeof import("./en/events.js").texts} events
 * @property {keyof typeof import("./en/director.js").texts} director
 */
/** @typedef {keyof Topics} Topic */
/** @typedef {keyof typeof import("./en.js").texts | Topics[Topic]} Key */
/** @typedef {string | {one: string, other: string}} Text One with forms is chosen by its {n}. */
/** @typedef {Record<string, string | number>} Values */
/** @typedef {keyof typeof LANGUAGES} Language */

export const LANGUAGES = { en: "English", hi: "हिन्दी", bn: "বাংলা" };

const RETRY_MS = 3000;

/** @type {Record<string, Text>} */
let texts = {};
/** @type {Set<Topic>} */
const topics = new Set();
let numbers = new Intl.NumberFormat();
let plurals = new Intl.PluralRules();

export const language = () => /** @type {Language} */ (document.documentElement.lang);

/** The browser's own variety of the language, such as en-IN, if it has one. */
export const locale = () =>
  navigator.languages.find((tag) => new RegExp(`^${language()}-[A-Z]{2}$`).test(tag)) ?? language();

/** @type {(code: Language) => Promise<void>} */
async function load(code) {
  const wanted = [...topics];
  const parts = await Promise.all([
    loadPart(code),
    ...wanted.map((topic) => loadPart(`${code}-${topic}`)),
  ]);
  if (topics.size > wanted.length) return load(code);
  texts = Object.assign({}, ...parts.map((part) => part.texts));
  document.documentElement.lang = code;
  numbers = new Intl.NumberFormat(locale());
  plurals = new Intl.PluralRules(locale());
}

/** @type {<T>(fetching: () => Promise<T>) => Promise<T>} For what nobody would ask for again. */
export async function keepTrying(fetching) {
  for (;;) {
    try {
      return await fetching();
    } catch {
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

/** Nothing can be shown without texts. */
export const loadFirstLanguage = () => keepTrying(() => load(language()));

/** @type {(topic: Topic) => Promise<void>} */
async function loadTopic(topic) {
  const code = language();
  const part = await loadPart(`${code}-${topic}`);
  if (code !== language()) return loadTopic(topic);
  topics.add(topic);
  Object.assign(texts, part.texts);
}

/**
 * Fetches screens together with their texts.
 * @template {keyof import("../net/parts.js").Screens} K
 * @param {K} name
 * @param {Topic[]} needed
 */
export async function loadScreens(name, ...needed) {
  const [part] = await Promise.all([loadPart(name), ...needed.map(loadTopic)]);
  return part;
}

/** @param {Language} code */
export async function chooseLanguage(code) {
  await load(code);
  remember("language", code);
  dispatchEvent(new Event("languagechosen"));
}

/** Takes up the language of whoever now has the phone. After a failure, the next call tries again. */
export function followPlayer() {
  const code = /** @type {Language} */ (recall("language") ?? language());
  if (code === language() || !(code in LANGUAGES)) return;
  load(code).then(
    () => (dispatchEvent(new Event("languagechosen")), followPlayer()),
    () => {},
  );
}

/** @param {number} n */
export const numberText = (n) => numbers.format(n);

/** @param {string} typed Hindi and Bengali keyboards have digits of their own. */
export const withLatinDigits = (typed) =>
  typed.replace(/[०-९০-৯]/g, (digit) => String((digit.charCodeAt(0) & 15) - 6));

/** @type {(key: string, values: Values) => string} */
function formOf(key, { n }) {
  const text = texts[key];
  if (typeof text === "string") return text;
  return plurals.select(Number(n)) === "one" ? text.one : text.other;
}

/** @type {(key: Key, values?: Values) => string} The text, with its {placeholders} filled. */
export const t = (key, values = {}) =>
  formOf(key, values).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? numberText(value) : value;
  });

/** @type {(key: Key, nodes: Record<string, Node>) => (Node | string)[]} */
export const tNodes = (key, nodes) =>
  formOf(key, {})
    .split(/\{(\w+)\}/)
    .map((piece, i) => (i % 2 ? nodes[piece] : piece));

/**
 * For keys made from the server's words, which may be newer than the page. There is no text if
 * the key is unknown, or needs a value that is missing.
 * @type {(key: string, values?: Record<string, string | number | undefined>) => string | null}
 */
export function tIfKnown(key, values = {}) {
  if (!(key in texts)) return null;
  const given = /** @type {Values} */ (values);
  const needed = formOf(key, given).match(/\{\w+\}/g) ?? [];
  const whole = needed.every((name) => values[name.slice(1, -1)] !== undefined);
  return whole ? t(/** @type {Key} */ (key), given) : null;
}
