// An event's standings and crosstable as a page that stands alone and prints well.
/** @import { Standing } from "../types" */
/** @import { Meeting } from "./crosstable.js" */
/** @import { Result } from "./printing.js" */
import {
  dayText,
  entrantName,
  pointsText,
  progressText,
  termsText,
  tieBreaksOf,
  tieBreakText,
  tiesText,
} from "../events/words.js";
import { language, numberText, t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { isolated } from "../ui/dom.js";
import { crosstable } from "./crosstable.js";

/** As many as fit across a sheet of A4. Later ones get a table of their own. */
const ROUNDS_ACROSS = 9;

const STYLE = [
  "body{max-width:60em;margin:1em auto;padding:0 1em;font:10.5pt/1.35 system-ui,sans-serif;color:#000;background:#fff}",
  "h1,h2{font-family:Georgia,serif;margin:.8em 0 .3em;break-after:avoid;overflow-wrap:anywhere}",
  "table{width:100%;margin:.6em 0;border-collapse:collapse}",
  "th,td{padding:.2em .4em;border:1px solid #999;text-align:center;white-space:nowrap}",
  "thead{background:#eee}thead th{white-space:normal}tr{break-inside:avoid}",
  "tbody th{min-width:8em;text-align:start;white-space:normal;overflow-wrap:anywhere}",
  "@page{margin:15mm}@media print{body{margin:0;padding:0}}",
].join("\n");

/** @param {string} text All text goes through this, so a name is never markup. */
const escaped = (text) =>
  text
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(/\u2068/g, "<bdi>")
    .replace(/\u2069/g, "</bdi>");

/** @type {(name: string, text: string) => string} */
const tag = (name, text) => `<${name}>${escaped(text).replace(/\n/g, "<br>")}</${name}>`;

/** @type {(heads: string[], rows: string[][]) => string} The second column has the names. */
function table(heads, rows) {
  const head = heads.map((text) => tag("th", text)).join("");
  const body = rows.map(
    (row) => `<tr>${row.map((text, i) => tag(i === 1 ? "th" : "td", text)).join("")}</tr>`,
  );
  return `<table><thead><tr>${head}</tr></thead><tbody>\n${body.join("\n")}\n</tbody></table>`;
}

/** @param {Standing} standing */
const nameText = (standing) => joined(entrantName(standing), standing.left && t("is_out"));

/** @param {Meeting} meeting */
function meetingText({ opponent, side, points, game }) {
  const score = points === null ? "…" : pointsText(points);
  if (opponent === null) return `${t("bye_short")} ${score}`;
  const marks = (game.unplayed ? "†" : "") + (game.own_ruling ? "*" : "");
  return `${numberText(opponent)} ${t(`${side}_letter`)} ${score}${marks}`;
}

/** @param {Result} result */
function standingsTable({ event, standings }) {
  const ties = tieBreaksOf(event);
  return table(
    [t("rank"), t("player"), t("points"), ...ties.map((tie) => t(`short_${tie}`))],
    standings.map((each) => [
      numberText(each.rank),
      nameText(each),
      pointsText(each.points),
      ...ties.map((tie) => tieBreakText(each, tie)),
    ]),
  );
}

/** @param {Result} result */
function crosstables(result) {
  const meetings = crosstable(result);
  const tables = [];
  for (let first = 0; first < result.event.round; first += ROUNDS_ACROSS) {
    const part = meetings.map((rounds) => rounds.slice(first, first + ROUNDS_ACROSS));
    const heads = (part[0] ?? []).map((_, i) => t("round_n", { round: first + i + 1 }));
    const rows = result.standings.map((each, line) => [
      numberText(line + 1),
      entrantName(each),
      ...part[line].map((games) => games.map(meetingText).join("\n") || "–"),
    ]);
    tables.push(table(["#", t("player"), ...heads], rows));
  }
  return tables;
}

/** @param {Result} result */
export function resultPage(result) {
  const { event, standings, pairings } = result;
  // Namesakes must all be known before the first of them is put into words.
  standings.forEach(entrantName);
  return [
    `<!doctype html><html lang="${language()}"><meta charset="utf-8">`,
    `<meta name="viewport" content="width=device-width, initial-scale=1">`,
    tag("title", joined(event.name.replace(/[\u2066-\u2069]/g, ""), dayText(event))),
    `<style>${STYLE}</style>`,
    tag("h1", isolated(event.name)),
    tag("p", joined(dayText(event), termsText(event), progressText(event))),
    tag("h2", t("standings")),
    standingsTable(result),
    tag("p", tiesText(event)),
    ...(event.round
      ? [tag("h2", t("crosstable")), tag("p", t("crosstable_note")), ...crosstables(result)]
      : []),
    ...(pairings.some(({ unplayed }) => unplayed) ? [tag("p", `† ${t("unplayed_note")}`)] : []),
    ...(pairings.some(({ own_ruling }) => own_ruling) ? [tag("p", `* ${t("ruling_own")}`)] : []),
    "</html>\n",
  ].join("\n");
}
