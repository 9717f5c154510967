// One game in an organiser's hands: its pause, its clocks and its result.
/** @import { Side, State } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { opponentOf } from "../board/geometry.js";
import { Refusal } from "../net/link.js";
import { headline } from "../screens/game_status.js";
import { Plate } from "../screens/table.js";
import { t } from "../text/language.js";
import { durationText, failureText, reasonText, rulesText, seatName } from "../text/phrases.js";
import { chips, field, form, select } from "../ui/controls.js";
import { every, h, phrase, setPhrase } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { toast } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { closeSheet, confirmFirst, openMenu, openSheet } from "../ui/sheet.js";
import { Slots } from "../ui/slots.js";
import { page } from "./page.js";

const TICK_MS = 250;
const SECONDS = [10, 30, 60, 120, 300, 600];
const SIDES = /** @type {const} */ (["red", "blue"]);

/**
 * @typedef {object} Context
 * @property {Session} session
 * @property {State} state The one that the buttons are shown for.
 * @property {() => State} now The newest, by the time of a tap in a sheet.
 */

/** @param {State} state */
const stageOf = ({ status, result }) => JSON.stringify([status === "waiting", result]);

/** @type {(context: Context, result: Side | "draw" | "abort") => Action} */
function ruling({ session, state, now }, result) {
  const rule = async () => {
    // Ending a game must not turn into overruling a result that came meanwhile.
    if (stageOf(now()) !== stageOf(state)) throw new Refusal({ code: "stale_seq" });
    await session.request("admin_result", { game: state.game, result });
  };
  const won = result === "red" || result === "blue";
  const names = won
    ? { name: seatName(state, result), loser: seatName(state, opponentOf(result)) }
    : undefined;
  const waiting = state.status === "waiting";
  const label = won
    ? t(`result_${result}`, names)
    : t(waiting ? "close_table" : `result_${result}`);
  const outcome = [
    won
      ? t("result_won_outcome", names)
      : t(waiting ? "close_table_outcome" : `result_${result}_outcome`),
    !waiting && t(state.result ? "result_replaces" : "result_ends"),
    !waiting && state.you && t("result_own"),
  ];
  const words = {
    question: t(waiting ? "result_close_sure" : state.result ? "correct_sure" : "claim_sure"),
    outcome: outcome.filter(Boolean).join(" "),
  };
  return {
    label,
    run: () => confirmFirst({ ...words, yes: { label, look: "danger", run: rule } }),
  };
}

/** @param {Context} context */
function changeTime({ session, state }) {
  const change = (/** @type {FormData} */ data) => {
    const side = /** @type {Side} */ (data.get("side"));
    const seconds = Number(data.get("seconds"));
    const way = data.get("way") === "add" ? "add" : "take";
    const values = { name: seatName(state, side), time: durationText(seconds * 1000) };
    const run = async () => {
      await session.request("admin_time", {
        game: state.game,
        side,
        seconds: way === "add" ? seconds : -seconds,
      });
      closeSheet();
      toast(t(`time_${way}_done`, values));
    };
    if (way === "add") return run();
    const yes = /** @type {const} */ ({ label: t("time_take"), look: "danger", run });
    confirmFirst({ question: t("time_take_sure"), outcome: t("time_take_outcome", values), yes });
  };
  /** @type {(side: Side) => [string, ...Node[]]} */
  const seat = (side) => [side, beadIcon(side), h("span", {}, ...phrase(seatName(state, side)))];
  const amounts = SECONDS.map((s) => [String(s), durationText(s * 1000)]);
  openSheet(
    t("change_time"),
    form(
      change,
      h("div", { class: "stacked" }, chips("side", t("whose_clock"), SIDES.map(seat), "red")),
      chips(
        "way",
        t("time_way"),
        [
          ["add", t("time_add")],
          ["take", t("time_take")],
        ],
        "add",
      ),
      field(t("how_much"), select({ name: "seconds" }, amounts, "60")),
      h("button", { class: "primary" }, t("change_time")),
    ),
  );
}

/** @type {(context: Context) => Action[]} Always four, in the same places. */
function actionsFor(context) {
  const { session, state } = context;
  const { game, status, result, clock, players } = state;
  const inPlay = status === "playing" || status === "paused";
  const holding = status === "paused" ? "resume" : "pause";
  const results = /** @type {const} */ (["red", "blue", "draw", "abort"]);
  const title = t(result ? "correct_result" : "set_result");
  const choose = () =>
    openMenu(
      title,
      results.map((each) => ruling(context, each)),
    );
  return [
    { label: t("watch"), run: () => go(routes.game(game)) },
    {
      label: t(`${holding}_game`),
      disabled: !inPlay || state.pause === "storage",
      run: () => session.request(`admin_${holding}`, { game }),
    },
    { label: t("change_time"), disabled: !inPlay || !clock, run: () => changeTime(context) },
    status === "waiting"
      ? { ...ruling(context, "abort"), look: "danger" }
      : { label: title, look: "danger", disabled: !players.red || !players.blue, run: choose },
  ];
}

/** @type {import("../screens/router.js").Screen} */
export function gamePage(session, signal, id = "", event = "") {
  const game = id.toUpperCase();
  /** @type {State | undefined} */
  let latest;
  const plates = { red: new Plate(), blue: new Plate() };
  const [title, detail] = [h("b", {}, t("loading")), h("span")];
  const buttons = new Slots("menu");
  const render = () => {
    const state = latest;
    if (!state) return;
    for (const side of SIDES) plates[side].showLive(state, side, null);
    setPhrase(title, headline(state));
    setPhrase(
      detail,
      state.result
        ? reasonText(state)
        : state.paused_by_organiser
          ? t("pause_organiser")
          : rulesText(state),
    );
    buttons.show(actionsFor({ session, state, now: () => latest ?? state }));
  };
  const watch = () =>
    session.request("watch", { game }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (!latest) setPhrase(title, failureText(error.failure));
    });
  session.on("state", (state) => state.game === game && ((latest = state), render()), signal);
  session.whenOnline(watch, signal);
  every(TICK_MS, render, signal);
  signal.addEventListener("abort", () => session.request("unwatch", { game }).catch(() => {}));
  return page(
    {
      title: t("table_code", { code: game }),
      back: event ? routes.event(event) : routes.organiser("games"),
    },
    h("div", {}, plates.red.element, plates.blue.element),
    h("div", { class: "verdict" }, h("div", { class: "words", role: "status" }, title, detail)),
    buttons.element,
  );
}
