// Makes a stack trace of the minified page readable, by the source maps that the daemon serves.
import { SourceMap } from "node:module";

const PACKED_PLACE = /http:\/\/[^/]+(\/built\/[^:?]+)[^:]*:(\d+):(\d+)/g;

/** A place stays as it is if the daemon on `port` has stopped. */
export async function inSources(stack, port) {
  for (const [place, path, line, column] of stack.matchAll(PACKED_PLACE)) {
    const url = `http://127.0.0.1:${port}${path}.map`;
    const response = await fetch(url).catch(() => null);
    if (!response?.ok) continue;
    const found = new SourceMap(await response.json()).findEntry(line - 1, column - 1);
    const source = new URL(found.originalSource, url).pathname;
    const root = source.startsWith("/protocol/") ? "." : "server/web";
    stack = stack.replace(place, `${root}${source}:${found.originalLine + 1}`);
  }
  return stack;
}
