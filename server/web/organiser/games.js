// The organiser's lists of games: every unfinished one, and the finished ones, to correct.
/** @import { Listing } from "../types" */
import { codeForm } from "../screens/fields.js";
import { nameSearch } from "../screens/person_row.js";
import { Row } from "../screens/row.js";
import { t } from "../text/language.js";
import { clockText, dateText, joined, kindText, outcomeText, rulingText } from "../text/phrases.js";
import { h } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { SteadyList } from "../ui/steady_list.js";
import { keepFresh, page } from "./page.js";

const TAGS = /** @type {const} */ ({
  waiting: "waiting_tag",
  playing: "playing_tag",
  paused: "paused_tag",
  finished: "over",
});

/** @param {string} game */
const pageOf = (game) => routes.organiser("game", game);

/** @param {Listing} game */
const detailOf = (game) =>
  game.result
    ? joined(outcomeText(game), rulingText(game), dateText(game.created))
    : joined(
        game.game,
        game.listed === false && t("hidden"),
        kindText(game),
        clockText(game.clock),
      );

function gameRow() {
  const row = new Row();
  const show = (/** @type {Listing} */ game) => {
    const faded = game.status === "finished" && !game.result;
    row.show({
      href: pageOf(game.game),
      game,
      detail: detailOf(game),
      tag: t(TAGS[game.status]),
      faded,
    });
  };
  return { element: row.element, show };
}

/** @type {import("../screens/router.js").Screen} */
export function gamesPage(session, signal, tab = "") {
  const finished = tab === "finished";
  let name = "";
  /** @type {SteadyList<Listing>} */
  const list = new SteadyList({
    async read(cursor) {
      const { games, next } = await (finished
        ? session.request("list", { status: "finished", name: name || undefined, cursor })
        : session.request("admin_games", { cursor }));
      return { items: games, next };
    },
    keyOf: ({ game }) => game,
    makeRow: gameRow,
    whenEmpty: () => t(!finished ? "no_games" : name ? "none_found" : "no_past_games"),
    missing: (game, forSure) => (forSure ? { ...game, status: "finished" } : game),
  });
  list.restart();
  if (!finished) keepFresh(session, signal, list);
  /** @type {(label: string, href: string, isCurrent: boolean) => HTMLElement} */
  const link = (label, href, isCurrent) =>
    h("a", { class: "button", href, "aria-current": isCurrent && "page" }, label);
  return page(
    { title: t("games"), refresh: () => list.restart() },
    h(
      "nav",
      { class: "inline" },
      link(t("games_open"), routes.organiser("games"), !finished),
      link(t("games_finished"), routes.organiser("games", "finished"), finished),
    ),
    finished && nameSearch((typed) => ((name = typed), list.restart())),
    codeForm(pageOf),
    list.element,
  );
}
