// An event's length, in words.
/** @import { Tournament } from "../types" */
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { fitsAnEvening, formatFor, minutesFor } from "./plan.js";

/** @param {import("./plan.js").Plan & {real_boards?: boolean}} plan Without a clock, no time can be told. */
export function lengthText(plan) {
  if (plan.real_boards) return t("n_rounds", { n: plan.rounds });
  const all = minutesFor(plan);
  const [hours, minutes] = [Math.floor(all / 60), all % 60];
  const time = [hours && t("hours", { n: hours }), minutes && t("minutes", { n: minutes })];
  return joined(
    t("n_rounds", { n: plan.rounds }),
    t("about_time", { time: time.filter(Boolean).join(" ") }),
  );
}

/** @param {Tournament} event Of an open one, with those who have entered so far. */
export function expectedLength(event) {
  const { format, entrants: players, rounds, expected_rounds } = event;
  const plan = { ...event, players, rounds: rounds ?? expected_rounds ?? 0 };
  // It may have been made for the first few to come.
  const isOutgrown =
    format === "round-robin" && formatFor(players) !== format && !fitsAnEvening(plan);
  return isOutgrown ? `${lengthText(plan)}\n${t("too_long")}` : lengthText(plan);
}
