// The keys under a real board's row: one tap gives its result, and one takes that back.
/** @import { Pairing } from "../types" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Context } from "./entering.js" */
import { pointsText, scoreText } from "../events/words.js";
import { t } from "../text/language.js";
import { Slots } from "../ui/slots.js";
import { askAbout, mayReopen, reopening } from "./board.js";

/** @type {(context: Context, game: Pairing) => Action[]} */
function scoringKeys(context, game) {
  const key = (/** @type {string} */ label, /** @type {object} */ fields) => ({
    label,
    about: String(game.number),
    run: () => askAbout(context, "result", game, fields),
  });
  return [
    key(scoreText([1, 0]), { result: "red" }),
    key(pointsText(0.5), { result: "draw" }),
    key(scoreText([0, 1]), { result: "blue" }),
    key(t("red_absent"), { result: "blue", forfeit: true }),
    key(t("blue_absent"), { result: "red", forfeit: true }),
  ];
}

/** @type {(context: Context) => import("../events/page.js").Keys} */
export function resultKeys(context) {
  const keys = new Slots("keys");
  const { element } = keys;
  element.setAttribute("role", "group");
  return {
    element,
    show(match, event) {
      const { now, games, stage } = match;
      // A correction can leave a knockout's earlier round a game to play.
      const isCurrent = now.round === event.round || stage === "waiting";
      element.hidden = !event.real_boards || !isCurrent || stage === "bye";
      if (element.hidden) return;
      element.setAttribute("aria-label", t("board_n", { n: now.board }));
      if (stage === "waiting" && event.status === "running")
        return keys.show(scoringKeys(context, now));
      const last = games[games.length - 1];
      const undo = mayReopen(event, match, last) ? reopening(context, event, last) : null;
      keys.show([null, null, null, null, undo]);
    },
  };
}
