// The first screen: one's own games, the ways to start one, and other people's tables.
/** @import { Listing, State } from "../messages" */
/** @import { Session } from "../net/session.js" */
import { opponentOf } from "../board/geometry.js";
import { t } from "../text/language.js";
import { pairing, rulesText, seatName } from "../text/phrases.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { attempt } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { codeForm, gameList, gameRow, isSeated } from "./game_list.js";
import { headline } from "./game_status.js";
import { showInvite } from "./invite.js";
import { showSettings } from "./settings.js";
import { setUpGame } from "./setup.js";

/** @param {State} state */
function ownRow(state) {
  const side = state.you === "blue" ? "blue" : "red";
  const title = state.you === "both" ? t("play_self") : seatName(state, opponentOf(side));
  return gameRow({
    href: routes.game(state.game),
    side,
    title,
    detail: headline(state),
    tag: t("continue"),
  });
}

/** @type {(session: Session, signal: AbortSignal) => HTMLElement} */
function ownGames(session, signal) {
  const rows = h("div", { class: "rows" });
  const section = h("section", { class: "own" }, h("h2", {}, t("your_games")), rows);
  const render = () => {
    const games = [...session.games.values()].filter(({ game }) => !session.isResigning(game));
    section.hidden = !games.length;
    fill(rows, ...games.map(ownRow));
  };
  render();
  session.on("state", render, signal);
  session.on("phase", render, signal);
  return section;
}

/** @type {(session: Session, listing: Listing) => HTMLElement} */
function tableRow(session, listing) {
  const side = listing.players.red ? "red" : "blue";
  const href = routes.game(listing.game);
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(() => session.request("join", { game: listing.game }).then(() => go(href)));
  };
  return gameRow({
    href,
    onclick,
    side,
    title: seatName(listing, side),
    detail: rulesText(listing),
    tag: t("join"),
  });
}

/** @param {Listing} listing */
const watchRow = (listing) =>
  gameRow({
    href: routes.game(listing.game),
    title: pairing(listing),
    detail: rulesText(listing),
    tag: t("watch"),
  });

/** @param {Session} session */
function tiles(session) {
  /** @type {(name: import("../ui/icons.js").IconName, key: "play_guru" | "play_open" | "play_self" | "learn" | "archive", run: () => void) => HTMLElement} */
  const tile = (name, key, onclick) =>
    h(
      "button",
      { class: name === "guru" ? "tile primary" : "tile", onclick },
      icon(name),
      h("span", {}, h("b", {}, t(key)), h("small", {}, t(`${key}_note`))),
    );
  return h(
    "nav",
    { class: "tiles" },
    tile("guru", "play_guru", () => setUpGame(session, "guru")),
    tile("table", "play_open", () => setUpGame(session, "open")),
    tile("phone", "play_self", () => setUpGame(session, "self")),
    tile("learn", "learn", () => go(routes.lessons)),
    tile("past", "archive", () => go(routes.archive)),
  );
}

/** @type {import("../main.js").Screen} */
export function lobbyScreen(session, signal) {
  const foreign = (/** @type {Listing} */ listing) =>
    !isSeated(listing, session.welcome?.player.id);
  return h(
    "section",
    { class: "page" },
    h(
      "header",
      {},
      h("img", { src: "icon.svg", alt: "", width: 44, height: 44 }),
      h("div", {}, h("h1", {}, t("title")), h("small", {}, session.welcome?.server.name)),
      button({ label: t("invite"), icon: "invite", look: "round", run: () => showInvite() }),
      button({
        label: t("settings"),
        icon: "more",
        look: "round",
        run: () => showSettings(session),
      }),
    ),
    ownGames(session, signal),
    tiles(session),
    h("h2", {}, t("open_tables")),
    gameList(session, signal, {
      filter: { status: "waiting" },
      empty: t("no_tables"),
      row: (each) => foreign(each) && tableRow(session, each),
    }),
    h("h2", {}, t("being_played")),
    gameList(session, signal, {
      filter: { status: "playing" },
      empty: t("no_games"),
      row: (each) => foreign(each) && watchRow(each),
    }),
    codeForm(routes.game),
  );
}
