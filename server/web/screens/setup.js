// The sheets that start a game: opponent's level, side, rules and clock.
/** @import { State, TimeControl, Welcome } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { BEADS_PER_SIDE, MAX_DRAW_TURNS, MIN_DRAW_TURNS } from "../../../protocol/js/facts.js";
import { recall, remember } from "../net/memory.js";
import { numberText, t, withLatinDigits } from "../text/language.js";
import { clockText, durationText, levelName, ratingText, STANDARD_RULES } from "../text/phrases.js";
import { BadField, chips, field, form, select, textInput, toggle, typed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { go, routes } from "../ui/routes.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { partnerButtons } from "./people.js";

const RANGES = {
  capture_target: { min: 1, max: BEADS_PER_SIDE },
  draw_turns: { min: MIN_DRAW_TURNS, max: MAX_DRAW_TURNS },
};

const CLOCKS = [
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 0],
].map(([min, s]) => ({ base_ms: min * 60000, increment_ms: s * 1000 }));

const TURN_LIMITS_MS = [10000, 20000, 30000, 60000, 120000];

const start = () => h("button", { class: "primary", autofocus: true }, t("start"));

/**
 * The ratings follow the form's own `stall`, if it has one, and else that of `rules`.
 * @type {(welcome: Welcome, choice?: {name?: string, preferred?: string | null, rules?: {stall?: string}}) => HTMLElement}
 */
export function levelChips({ server }, { name = "level", preferred, rules } = {}) {
  const { levels, level_ratings, count_level_ratings } = server;
  const chosen = [preferred, recall("level")].find((level) => level && levels.includes(level));
  const labels = levels.map(() => h("small", {}));
  const element = chips(
    name,
    t(level_ratings ? "level_and_rating" : "level"),
    levels.map((level, i) => [level, levelName(level), labels[i]]),
    chosen ?? levels[0],
  );
  element.classList.add("levels");
  const showRatings = () => {
    const owner = element.closest("form");
    const stall = (owner && new FormData(owner).get("stall")) ?? rules?.stall;
    const ratings = stall === "count" ? count_level_ratings : level_ratings;
    labels.forEach((label, i) => (label.textContent = ratings ? ` ${ratingText(ratings[i])}` : ""));
  };
  // By then the caller has put it in its form.
  queueMicrotask(() => {
    element.closest("form")?.addEventListener("change", showRatings);
    showRatings();
  });
  return element;
}

/** @param {FormData} data */
function chosenLevel(data) {
  const level = data.get("level")?.toString();
  if (level) remember("level", level);
  return level;
}

export const sideChips = (chosen = "red") =>
  chips(
    "side",
    t("your_side"),
    [
      ["red", beadIcon("red"), t("red")],
      ["blue", beadIcon("blue"), t("blue")],
      ["random", t("toss")],
    ],
    chosen,
  );

/** @type {(kind: "strict" | "rated", checked?: boolean) => HTMLElement} */
function kindToggle(kind, checked = false) {
  const element = toggle(kind, t(kind), checked);
  element.firstElementChild?.append(h("small", {}, t(`${kind}_note`)));
  return element;
}

/**
 * A rated game and an event have a default of their own, until the player chooses.
 * @type {(usual: string, ofContests: string, rated: HTMLElement | null, isEvent: boolean) => HTMLElement}
 */
function stallField(usual, ofContests, rated, isEvent) {
  const options = [
    ["draw", t("drawn")],
    ["count", t("stall_count")],
  ];
  const box = rated?.querySelector("input");
  const follow = () => (stall.value = isEvent || box?.checked ? ofContests : usual);
  const onchange = () => box?.removeEventListener("change", follow);
  const stall = select({ name: "stall", onchange }, options, "");
  box?.addEventListener("change", follow);
  follow();
  return field(t("stall"), stall);
}

