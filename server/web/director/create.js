// The sheet that makes an event. What the organiser has not chosen follows the number of players.
/** @import { Format, Replies, Welcome } from "../types" */
/** @import { Session } from "../net/session.js" */
import { failureOf } from "../net/link.js";
import { formatText } from "../events/words.js";
import { blaming } from "../screens/fields.js";
import { chosenTerms, ruleFields } from "../screens/setup.js";
import { locale, numberText, t, withLatinDigits } from "../text/language.js";
import { clockText, durationText, failureText, joined } from "../text/phrases.js";
import { field, form, select, textInput, toggle, typed } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";
import { eventNameField, typedEventName } from "./changes.js";
import { peopleHere } from "./entering.js";
import { lengthText } from "./estimate.js";
import { peopleWithoutPhones } from "./phoneless.js";
import { clockFor, formatFor } from "./plan.js";

/** @typedef {{format: Format, entrants: number, rounds?: number, games?: number}} Asked */

const FORMATS = /** @type {const} */ (["swiss", "round-robin", "knockout"]);
/** With fewer here, the room has yet to fill, and a usual evening is assumed. */
const FEWEST_TO_GO_BY = 3;
const USUAL_PLAYERS = 8;
const FEWEST_ENTRANTS = 2;
/** The fields that real boards have no use for. */
const FOR_SCREENS = ["clock", "turn_ms", "boards", "no_show_ms"];

/** @type {(name: string, label: string, options: string[][], chosen?: string) => HTMLElement} */
const choice = (name, label, options, chosen = "") =>
  field(label, select({ name }, options, chosen));

/** @param {number[]} values */
const counts = (...values) => values.map((n) => [String(n), numberText(n)]);

/** @param {number[]} values */
const minutes = (...values) => values.map((n) => [String(n * 60000), durationText(n * 60000)]);

/** @param {Welcome} welcome */
const moreFields = (welcome) =>
  h(
    "details",
    {},
    h("summary", {}, t("more_options")),
    choice(
      "format",
      t("format"),
      FORMATS.map((each) => [each, formatText(each)]),
    ),
    choice("rounds", t("rounds"), [
      ["", t("as_needed")],
      ...counts(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
    ]),
    choice("games", t("games_a_pairing"), counts(1, 2, 4), "1"),
    choice("boards", t("boards_at_once"), [
      ["", t("no_limit")],
      ...counts(1, 2, 3, 4, 5, 6, 8, 10, 16, 32),
    ]),
    choice("no_show_ms", t("first_move_time"), minutes(1, 2, 5, 10), "120000"),
    choice("auto_ms", t("auto_rounds"), [["", t("by_organiser")], ...minutes(1, 2, 5, 10)]),
    ...ruleFields(welcome, { rated: true, isEvent: true }),
  );

/** @type {(data: FormData, name: string) => number | undefined} */
const chosenNumber = (data, name) => Number(data.get(name)) || undefined;

/** @type {(sheet: HTMLFormElement, name: string) => HTMLSelectElement} */
const selectOf = (sheet, name) => /** @type {HTMLSelectElement} */ (sheet.elements.namedItem(name));

/** @type {(sheet: HTMLFormElement, touched: Set<string>) => Asked} Sets the format, if untouched. */
function planToAsk(sheet, touched) {
  const typedPlayers = withLatinDigits(typed(new FormData(sheet), "players"));
  const entrants = /^[0-9]{1,6}$/.test(typedPlayers) ? Number(typedPlayers) : 0;
  const [formats, rounds] = [selectOf(sheet, "format"), selectOf(sheet, "rounds")];
  if (entrants >= FEWEST_ENTRANTS && !touched.has("format")) formats.value = formatFor(entrants);
  const format = /** @type {Format} */ (formats.value);
  rounds.disabled = format !== "swiss";
  if (rounds.disabled) rounds.value = "";
  const data = new FormData(sheet);
  return {
    format,
    entrants,
    rounds: chosenNumber(data, "rounds"),
    games: chosenNumber(data, "games"),
  };
}

/**
 * Sets the clock, if untouched, and describes the outcome.
 * @type {(sheet: HTMLFormElement, touched: Set<string>, asked: Asked, told: Replies["event_plan"]) => HTMLElement[]}
 */
function suggest(sheet, touched, { format, entrants, games }, { rounds, most_entrants }) {
  if (entrants < FEWEST_ENTRANTS || entrants > most_entrants)
    return [h("span", {}, t("bad_number", { min: FEWEST_ENTRANTS, max: most_entrants }))];
  const data = new FormData(sheet);
  const plan = { players: entrants, rounds, games, boards: chosenNumber(data, "boards") };
  const clocks = selectOf(sheet, "clock");
  if (!touched.has("clock")) clocks.value = JSON.stringify(clockFor(plan));
  const clock = JSON.parse(clocks.value);
  const isReal = data.has("real_boards");
  for (const name of FOR_SCREENS)
    selectOf(sheet, name).closest("label")?.toggleAttribute("hidden", isReal);
  const pace = isReal ? t("on_real_boards") : clockText(clock);
  return [
    h("b", {}, joined(formatText(format), pace, data.has("rated") && t("rated"))),
    h("span", {}, t(`${format === "round-robin" ? "round_robin" : format}_note`)),
    h("b", {}, lengthText({ ...plan, clock, real_boards: isReal })),
  ];
}

/** The phone's own, since a box without the internet may not know it. */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((n) => String(n).padStart(2, "0")).join("-");
}

