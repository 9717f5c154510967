// People's names. Where two on one screen look alike, each gets its player's id.
import { isolated } from "../ui/dom.js";
import { t } from "./language.js";

/** @typedef {{id: string | null, name: string, looks?: number}} Someone */

/** What the server calls someone whose record was deleted. */
const DELETED_NAME = "(deleted)";

/** @type {Map<string | number, Set<string>>} The ids on this screen, by name and by `looks`. */
const named = new Map();
let telling = false;

/** A new screen begins. */
export const forgetNames = () => named.clear();

/** Whoever was named first has been drawn without an id, and is to be drawn again. */
function tellOfNamesakes() {
  if (telling) return;
  telling = true;
  queueMicrotask(() => {
    telling = false;
    dispatchEvent(new Event("namesakes"));
  });
}

/** @param {Someone} someone Counts them as on the screen. Empty unless they have a namesake there. */
export function idMark({ id, name, looks }) {
  if (!id || name === DELETED_NAME) return "";
  // A player whom this phone remembers from an older server has no `looks`.
  const ids = named.get(looks ?? name) ?? named.get(name) ?? new Set();
  if (ids.size === 1 && !ids.has(id)) tellOfNamesakes();
  named.set(name, ids.add(id)).set(looks ?? name, ids);
  return ids.size > 1 ? `#${id}` : "";
}

/** @param {{name: string}} someone */
export const bareName = ({ name }) => (name === DELETED_NAME ? t("deleted") : isolated(name));

/** @type {(someone: Someone, mark?: string) => string} For a sentence. */
export const nameOf = (someone, mark = idMark(someone)) =>
  bareName(someone) + (mark && `\u00a0${mark}`);
