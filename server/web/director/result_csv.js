// An event's standings and crosstable for a spreadsheet, which must take no name for a formula,
// a number or a date. The rule is that of server/archive/csv_export.cpp.
/** @import { Meeting } from "./crosstable.js" */
import { crosstable } from "./crosstable.js";

/** Spreadsheets for East Asia take the wide forms too. */
const FORMULA = /^[ "]*[=+\-@＝＋－＠]/;
const CONSTANTS = [
  "true",
  "false",
  "#n/a",
  "#name?",
  "#null!",
  "#num!",
  "#ref!",
  "#value!",
  "#div/0!",
];
const CALENDAR = [
  ...["january", "february", "march", "april", "may", "june", "july", "august", "september"],
  ...["october", "november", "december"],
  ...["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"],
];
const SHORT_WORDS = ["a", "p", "am", "pm", "st", "nd", "rd", "th", "t", "z"];

/** @param {string} word */
const isOfDates = (word) =>
  SHORT_WORDS.includes(word) ||
  (word.length >= 3 && CALENDAR.some((name) => name.startsWith(word)));

/** @param {string} text Such as 007, 1/2, 3e5, ₹5, TRUE, #N/A and May 5. */
function readsAsValue(text) {
  const lower = text
    .trim()
    .toLowerCase()
    .replace(/^[₹৳€£¥]+|[₹৳€£¥]+$/g, "");
  if (CONSTANTS.includes(lower)) return true;
  const words = lower.split(/[\d ./,:-]+/).filter(Boolean);
  return /\d/.test(lower) && (words.every(isOfDates) || /^[\d .,:/+\-%$()e]+$/.test(lower));
}

/** @param {string} name */
export function spreadsheetText(name) {
  const needsMark = FORMULA.test(name) || readsAsValue(name) || name.startsWith("'");
  // Where the list separator is a semicolon, a cell starts after one, whatever the quotes.
  const pieces = name
    .split(";")
    .map((piece, i) => (i && FORMULA.test(piece) ? `'${piece}` : piece));
  return (needsMark ? "'" : "") + pieces.join(";");
}

/** @param {string} text */
const quotedIfNeeded = (text) => (/[",;]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text);

/** @param {Meeting} meeting It begins with a word, since a spreadsheet would make a date of 1-0. */
const meetingText = ({ opponent, side, points, game }) =>
  [
    opponent === null ? "bye" : `${side} v ${opponent}:`,
    points ?? "open",
    game.unplayed,
    game.own_ruling && "own_ruling",
  ]
    .filter((word) => word || word === 0)
    .join(" ");

/** @param {import("./printing.js").Result} result */
export function resultCsv(result) {
  const { event, standings } = result;
  const meetings = crosstable(result);
  const rounds = Array.from({ length: event.round }, (_, i) => `round_${i + 1}`);
  const rows = [
    ["line", "rank", "id", "name", "points", "buchholz", "sonneborn_berger", "beads", ...rounds],
    ...standings.map(({ rank, id, name, points, buchholz, sonneborn_berger, beads }, line) => [
      ...[line + 1, rank, id, spreadsheetText(name), points, buchholz, sonneborn_berger, beads],
      ...meetings[line].map((games) => games.map(meetingText).join(" | ")),
    ]),
  ];
  // Without the mark, Excel does not read it as UTF-8.
  return `\ufeff${rows.map((row) => `${row.map(String).map(quotedIfNeeded).join()}\r\n`).join("")}`;
}
