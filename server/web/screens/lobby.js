// The first screen: one's own games, the ways to start one, and other people's tables.
/** @import { Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
import { dropTrial } from "../review/trial_game.js";
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { button } from "../ui/controls.js";
import { h, isolated } from "../ui/dom.js";
import { icon, logo } from "../ui/icons.js";
import { go, routes } from "../ui/routes.js";
import { Slots } from "../ui/slots.js";
import { settleAll } from "../ui/steady.js";
import { showInvite } from "./invite.js";
import { showPeople } from "./people.js";
import { Row } from "./row.js";
import { showSettings } from "./settings.js";
import { setUpGame } from "./setup.js";
import { ownEntry, Tables } from "./tables.js";

/**
 * The rows stay as long as the screen does, since everything else stands below them.
 * @type {(session: Session, signal: AbortSignal) => Map<string, Row>}
 */
function ownRows(session, signal) {
  const games = session.games.unfinished.filter(({ game }) => !session.leaving(game));
  const rows = new Map(games.map((state) => [state.game, new Row().show(ownEntry(state))]));
  session.on("state", (state) => rows.get(state.game)?.show(ownEntry(state)), signal);
  return rows;
}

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
    tile("past", "archive", () => go(routes.archive())),
  );
}

/** @type {(session: Session, signal: AbortSignal) => HTMLElement} It keeps its height. */
function clubButtons(session, signal) {
  const slots = new Slots("club");
  const show = () => {
    /** @type {import("../ui/controls.js").Action[]} */
    const actions = [{ label: t("who"), icon: "who", run: () => go(routes.who) }];
    if (session.has("organiser") && (session.isOrganiser || session.role.needsKey))
      actions.push({ label: t("organiser"), icon: "organiser", run: () => go(routes.organiser()) });
    slots.show(actions.slice(session.has("people") ? 0 : 1));
  };
  show();
  session.on("role", () => (show(), settleAll(slots.element)), signal);
  return slots.element;
}

/** @type {(session: Session, signal: AbortSignal) => HTMLElement} It names an unfinished event. */
function eventButtons(session, signal) {
  const slots = new Slots("club events");
  /** @type {Map<string, Tournament>} Oldest first. */
  const events = new Map();
  const show = () => {
    const name = [...events.values()].filter(({ status }) => status !== "finished").pop()?.name;
    slots.show([
      {
        label: joined(t("events"), name && isolated(name)),
        icon: "cup",
        run: () => go(routes.events),
      },
      { label: t("ratings"), icon: "graph", run: () => go(routes.ratings()) },
    ]);
  };
  const note = (/** @type {Tournament} */ event) => (events.set(event.event, event), show());
  const read = (follow = true) =>
    session.request("events", { follow }).then(
      (page) => page.events.reverse().forEach(note),
      () => {},
    );
  show();
  session.on("event", note, signal);
  session.whenOnline(read, signal);
  signal.addEventListener("abort", () => read(false));
  return slots.element;
}

/** @type {import("./router.js").Screen} */
export function lobbyScreen(session, signal) {
  dropTrial(session, signal);
  const own = ownRows(session, signal);
  const look = "round";
  return h(
    "section",
    { class: "page lobby" },
    h(
      "header",
      {},
      logo(44),
      h(
        "div",
        {},
        h("h1", {}, t("title")),
        h("small", {}, h("bdi", {}, session.welcome?.server.name)),
      ),
      button({ label: t("invite"), icon: "invite", look, run: () => showInvite(session) }),
      button({ label: t("switch_player"), icon: "table", look, run: () => showPeople(session) }),
      button({ label: t("settings"), icon: "more", look, run: () => showSettings(session) }),
    ),
    own.size > 0 &&
      h(
        "section",
        { class: "own" },
        h("h2", {}, t("your_games")),
        ...[...own.values()].map((row) => row.element),
      ),
    (session.has("people") || session.has("organiser")) && clubButtons(session, signal),
    session.has("events") && eventButtons(session, signal),
    tiles(session),
    new Tables(session, signal, own).element,
  );
}
