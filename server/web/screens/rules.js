// The rules in words, after those of the game that the player came from.
/** @import { Session } from "../net/session.js" */
import { Board } from "../board/board.js";
import { t } from "../text/language.js";
import { rulesText, STANDARD_RULES } from "../text/phrases.js";
import { backLink } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { SEALED_BOARD } from "./lessons.js";

const TOPICS = /** @type {const} */ (["start", "move", "capture", "chain", "win", "draw"]);
/** Under the names that they have where a game is set up. */
const OPTIONS = /** @type {const} */ ([
  "clock",
  "turn_limit",
  "strict",
  "capture_target",
  "forced_capture",
  "forced_chain",
  "first",
  "draw_turns",
  "stall_count",
  "unlisted",
  "patient",
]);

/** @type {(session: Session, signal: AbortSignal, game: string) => HTMLElement} */
function thisGame(session, signal, game) {
  const known = session.games.get(game);
  const options = h("p", {}, known ? rulesText(known) : t("loading"));
  const ask = () =>
    session.request("sync", { game }).then(
      (state) => setText(options, rulesText(state)),
      () => setText(options, t("rules_unknown")),
    );
  if (!known) session.whenOnline(ask, signal);
  return h("section", { class: "this-game" }, h("h2", {}, t("this_game")), options);
}

function theSeal() {
  const board = new Board();
  board.show({ board: SEALED_BOARD, last: null, bottom: "blue" });
  return [
    h("h2", {}, t("rule_seal_title")),
    h("div", { class: "diagram" }, board.element),
    h("p", {}, t("rule_seal", { wall: "c7, b8, c8, d8", left: "b7", right: "d7" })),
    h("p", {}, t("rule_seal_count")),
  ];
}

/** @type {import("./router.js").Screen} */
export function rulesScreen(session, signal, game = "") {
  const values = { n: STANDARD_RULES.draw_turns };
  return h(
    "section",
    { class: "page prose" },
    h("header", {}, backLink(game ? routes.game(game) : routes.lessons), h("h1", {}, t("rules"))),
    game && thisGame(session, signal, game),
    ...TOPICS.flatMap((topic) => [
      h("h2", {}, t(`rule_${topic}_title`)),
      h("p", {}, t(`rule_${topic}`, values)),
    ]),
    ...theSeal(),
    h("h2", {}, t("options")),
    h("p", {}, t("options_intro")),
    h(
      "dl",
      {},
      ...OPTIONS.flatMap((name) => [
        h("dt", {}, t(name)),
        h("dd", {}, t(`option_${name}`, values)),
      ]),
    ),
    !game && h("a", { class: "button primary", href: routes.lobby }, t("play_now")),
  );
}
