// The first three places of a finished event, large.
/** @import { Standing, Tournament } from "../types" */
import { entrantLabel, pointsText } from "../events/words.js";
import { numberText, t } from "../text/language.js";
import { h } from "../ui/dom.js";

/** Of one place. More share it only in an event that was cut short. */
const MOST_NAMED = 3;

/** @type {(event: Tournament, rank: number, sharers: Standing[]) => HTMLElement} */
function step({ round_of }, rank, sharers) {
  const unnamed = sharers.length - MOST_NAMED;
  const note = unnamed > 0 ? t("and_more", { n: unnamed }) : "";
  const points = !round_of && t("their_points", { points: pointsText(sharers[0].points) });
  return h(
    "div",
    { class: sharers.length > 1 ? "step shared" : "step", "data-rank": rank },
    h("b", { class: "medal" }, numberText(rank)),
    h(
      "div",
      {},
      ...sharers.slice(0, MOST_NAMED).map((each) => entrantLabel(each)),
      h("small", {}, note || points),
    ),
  );
}

/** @type {(event: Tournament, standings: Standing[]) => HTMLElement[]} */
export const podiumSteps = (event, standings) =>
  [1, 2, 3].flatMap((rank) => {
    const sharers = standings.filter((each) => each.rank === rank);
    return sharers.length ? [step(event, rank, sharers)] : [];
  });
