// The audit list in words: who did what, and when.
/** @import { LogEntry } from "../types" */
import { GURU_PREFIX } from "../../../protocol/js/facts.js";
import { t, tIfKnown } from "../text/language.js";
import { bareName } from "../text/names.js";
import { dateText, durationText, joined, levelName } from "../text/phrases.js";
import { fill, h, isolated, phrase } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { settle } from "../ui/steady.js";
import { SteadyList } from "../ui/steady_list.js";
import { fullName, page } from "./page.js";

/** @typedef {LogEntry & {eventName?: string}} Told */

/** @param {LogEntry} entry Its detail has the Guru as an entrant, or a pairing's seats, Red's first. */
function namesIn({ action, player, other, detail = "" }) {
  const levels = /^(pair|event_enter|event_leave)$/.test(action)
    ? detail.split(/[\s,]/).filter((word) => word.startsWith(GURU_PREFIX))
    : [];
  const gurus = levels.map((each) => t("guru_at", { level: levelName(each.split(":")[1]) }));
  const name = player ? fullName(player) : gurus.shift();
  if (!other) return { name, other: gurus.shift() };
  return { name, other: action === "rename" ? bareName(other) : fullName(other) };
}

/** @param {Told} entry A detail is a round, a board, or a result's "ROUND.BOARD.NUMBER". */
function placeIn({ event, eventName = event, detail = "" }) {
  const [n, board, number] = (detail.match(/^[\d.]+/)?.[0].split(".") ?? []).map(Number);
  return { event: eventName && isolated(eventName), n, board, number };
}

/** @type {(entry: LogEntry) => string} What tells the forms of an action apart. */
function kindOf({ action, detail = "" }) {
  const [first, second] = detail.split(" ");
  if (action === "time") return Number(second) < 0 ? "take" : "add";
  if (action === "event_start") return Number(first) ? "board" : "all";
  return action === "event_result" ? detail.split(" ").slice(1).join("_") : first;
}

/** @param {Told} entry One that the page has no words for is shown as the server put it. */
function deedOf(entry) {
  const { action, game, detail = "" } = entry;
  const [word, seconds] = detail.split(" ");
  const { name, other } = namesIn(entry);
  // What is done to a game names Red and Blue, where they are people.
  const isAboutGame = /^(result|event_result|event_reopen|pause|resume|time)$/.test(action);
  const seated = isAboutGame ? { red: name, blue: other }[word] : undefined;
  const values = {
    name,
    other,
    ...placeIn(entry),
    code: game,
    text: isolated(detail),
    side: seated ?? tIfKnown(word) ?? undefined,
    time: durationText(Math.abs(Number(seconds)) * 1000),
  };
  const kind = kindOf(entry);
  const worded = tIfKnown(`log_${action}_${kind}`, values) ?? tIfKnown(`log_${action}`, values);
  if (!worded) return joined(isolated(action), name, other, game, detail && values.text);
  const seats = name && other ? t("versus", { red: name, blue: other }) : (name ?? other);
  return joined(worded, isAboutGame && seats);
}

function logRow() {
  const element = h("div");
  const show = (/** @type {Told} */ entry) => {
    const by = entry.by ? fullName(entry.by) : t("operator");
    const words = h(
      "div",
      { class: "told" },
      ...phrase(deedOf(entry)),
      h("small", {}, ...phrase(joined(by, dateText(entry.time)))),
    );
    const href = entry.event
      ? routes.event(entry.event)
      : entry.game && routes.organiser("game", entry.game);
    const row = h(href ? "a" : "div", { class: "row", href }, words);
    if (href) settle(row);
    fill(element, row);
  };
  return { element, show };
}

/** @type {import("../screens/router.js").Screen} */
export function logPage(session) {
  /** @type {Map<string | undefined, string | undefined>} The log has only their ids. */
  const eventNames = new Map();
  const lookUp = (/** @type {string} */ event) =>
    session.request("event", { event }).then(
      ({ name }) => eventNames.set(event, name),
      () => {},
    );
  /** @type {SteadyList<Told>} */
  const list = new SteadyList({
    async read(cursor) {
      const { entries, next } = await session.request("admin_log", { cursor });
      for (const { event } of entries) if (event && !eventNames.has(event)) await lookUp(event);
      return {
        items: entries.map((each) => ({ ...each, eventName: eventNames.get(each.event) })),
        next,
      };
    },
    keyOf: ({ number }) => number,
    makeRow: logRow,
    whenEmpty: () => t("log_empty"),
  });
  list.restart();
  return page({ title: t("log"), refresh: () => list.restart() }, list.element);
}
