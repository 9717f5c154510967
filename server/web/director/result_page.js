// An event's result and a round's pairings, for paper. In English they say what the pages of
// server/report do, as tests/web/printing.test.js checks.
/** @import { Named } from "../types" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Match } from "../events/boards.js" */
/** @import { Result } from "./printing.js" */
import { boardsOf, range, restingBeside } from "../events/boards.js";
import {
  dayText,
  entrantName,
  entrantOf,
  finalRound,
  pointsText,
  progressText,
  roundName,
  scoreText,
  termsText,
  tieBreaksOf,
  tieBreakText,
  whyText,
  winnerText,
} from "../events/words.js";
import { numberText, t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { h, isolated, phrase } from "../ui/dom.js";
import { crosstable, pointsOf } from "./crosstable.js";

/** So that a table fits the width of a sheet. More go in another table below it. */
const ROUNDS_ABREAST = 9;
const OPPONENTS_ABREAST = 16;
const STAGES_ABREAST = 5;

/** @type {(last: number, size: number) => number[][]} The numbers from 1, so many at a time. */
const blocks = (last, size) =>
  range(0, Math.ceil(last / size) - 1).map((n) =>
    range(n * size + 1, Math.min(last, n * size + size)),
  );

/** @type {(tag: "h1" | "h2" | "p" | "th" | "td" | "small", words: string, look?: string) => HTMLElement} */
const text = (tag, words, look) => h(tag, { class: look }, ...phrase(words));

/** @type {(look: string, heads: string[], rows: Child[][]) => HTMLElement} */
const tableOf = (look, heads, rows) =>
  h(
    "table",
    { class: look },
    h("thead", {}, h("tr", {}, ...heads.map((words) => text("th", words)))),
    h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells))),
  );

/** @type {(look: string, heads: string[], rows: string[][]) => HTMLElement} The second column has the names. */
const table = (look, heads, rows) =>
  tableOf(
    look,
    heads,
    rows.map((row) => row.map((words, i) => text(i === 1 ? "th" : "td", words))),
  );

/** @param {Named & {left?: boolean}} entrant */
const markedName = (entrant) =>
  entrant.left ? t("paper_left", { name: entrantName(entrant) }) : entrantName(entrant);

/** @type {(result: Result, words?: typeof markedName) => (id: string) => string} */
function namer({ standings }, words = entrantName) {
  // Namesakes must all be known before the first of them is put into words.
  standings.forEach(entrantName);
  const entrants = new Map(standings.map((each) => [each.id, each]));
  return (id) => words(entrantOf(entrants, id));
}

/** @type {(result: Result, ...more: string[]) => Child[]} */
const heading = ({ event }, ...more) => [
  text("h1", isolated(event.name)),
  text("p", joined(dayText(event), termsText(event))),
  ...more.map((words) => text("p", words)),
];

/** @param {Result} result */
function standingsPart({ event, standings }) {
  const ties = tieBreaksOf(event);
  const rows = standings.map((each) => [
    numberText(each.rank),
    markedName(each),
    pointsText(each.points),
    ...ties.map((tie) => tieBreakText(each, tie)),
  ]);
  const names = ties.map((tie) => t(`paper_${tie}`));
  const list = ties.map((tie, i) => `${names[i]} (${t(`paper_${tie}_is`)})`).join(t("paper_then"));
  return [
    text("h2", t("standings")),
    table("ranks", [t("rank"), t("paper_name"), t("points"), ...names], rows),
    text("p", list ? t("paper_ties", { list }) : t("paper_by_round"), "remark"),
  ];
}

/** @type {(match: Match, id: string) => string} */
function resultText(match, id) {
  const points = pointsOf(match, id);
  const isUnplayed = match.games.every(({ unplayed }) => unplayed);
  return [
    points === undefined ? "…" : pointsText(points),
    isUnplayed && "*",
    match.ownRuling && "†",
  ]
    .filter(Boolean)
    .join("");
}