/** @type {(welcome: Welcome, kinds: {rated?: boolean, isEvent?: boolean}) => Child[]} Offers these. */
export function ruleFields({ defaults }, { rated = false, isEvent = false }) {
  const ratedToggle = rated ? kindToggle("rated", isEvent) : null;
  const limits = TURN_LIMITS_MS.map((ms) => [String(ms), durationText(ms)]);
  const rules = { ...STANDARD_RULES, ...defaults.rules };
  const value = (/** @type {TimeControl | null} */ clock) =>
    JSON.stringify(
      clock ? { base_ms: clock.base_ms, increment_ms: clock.increment_ms ?? 0 } : false,
    );
  const clocks = new Map(
    [null, ...CLOCKS, defaults.clock].map((clock) => [value(clock), clockText(clock)]),
  );
  const number = (/** @type {keyof typeof RANGES} */ name) =>
    field(t(name), textInput({ name, inputmode: "numeric", value: numberText(rules[name]) }));
  return [
    field(t("clock"), select({ name: "clock" }, [...clocks], value(defaults.clock))),
    field(t("turn_limit"), select({ name: "turn_ms" }, [["", t("no_limit")], ...limits], "")),
    ratedToggle,
    !isEvent && kindToggle("strict"),
    number("capture_target"),
    toggle("forced_capture", t("forced_capture"), rules.forced_capture),
    toggle("forced_chain", t("forced_chain"), rules.forced_chain),
    field(
      t("first"),
      select(
        { name: "first" },
        [
          ["red", t("red")],
          ["blue", t("blue")],
          ["toss", t("toss")],
        ],
        rules.first,
      ),
    ),
    number("draw_turns"),
    stallField(rules.stall, defaults.contest_stall ?? rules.stall, ratedToggle, isEvent),
  ];
}

/** @type {(welcome: Welcome, offer: {hidden?: boolean, patient?: boolean, rated?: boolean, open?: boolean}) => HTMLElement} */
export const termFields = (welcome, { hidden, patient, rated, open }) =>
  h(
    "details",
    { open },
    h("summary", {}, t("rules_and_clock")),
    ...ruleFields(welcome, { rated }),
    hidden && toggle("hidden", t("unlisted"), false),
    patient && toggle("patient", t("patient"), true),
  );

/** @type {(data: FormData, name: keyof typeof RANGES) => number} */
function chosenNumber(data, name) {
  const digits = withLatinDigits(typed(data, name));
  const n = /^\d+$/.test(digits) ? Number(digits) : NaN;
  if (n >= RANGES[name].min && n <= RANGES[name].max) return n;
  throw new BadField(name, t("bad_number", RANGES[name]));
}

/** @param {FormData} data What `termFields` and `sideChips` hold, as fields of a request. */
export function chosenTerms(data) {
  const clock = JSON.parse(String(data.get("clock")));
  if ((data.has("strict") || data.has("rated")) && !clock)
    throw new BadField(
      "clock",
      t(data.has("rated") ? "rated_needs_clock" : "cause_strict_needs_clock"),
    );
  return {
    side: data.get("side") ?? undefined,
    clock,
    turn_ms: Number(data.get("turn_ms")) || undefined,
    strict: data.has("strict") || undefined,
    rated: data.has("rated") || undefined,
    listed: data.has("hidden") ? false : undefined,
    patient: data.has("patient") || undefined,
    rules: {
      forced_capture: data.has("forced_capture"),
      forced_chain: data.has("forced_chain"),
      first: data.get("first"),
      capture_target: chosenNumber(data, "capture_target"),
      draw_turns: chosenNumber(data, "draw_turns"),
      stall: data.get("stall"),
    },
  };
}

/** @type {(session: Session, opponent: "guru" | "open" | "self", level?: string) => void} */
export function setUpGame(session, opponent, level) {
  const { welcome } = session;
  if (!welcome) return;
  const isOpen = opponent === "open";
  const create = async (/** @type {FormData} */ data) => {
    const fields = { opponent, level: chosenLevel(data), ...chosenTerms(data) };
    go(routes.game((await session.request("create", fields)).game));
  };
  openSheet(
    t(`play_${opponent}`),
    form(
      create,
      opponent === "guru" && levelChips(welcome, { preferred: level }),
      opponent !== "self" && sideChips(),
      termFields(welcome, {
        hidden: true,
        patient: isOpen,
        rated: isOpen && session.has("ratings"),
      }),
      start(),
    ),
    opponent === "self" && partnerButtons(session),
  );
}

/** @type {(session: Session, state: State) => void} For a table where nobody came. */
export function chooseGuru(session, { game, rules }) {
  const seat = (/** @type {FormData} */ data) =>
    session.request("seat_guru", { game, level: chosenLevel(data) }).then(closeSheet);
  if (!session.welcome) return;
  openSheet(t("play_guru"), form(seat, levelChips(session.welcome, { rules }), start()));
}