/** @type {(session: Session, data: FormData) => Promise<void>} */
async function create(session, data) {
  const name = typedEventName(data);
  const { clock, rules, turn_ms, rated } = chosenTerms(data);
  const numbers = ["rounds", "games", "boards", "no_show_ms", "auto_ms"].map((key) => [
    key,
    chosenNumber(data, key),
  ]);
  const fields = { name, format: data.get("format"), date: today(), clock, rules, turn_ms, rated };
  const asked = session.request("admin_event_create", {
    ...fields,
    real_boards: data.has("real_boards") || undefined,
    ...Object.fromEntries(numbers),
  });
  go(routes.event((await blaming("name", ["bad_request"], asked)).event));
}

/** @type {(session: Session, signal: AbortSignal) => Promise<void>} */
export async function showCreating(session, signal) {
  const here = (await peopleHere(session, signal)).filter(({ bot }) => !bot).length;
  const phoneless = (await peopleWithoutPhones(session, signal)).size;
  if (!session.welcome || signal.aborted) return;
  const players = here < FEWEST_TO_GO_BY ? USUAL_PLAYERS : here;
  const day = new Date().toLocaleDateString(locale(), { day: "numeric", month: "long" });
  const outlook = h("div", { class: "outlook", role: "status" });
  const sheet = form(
    () => planned.then(() => create(session, new FormData(sheet))),
    eventNameField(t("usual_event_name", { day })),
    field(
      t("how_many"),
      textInput({ name: "players", inputmode: "numeric", value: numberText(players) }),
    ),
    toggle("real_boards", t("on_real_boards"), phoneless > here),
    outlook,
    moreFields(session.welcome),
    h("button", { class: "primary" }, t("make_event")),
  );
  // Its games are strict, so the first choice, no clock, is none.
  selectOf(sheet, "clock").remove(0);
  /** @type {Set<string>} */
  const touched = new Set();
  const plan = async () => {
    const asked = planToAsk(sheet, touched);
    const entrants = Math.max(asked.entrants, FEWEST_ENTRANTS);
    try {
      const told = await session.request("event_plan", { ...asked, entrants });
      fill(outlook, ...suggest(sheet, touched, asked, told));
    } catch (error) {
      fill(outlook, h("span", {}, failureText(failureOf(error))));
    }
  };
  /** Replies come in order. The event is made after the last, which may change the clock. */
  let planned = plan();
  sheet.addEventListener("input", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    touched.add(name);
    if (name !== "name") planned = plan();
  });
  await planned;
  if (!signal.aborted) openSheet(t("new_event"), sheet);
}