/** @param {Result} result */
function crosstablePart(result) {
  const { event, standings, pairings } = result;
  const met = crosstable(result);
  /** @type {(row: number, round: number) => string} */
  const byRound = (row, round) => {
    const each = met[row][round - 1];
    if (!each) return "";
    const { opponent, side, match } = each;
    const whom =
      opponent === undefined ? t("paper_bye") : numberText(opponent + 1) + t(`${side}_letter`);
    return `${whom} ${resultText(match, standings[row].id)}`;
  };
  /** @type {(row: number, number: number) => string} */
  const byOpponent = (row, number) => {
    const match = met[row].find((each) => each?.opponent === number - 1)?.match;
    return match ? resultText(match, standings[row].id) : row === number - 1 ? "×" : "";
  };
  const isGrid = event.format === "round-robin";
  const columns = isGrid
    ? blocks(standings.length, OPPONENTS_ABREAST)
    : blocks(event.round, ROUNDS_ABREAST);
  const tables = columns.map((numbers) =>
    table(
      "cross",
      [
        ...[t("paper_number"), t("paper_name")],
        ...numbers.map((n) => (isGrid ? numberText(n) : t("round_n", { round: n }))),
      ],
      standings.map((each, row) => [
        ...[numberText(row + 1), entrantName(each)],
        ...numbers.map((n) => (isGrid ? byOpponent : byRound)(row, n)),
      ]),
    ),
  );
  const notes = [
    t(isGrid ? "paper_grid_note" : "paper_rounds_note"),
    t("paper_unplayed"),
    ...(pairings.some(({ own_ruling }) => own_ruling) ? [t("paper_own_ruling")] : []),
  ];
  return [text("h2", t("crosstable")), ...tables, text("p", notes.join(" "), "remark")];
}

/** @type {(result: Result) => Child[]} Up to the final, with room for the rounds to come. */
function bracketPart(result) {
  const { event, pairings } = result;
  const nameOf = namer(result);
  const matches = new Map(
    boardsOf(pairings).map((each) => [`${each.now.round} ${each.now.board}`, each]),
  );
  /** @type {(match: Match, id: string | null) => HTMLElement} */
  const seat = (match, id) => {
    if (!id) return text("p", t("paper_bye"));
    const points = match.stage === "bye" ? undefined : pointsOf(match, id);
    return h(
      "p",
      { class: id === match.last.winner && "through" },
      h("span", {}, ...phrase(nameOf(id) + (id === match.last.winner ? " ✓" : ""))),
      points !== undefined && h("b", {}, pointsText(points)),
    );
  };
  /** @type {(round: number, board: number) => Child[]} */
  const bout = (round, board) => {
    const match = matches.get(`${round} ${board}`);
    if (!match) return [h("p"), h("p")];
    const [{ red, blue }, why] = [match.games[0], whyText(match.last)];
    return [seat(match, red), seat(match, blue), why && text("small", why)];
  };
  const last = finalRound(event);
  const half = Math.floor(last / 2);
  const parts = last <= STAGES_ABREAST ? [range(1, last)] : [range(1, half), range(half + 1, last)];
  const tables = parts.map((rounds) =>
    tableOf(
      "tree",
      rounds.map((round) => roundName(event, round)),
      range(0, 2 ** (last - rounds[0]) - 1).map((row) =>
        rounds.map((round, depth) => {
          const rowspan = 2 ** depth;
          return row % rowspan === 0 && h("td", { rowspan }, ...bout(round, row / rowspan + 1));
        }),
      ),
    ),
  );
  return [text("h2", t("bracket")), ...tables, text("p", t("paper_through"), "remark")];
}

/** @type {(result: Result) => Child[]} */
export function resultPage(result) {
  const { event, standings } = result;
  const nameOf = namer(result);
  const isWon = event.status === "finished" && event.round > 0;
  const top = heading(result, joined(progressText(event), isWon && winnerText(standings)));
  if (!event.round) {
    const rows = standings.map(({ id }, row) => [numberText(row + 1), nameOf(id)]);
    return [
      ...top,
      text("h2", t("entrants")),
      table("ranks", [t("paper_number"), t("paper_name")], rows),
    ];
  }
  const bracket = event.round_of ? bracketPart(result) : [];
  return [...top, ...standingsPart(result), ...bracket, ...crosstablePart(result)];
}

/** @type {(result: Result, round: number) => Child[]} A row for each game, with room for its result. */
export function pairingsPage(result, round) {
  const { event, standings, pairings } = result;
  const nameOf = namer(result, markedName);
  const rows = pairings.map(({ board, red, blue, score, tie_break }) => [
    tie_break ? t("paper_tie_break", { board }) : numberText(board),
    nameOf(red),
    blue && score ? scoreText(score) : "",
    blue ? nameOf(blue) : t("paper_bye"),
  ]);
  const resting = restingBeside(standings, pairings).map(entrantName);
  return [
    ...heading(result),
    text("h2", roundName(event, round)),
    table("pairings", [t("board_picture"), t("red"), t("paper_result"), t("blue")], rows),
    event.format === "round-robin" &&
      resting.length > 0 &&
      text("p", t("resting", { list: resting.join(", ") })),
  ];
}
