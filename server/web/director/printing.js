// Prints an event's result or pairings, and downloads its spreadsheet or its games' records.
/** @import { Pairing, Standing, Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
import { Refusal } from "../net/link.js";
import { fitTogether, readPages } from "../net/paced.js";
import { loadStyle } from "../net/parts.js";
import { t } from "../text/language.js";
import { button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { openSheet } from "../ui/sheet.js";
import { pairingsPage, resultPage } from "./result_page.js";

const TRIES = 3;
/** Without it, Excel does not read a spreadsheet as UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

/** @typedef {{event: Tournament, standings: Standing[], pairings: Pairing[]}} Result */
/** @typedef {{session: Session, signal: AbortSignal, id: string, bar?: HTMLProgressElement}} Job */

/** @type {(job: Job, round?: number) => Promise<Result>} All as of one moment. */
async function readResult({ session, signal, id, bar }, round) {
  for (let tries = 0; tries < TRIES; tries++) {
    const event = await session.request("event", { event: id });
    const isSpoilt = (/** @type {{edition: number}[]} */ pages) => !fitTogether([event, ...pages]);
    const standings = await readPages(session, signal, "standings", { event: id }, isSpoilt);
    const pairings = await readPages(session, signal, "pairings", { event: id, round }, (pages) => {
      // A large event takes seconds at the server's rate.
      if (bar) bar.value = (pages[pages.length - 1].pairings[0]?.round ?? 0) / (event.round || 1);
      return isSpoilt(pages);
    });
    if (isSpoilt([...standings, ...pairings])) continue;
    return {
      event,
      standings: standings.flatMap((page) => page.standings),
      pairings: pairings.flatMap((page) => page.pairings),
    };
  }
  throw new Refusal({ code: "stale_seq", cause: "event_keeps_changing" });
}

/**
 * A browser saves no page that came over plain HTTP, so this one prints itself.
 * @type {(job: Job, round?: number) => Promise<void>} With a round, its pairings.
 */
async function printPage(job, round) {
  const [result] = await Promise.all([readResult(job, round), loadStyle("paper")]);
  if (job.signal.aborted) return;
  const parts = round ? pairingsPage(result, round) : resultPage(result);
  const paper = h("article", { id: "paper" }, ...parts);
  document.getElementById("paper")?.remove();
  document.body.prepend(paper);
  // A phone's dialog outlives `afterprint`, and lays the page out again for another paper size.
  addEventListener("hashchange", () => paper.remove(), { once: true });
  print();
}

/** @type {(job: Job, date: string, format: "csv" | "text") => Promise<string>} Says how it went. */
async function save({ session, signal, id }, date, format) {
  const pages = await readPages(session, signal, "event_export", { event: id, format });
  const texts = pages.map(({ text }) => text);
  const missing = pages.reduce((n, { gone = [], damaged = 0 }) => n + gone.length + damaged, 0);
  const isEmpty = !texts.some(Boolean);
  const file = `battisi-${date}-${id}.${format === "csv" ? "csv" : "txt"}`;
  if (format === "csv") download(file, "text/csv", [BYTE_ORDER_MARK, ...texts]);
  else if (!isEmpty) download(file, "text/plain", texts);
  // A page is never told whether the browser kept a file.
  const outcome = isEmpty ? t("no_records") : t("handed_over", { file });
  return missing ? `${outcome} ${t("records_gone", { n: missing })}` : outcome;
}

/** @type {(session: Session, event: Tournament) => Promise<void>} Of its latest round. */
export function printPairings(session, { event, round }) {
  const leaving = new AbortController();
  addEventListener("hashchange", () => leaving.abort(), { once: true });
  return printPage({ session, signal: leaving.signal, id: event }, round);
}

/** @type {(session: Session, event: Tournament) => void} Closing the sheet stops the work. */
export function showPrinting(session, { event: id, date }) {
  const progress = h("p", { class: "note progress", role: "status" });
  /** @type {(work: (job: Job) => Promise<string | void>) => () => Promise<void>} */
  const telling = (work) => async () => {
    const bar = h("progress", { "aria-label": t("loading") }, t("loading"));
    fill(progress, bar);
    try {
      setText(progress, (await work({ session, signal, id, bar })) ?? "");
    } catch (error) {
      setText(progress, "");
      if (!signal.aborted) throw error;
    }
  };
  const saving = (/** @type {"csv" | "text"} */ format) =>
    button({
      label: t(`save_${format}`),
      icon: "download",
      run: telling((job) => save(job, date, format)),
    });
  const signal = openSheet(
    t("print_result"),
    h("p", {}, t("print_note")),
    h(
      "div",
      { class: "menu" },
      button({ label: t("print_page"), look: "primary", run: telling(printPage) }),
      saving("csv"),
      saving("text"),
    ),
    progress,
  );
}
