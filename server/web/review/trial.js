// "Try from here": a practice game against the Guru, from a position of the game under review.
/** @import { State } from "../types" */
/** @import { Position } from "../net/history.js" */
/** @import { Session } from "../net/session.js" */
import { opponentOf } from "../board/geometry.js";
import { remember } from "../net/memory.js";
import { levelChips, sideChips } from "../screens/setup.js";
import { t } from "../text/language.js";
import { form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go, routes, trials } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";

/** Results that the position itself did not bring about. */
const CUT_SHORT = ["resigned", "timeout", "abandoned", "agreed", "aborted"];

/** @param {State} state Whether there was play left in its last position. */
export const wasCutShort = ({ result }) => CUT_SHORT.includes(result?.reason ?? "");

/** @type {(session: Session, state: State, n: number, position: Position) => void} */
export function offerTrial(session, { game, rules, players, you }, n, { board, turn, quiet }) {
  if (!session.welcome) return;
  const create = async (/** @type {FormData} */ data) => {
    const trial = await session.request("create", {
      level: data.get("level"),
      side: data.get("side"),
      position: `${board} ${turn[0]} ${quiet}`,
      rules,
      clock: false,
      practice: true,
    });
    remember("trialGame", trial.game);
    trials.set(trial.game, [game, n]);
    go(routes.game(trial.game));
  };
  // Whoever played the game tries it from their own side, whichever is to move.
  const side = you === "red" || you === "blue" ? you : turn;
  const preferred = players[opponentOf(side)]?.guru ?? players[side]?.guru;
  openSheet(
    t("try_here"),
    form(
      create,
      h("p", { class: "note" }, t("try_note")),
      sideChips(side),
      levelChips(session.welcome, { preferred, rules }),
      h("button", { class: "primary", autofocus: true }, t("start")),
    ),
  );
}
