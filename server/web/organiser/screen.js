// The organiser's screens: the key that gives the role, the first page, and which page is shown.
/** @import { Session } from "../net/session.js" */
/** @import { IconName } from "../ui/icons.js" */
import { blaming } from "../screens/fields.js";
import { noteScreen } from "../screens/note.js";
import { secretField, typedSecret } from "../screens/secrets.js";
import { t } from "../text/language.js";
import { form, pressing } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { go, routes } from "../ui/routes.js";
import { boxPage } from "./box.js";
import { boxWarning } from "./box_watch.js";
import { cardsPage, chooseCards } from "./cards.js";
import { showClassList } from "./class_list.js";
import { gamePage } from "./game.js";
import { gamesPage } from "./games.js";
import { askForSeason, explainWall, showAnnouncing, showDoor } from "./house.js";
import { logPage } from "./log.js";
import { lossesPage, lossesWarning } from "./losses.js";
import { page } from "./page.js";
import { startPairing } from "./pairing.js";
import { playersPage } from "./players.js";
import { roomSheetPage } from "./room_sheet.js";

export { watchBox } from "./box_watch.js";

/** @param {Session} session The router draws the screen again once the role has come. */
function keyPage(session) {
  const enter = (/** @type {FormData} */ data) =>
    blaming("key", ["not_allowed", "locked"], session.role.take(typedSecret(data, "key")));
  return page(
    { title: t("become_organiser"), back: routes.lobby },
    session.role.needsKey && h("p", {}, t("key_again")),
    h("p", {}, t("key_note")),
    form(
      enter,
      secretField("key", t("key")),
      h("button", { class: "primary" }, t("become_organiser")),
    ),
    !session.role.needsKey && h("a", { class: "button", href: routes.key }, t("was_organiser")),
    session.has("box") && h("a", { class: "button", href: routes.setUp }, t("have_secret")),
  );
}

/** @param {Session} session */
function firstPage(session) {
  /** @type {(picture: IconName, key: "players" | "class" | "cards" | "games" | "pair" | "announce" | "door" | "log" | "events" | "wall" | "season" | "box", run: () => unknown) => HTMLElement} */
  const tile = (picture, key, run) =>
    h(
      "button",
      { class: "tile", onclick: pressing(() => ({ label: key, run })) },
      icon(picture),
      h("span", {}, h("b", {}, t(key)), h("small", {}, t(`${key}_note`))),
    );
  return page(
    { title: t("organiser"), back: routes.lobby },
    h(
      "nav",
      { class: "tiles thirds" },
      session.has("events") && tile("cup", "events", () => go(routes.events)),
      session.has("events") && tile("screen", "wall", () => explainWall(session)),
      tile("who", "players", () => go(routes.organiser("players"))),
      tile("list", "class", () => showClassList(session)),
      tile("card", "cards", chooseCards),
      tile("play", "games", () => go(routes.organiser("games"))),
      tile("table", "pair", () => startPairing(session)),
      tile("announce", "announce", () => showAnnouncing(session)),
      tile("door", "door", () => showDoor(session)),
      session.has("ratings") && tile("graph", "season", () => askForSeason(session)),
      tile("rules", "log", () => go(routes.organiser("log"))),
      session.has("box") && tile("box", "box", () => go(routes.organiser("box"))),
    ),
    h("small", {}, t("all_is_logged")),
    lossesWarning(session),
    boxWarning(session),
  );
}

/** @type {import("../screens/router.js").Screen} */
export function organiserScreen(session, signal, name = "", ...address) {
  if (!session.has("organiser")) return noteScreen(t("error_unknown_type"));
  if (!session.isOrganiser) return keyPage(session);
  if (name === "players") return playersPage(session, signal);
  if (name === "cards") return cardsPage(session, signal, ...address);
  if (name === "games") return gamesPage(session, signal, ...address);
  if (name === "game") return gamePage(session, signal, ...address);
  if (name === "losses") return lossesPage(session, signal);
  if (name === "box" && session.has("box")) return boxPage(session, signal);
  if (name === "sheet" && session.has("box")) return roomSheetPage(session, signal);
  return name === "log" ? logPage(session, signal) : firstPage(session);
}
