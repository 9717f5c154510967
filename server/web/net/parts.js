// The files that are fetched only when they are needed, and whether the daemon still has this page.

/**
 * index.html gives each one's address.
 * @typedef {Screens & Record<Language | `${Language}-${Topic}`, {texts: Record<string, Text>}>} Parts
 * @typedef {object} Screens
 * @property {typeof import("../screens/archive.js")} archive
 * @property {typeof import("../screens/replay.js")} replay
 * @property {typeof import("../review/screen.js")} review
 * @property {typeof import("../screens/learn.js")} learn
 * @property {typeof import("../screens/rules.js")} rules
 * @property {typeof import("../screens/who.js")} who
 * @property {typeof import("../screens/recovery.js")} recovery
 * @property {typeof import("../organiser/screen.js")} organiser
 * @property {typeof import("../ratings/screen.js")} ratings
 * @property {typeof import("../events/calls.js")} entries
 * @property {typeof import("../events/screen.js")} events
 * @property {typeof import("../director/screen.js")} director
 * @property {typeof import("../wall/screen.js")} wall
 */
/** @import { Language, Text, Topic } from "../text/language.js" */
import { h } from "../ui/dom.js";
import { offline } from "./link.js";

const BUILT_FILE = /built\/\w+\/[\w/.]+/g;

/** @type {Map<keyof Parts, number>} */
const failures = new Map();
const ownFiles = new Set(
  [...document.head.children].flatMap((tag) => [...tag.attributes].map(({ value }) => value)),
);

/** @param {string} part */
const pathOf = (part) =>
  document.querySelector(`meta[name="part-${part}"]`)?.getAttribute("content") ?? "";

/**
 * @template {keyof Parts} K
 * @param {K} name
 * @returns {Promise<Parts[K]>}
 */
export async function loadPart(name) {
  // A browser remembers that an import failed, and tries again only under another address.
  const failed = failures.get(name) ?? 0;
  try {
    return await import(`/${pathOf(name)}${failed ? `?try=${failed}` : ""}`);
  } catch {
    failures.set(name, failed + 1);
    throw offline();
  }
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {"review" | "events" | "wall" | "cards" | "paper"} name A screen with a style sheet of its own. */
export function loadStyle(name) {
  const fetching = () =>
    new Promise((onload, reject) => {
      const link = h("link", { rel: "stylesheet", href: pathOf(`${name}-style`), onload });
      link.onerror = () => (link.remove(), styles.delete(name), reject(offline()));
      document.head.append(link);
    });
  if (!styles.has(name)) styles.set(name, fetching());
  return styles.get(name);
}

/** Whether the daemon now serves other files than this page was made of. No, if it cannot tell. */
export async function wasUpgraded() {
  try {
    const index = await (await fetch("/", { cache: "no-cache" })).text();
    return (index.match(BUILT_FILE) ?? []).some((path) => !ownFiles.has(path));
  } catch {
    return false;
  }
}
