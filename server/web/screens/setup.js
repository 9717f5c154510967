// The sheets that start a game: opponent's level, side, rules and clock.
/** @import { Rules, TimeControl, Welcome } from "../messages" */
/** @import { Session } from "../net/session.js" */
import { recall, remember } from "../net/memory.js";
import { t } from "../text/language.js";
import { clockText, levelName } from "../text/phrases.js";
import { chips, field, form, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { go, routes } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";

/** @type {Rules} What `welcome.defaults.rules` is a difference from. */
export const STANDARD_RULES = {
  forced_capture: false,
  forced_chain: false,
  first: "red",
  capture_target: 16,
  draw_turns: 50,
  stall: "draw",
};

const CLOCKS = [
  [3, 2],
  [5, 3],
  [10, 5],
  [30, 0],
].map(([min, s]) => ({ base_ms: min * 60000, increment_ms: s * 1000 }));

const start = () => h("button", { class: "primary", autofocus: true }, t("start"));

/** @param {Welcome} welcome */
function levelChips({ server: { levels } }) {
  const chosen =
    [recall("level"), "easy"].find((level) => level && levels.includes(level)) ?? levels[0];
  return chips(
    "level",
    t("level"),
    levels.map((level) => [level, levelName(level)]),
    chosen,
  );
}

/** @param {FormData} data */
function chosenLevel(data) {
  const level = data.get("level")?.toString();
  if (level) remember("level", level);
  return level;
}

/** @param {Welcome} welcome */
function ruleFields({ defaults }) {
  const rules = { ...STANDARD_RULES, ...defaults.rules };
  const value = (/** @type {TimeControl | null} */ clock) =>
    JSON.stringify(
      clock ? { base_ms: clock.base_ms, increment_ms: clock.increment_ms ?? 0 } : false,
    );
  const clocks = new Map(
    [null, ...CLOCKS, defaults.clock].map((clock) => [value(clock), clockText(clock)]),
  );
  /** @type {(name: "capture_target" | "draw_turns", min: number, max: number) => HTMLElement} */
  const number = (name, min, max) =>
    field(
      t(name),
      h("input", { type: "number", name, min, max, value: rules[name], required: true }),
    );
  return [
    field(t("clock"), select({ name: "clock" }, [...clocks], value(defaults.clock))),
    number("capture_target", 1, 16),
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
    number("draw_turns", 2, 200),
    field(
      t("stall"),
      select(
        { name: "stall" },
        [
          ["draw", t("drawn")],
          ["count", t("stall_count")],
        ],
        rules.stall,
      ),
    ),
    toggle("hidden", t("unlisted"), false),
  ];
}

/** @param {FormData} data */
const chosenOptions = (data) => ({
  level: chosenLevel(data),
  side: data.get("side"),
  clock: JSON.parse(String(data.get("clock"))),
  listed: !data.has("hidden"),
  rules: {
    forced_capture: data.has("forced_capture"),
    forced_chain: data.has("forced_chain"),
    first: data.get("first"),
    capture_target: Number(data.get("capture_target")),
    draw_turns: Number(data.get("draw_turns")),
    stall: data.get("stall"),
  },
});

/** @type {(session: Session, opponent: "guru" | "open" | "self") => void} */
export function setUpGame(session, opponent) {
  const { welcome } = session;
  if (!welcome) return;
  const create = async (/** @type {FormData} */ data) =>
    go(routes.game((await session.request("create", { opponent, ...chosenOptions(data) })).game));
  openSheet(
    t(`play_${opponent}`),
    form(
      create,
      opponent === "guru" && levelChips(welcome),
      opponent !== "self" &&
        chips(
          "side",
          t("your_side"),
          [
            ["red", beadIcon("red"), t("red")],
            ["blue", beadIcon("blue"), t("blue")],
            ["random", t("toss")],
          ],
          "red",
        ),
      h("details", {}, h("summary", {}, t("rules_and_clock")), ...ruleFields(welcome)),
      start(),
    ),
  );
}

/** @type {(session: Session, game: string) => void} For a table where nobody came. */
export function chooseGuru(session, game) {
  const seat = (/** @type {FormData} */ data) =>
    session.request("seat_guru", { game, level: chosenLevel(data) });
  if (session.welcome) openSheet(t("play_guru"), form(seat, levelChips(session.welcome), start()));
}
