// The sheet that makes an event. What the organiser has not chosen follows the number of players.
/** @import { Format, Welcome } from "../types" */
/** @import { Session } from "../net/session.js" */
import { formatText } from "../events/words.js";
import { blaming, nameField, typedName } from "../screens/fields.js";
import { chosenTerms, kindToggle, ruleFields } from "../screens/setup.js";
import { locale, numberText, t, withLatinDigits } from "../text/language.js";
import { clockText, durationText, joined } from "../text/phrases.js";
import { BadField, field, form, select, textInput, typed } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";
import { MOST_ENTRANTS, peopleHere } from "./entering.js";
import { lengthText } from "./estimate.js";
import { clockFor, formatFor, roundsFor } from "./plan.js";

const FORMATS = /** @type {const} */ (["swiss", "round-robin", "knockout"]);
/** With fewer here, the room has yet to fill, and a usual evening is assumed. */
const FEWEST_TO_GO_BY = 3;
const USUAL_PLAYERS = 8;
const LONGEST_NAME = 60;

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
    ...ruleFields(welcome, kindToggle("rated", true)),
  );

/** @param {FormData} data NaN unless it is a number that an event can have. */
function typedPlayers(data) {
  const n = Number(withLatinDigits(typed(data, "players")));
  return Number.isInteger(n) && n >= 2 && n <= MOST_ENTRANTS ? n : NaN;
}

/** @type {(data: FormData, name: string) => number | undefined} */
const chosenNumber = (data, name) => Number(data.get(name)) || undefined;

/** @type {(sheet: HTMLFormElement, name: string) => HTMLSelectElement} */
const selectOf = (sheet, name) => /** @type {HTMLSelectElement} */ (sheet.elements.namedItem(name));

/**
 * Sets the fields that have not been touched, and describes the outcome.
 * @type {(sheet: HTMLFormElement, touched: Set<string>) => HTMLElement[]}
 */
function suggest(sheet, touched) {
  const data = new FormData(sheet);
  const players = typedPlayers(data);
  if (!players) return [h("span", {}, t("bad_number", { min: 2, max: MOST_ENTRANTS }))];
  const [formats, clocks] = [selectOf(sheet, "format"), selectOf(sheet, "clock")];
  if (!touched.has("format")) formats.value = formatFor(players);
  const format = /** @type {Format} */ (formats.value);
  const swissRounds = selectOf(sheet, "rounds");
  swissRounds.disabled = format !== "swiss";
  if (swissRounds.disabled) swissRounds.value = "";
  const rounds = Number(swissRounds.value) || roundsFor(format, players);
  const plan = {
    players,
    rounds,
    games: chosenNumber(data, "games"),
    boards: chosenNumber(data, "boards"),
  };
  if (!touched.has("clock")) clocks.value = JSON.stringify(clockFor(plan));
  const clock = JSON.parse(clocks.value);
  return [
    h("b", {}, joined(formatText(format), clockText(clock), data.has("rated") && t("rated"))),
    h("span", {}, t(`${format === "round-robin" ? "round_robin" : format}_note`)),
    h("b", {}, lengthText({ ...plan, clock })),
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
  const name = typedName(data);
  if ([...name].length > LONGEST_NAME)
    throw new BadField("name", t("cause_name_length", { n: LONGEST_NAME }));
  const { clock, rules, turn_ms, rated } = chosenTerms(data);
  const numbers = ["rounds", "games", "boards", "no_show_ms", "auto_ms"].map((key) => [
    key,
    chosenNumber(data, key),
  ]);
  const fields = { name, format: data.get("format"), date: today(), clock, rules, turn_ms, rated };
  const asked = session.request("admin_event_create", {
    ...fields,
    ...Object.fromEntries(numbers),
  });
  go(routes.event((await blaming("name", ["bad_request"], asked)).event));
}

/** @type {(session: Session, signal: AbortSignal) => Promise<void>} */
export async function showCreating(session, signal) {
  const here = (await peopleHere(session, signal)).filter(({ bot }) => !bot).length;
  if (!session.welcome || signal.aborted) return;
  const players = here < FEWEST_TO_GO_BY ? USUAL_PLAYERS : Math.min(here, MOST_ENTRANTS);
  const day = new Date().toLocaleDateString(locale(), { day: "numeric", month: "long" });
  const outlook = h("div", { class: "outlook", role: "status" });
  const sheet = form(
    (data) => create(session, data),
    nameField(t("event_name"), {
      value: t("usual_event_name", { day }),
      maxlength: 2 * LONGEST_NAME,
    }),
    field(
      t("how_many"),
      textInput({ name: "players", inputmode: "numeric", value: numberText(players) }),
    ),
    outlook,
    moreFields(session.welcome),
    h("button", { class: "primary" }, t("make_event")),
  );
  // Its games are strict, so the first choice, no clock, is none.
  selectOf(sheet, "clock").remove(0);
  /** @type {Set<string>} */
  const touched = new Set();
  sheet.addEventListener("input", ({ target }) => {
    touched.add(/** @type {HTMLInputElement} */ (target).name);
    fill(outlook, ...suggest(sheet, touched));
  });
  fill(outlook, ...suggest(sheet, touched));
  openSheet(t("new_event"), sheet);
}
