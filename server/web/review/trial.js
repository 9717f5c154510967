// "Try from here": a practice game against the Guru, from a position of the game under review.
/** @import { State } from "../types" */
/** @import { Position } from "../net/history.js" */
/** @import { Session } from "../net/session.js" */
import { opponentOf } from "../board/geometry.js";
import { levelChips } from "../screens/setup.js";
import { t } from "../text/language.js";
import { form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go, routes, trials } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";

/** Results that the position itself did not bring about. */
const CUT_SHORT = ["resigned", "timeout", "abandoned", "agreed", "aborted"];

/** @type {Set<string>} Only what this page made: an address could call any game a trial. */
const made = new Set();

/** @param {State} state Whether there was play left in its last position. */
export const wasCutShort = ({ result }) => CUT_SHORT.includes(result?.reason ?? "");

/** @param {Session} session Left open, they would call for a move and count towards the limit. */
export function dropTrials(session) {
  for (const { game } of session.games.unfinished)
    if (made.has(game)) session.leave("resign", game).catch(() => {});
}

/** @type {(session: Session, state: State, n: number, position: Position) => void} */
export function offerTrial(session, { game, rules, players }, n, { board, turn, quiet }) {
  if (!session.welcome) return;
  const create = async (/** @type {FormData} */ data) => {
    const trial = await session.request("create", {
      level: data.get("level"),
      side: turn,
      position: `${board} ${turn[0]} ${quiet}`,
      rules,
      clock: false,
      practice: true,
    });
    made.add(trial.game);
    trials.set(trial.game, [game, n]);
    go(routes.game(trial.game));
  };
  const preferred = players[opponentOf(turn)]?.guru ?? players[turn]?.guru;
  openSheet(
    t("try_here"),
    form(
      create,
      h("p", {}, t(`try_as_${turn}`), h("small", {}, t("try_note"))),
      levelChips(session.welcome, { preferred, rules }),
      h("button", { class: "primary", autofocus: true }, t("start")),
    ),
  );
}
