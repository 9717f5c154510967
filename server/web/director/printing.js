// Saves an event's result as a page to print, a spreadsheet or its games' records.
/** @import { Pairing, Standing, Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
import { codeOf, Refusal } from "../net/link.js";
import { fitTogether, readPages } from "../net/paced.js";
import { t } from "../text/language.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { openSheet } from "../ui/sheet.js";
import { resultCsv } from "./result_csv.js";
import { resultPage } from "./result_page.js";

const TRIES = 3;

/** @typedef {{event: Tournament, standings: Standing[], pairings: Pairing[]}} Result */
/** @typedef {{session: Session, signal: AbortSignal, say(progress: string): void}} Job */

/** @type {(job: Job, id: string) => Promise<Result>} All as of one moment. */
async function readResult({ session, signal }, id) {
  for (let tries = 0; tries < TRIES; tries++) {
    const event = await session.request("event", { event: id });
    const isSpoilt = (/** @type {{edition: number}[]} */ pages) => !fitTogether([event, ...pages]);
    const standings = await readPages(session, signal, "standings", { event: id }, isSpoilt);
    const pairings = await readPages(session, signal, "pairings", { event: id }, isSpoilt);
    if (isSpoilt([...standings, ...pairings])) continue;
    return {
      event,
      standings: standings.flatMap((page) => page.standings),
      pairings: pairings.flatMap((page) => page.pairings),
    };
  }
  throw new Refusal({ code: "stale_seq", cause: "event_keeps_changing" });
}

/** @type {(job: Job, id: string) => Promise<{records: string[], gone: number}>} Of finished games. */
async function readRecords({ session, signal, say }, id) {
  const pages = await readPages(session, signal, "pairings", { event: id });
  const games = new Set(
    pages
      .flatMap((page) => page.pairings)
      .flatMap(({ game, score }) => (game && score ? [game] : [])),
  );
  const records = [];
  let n = 0;
  for (const game of games) {
    say(t("game_of", { n: ++n, of: games.size }));
    try {
      const pieces = await readPages(session, signal, "record", { game });
      records.push(pieces.map(({ text }) => text).join(""));
    } catch (error) {
      if (codeOf(error) !== "no_such_game") throw error;
    }
  }
  return { records, gone: games.size - records.length };
}

/** @type {(job: Job, event: Tournament, kind: "html" | "csv" | "txt") => Promise<string>} Says how it went. */
async function save(job, { event, date }, kind) {
  const file = `battisi-${date}-${event}.${kind}`;
  if (kind === "txt") {
    const { records, gone } = await readRecords(job, event);
    if (records.length) download(file, "text/plain", [records.join("\n")]);
    return [t(records.length ? "saved" : "no_records"), gone && t("records_gone", { n: gone })]
      .filter(Boolean)
      .join(" ");
  }
  const result = await readResult(job, event);
  download(file, `text/${kind}`, [kind === "html" ? resultPage(result) : resultCsv(result)]);
  return t("saved");
}

/** @type {(session: Session, event: Tournament) => void} Closing the sheet stops the work. */
export function showPrinting(session, event) {
  const progress = h("p", { class: "note progress", role: "status" });
  const say = (/** @type {string} */ text) => setText(progress, text);
  const saving = (/** @type {"html" | "csv" | "txt"} */ kind) => {
    const run = async () => {
      say(t("loading"));
      try {
        say(await save({ session, signal, say }, event, kind));
      } catch (error) {
        say("");
        if (!signal.aborted) throw error;
      }
    };
    return button({ label: t(`save_${kind}`), icon: "download", run });
  };
  const signal = openSheet(
    t("print_result"),
    h("p", {}, t("print_note")),
    h("div", { class: "menu" }, saving("html"), saving("csv"), saving("txt")),
    progress,
  );
}
