// Hands the browser a file to save.
import { h } from "./dom.js";

const DOWNLOAD_MS = 60000;

/** @type {(name: string, type: string, pieces: string[]) => void} */
export function download(name, type, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: `${type};charset=utf-8` }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
