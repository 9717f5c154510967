// Shows the screen that the address and the session call for, and reloads an outdated page.
/** @import { Session } from "../net/session.js" */
import { loadPart, loadStyle, wasUpgraded } from "../net/parts.js";
import { loadScreens, t } from "../text/language.js";
import { forgetNames, idMark } from "../text/names.js";
import { byId, fill, isTyping } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { readAddress, rewriteAddress, routes } from "../ui/routes.js";
import { closeSheet, isSheetOpen } from "../ui/sheet.js";
import { settleAll } from "../ui/steady.js";
import { askingScreen, connectingScreen, elsewhereScreen, sentOutScreen } from "./door.js";
import { gameScreen } from "./game.js";
import { lobbyScreen } from "./lobby.js";
import { noteScreen } from "./note.js";

/**
 * Builds a screen from the rest of its address. `signal` aborts when the player leaves it.
 * @typedef {(session: Session, signal: AbortSignal, ...address: string[]) => HTMLElement} Screen
 */

/** @type {<T>(name: Parameters<typeof loadStyle>[0], part: Promise<T>) => Promise<T>} */
const styled = async (name, part) => (await Promise.all([part, loadStyle(name)]))[0];

/** @param {Session} session */
const eventScreens = ({ isOrganiser }) =>
  isOrganiser
    ? loadScreens("director", "club", "organiser", "events", "director")
    : loadScreens("events", "club", "events");

/** @type {Map<string, (session: Session) => Promise<Screen>>} */
const FETCHED_SCREENS = new Map(
  Object.entries({
    archive: async () => (await loadPart("archive")).archiveScreen,
    replay: async () => (await loadPart("replay")).replayScreen,
    review: async () => (await styled("review", loadScreens("review", "review"))).reviewScreen,
    learn: async () => (await loadScreens("learn", "guide")).lessonsScreen,
    lesson: async () => (await loadScreens("learn", "guide")).lessonScreen,
    rules: async () => (await loadScreens("rules", "guide")).rulesScreen,
    who: async () => (await loadScreens("who", "club")).whoScreen,
    code: async () => (await loadScreens("recovery", "club")).codeScreen,
    organiser: async () => (await loadScreens("organiser", "club", "organiser")).organiserScreen,
    ratings: async () => (await styled("events", loadScreens("ratings", "club"))).ratingsScreen,
    events: async (/** @type {Session} */ session) =>
      (await styled("events", eventScreens(session))).eventsScreen,
  }),
);

export class Router {
  /** @type {Screen | null | undefined} The door that is shown instead of the address's screen. */
  #door;
  #visit = new AbortController();
  #outdated = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    history.scrollRestoration = "manual";
    session.on("phase", async (phase) => {
      this.show();
      if (phase === "online" && (await wasUpgraded())) this.#outdated = true;
      if (phase === "online" && !isSheetOpen() && !isTyping()) this.#reloadBetweenGames();
    });
    session.on("role", (isOrganiser) => this.#followRole(isOrganiser));
    addEventListener("languagechosen", () => this.#draw());
  }

  /** Leaves the screen alone, unless a door opens or closes. */
  show() {
    if (this.#wantedDoor() !== this.#door) this.#draw();
  }

  /** The address has changed. */
  follow() {
    if (this.#wantedDoor()) this.show();
    else if (!this.#reloadBetweenGames()) this.#draw();
  }

  /** @param {boolean} isOrganiser */
  #followRole(isOrganiser) {
    const [name] = readAddress();
    if (this.#door !== null || (name !== "organiser" && name !== "events")) return;
    if (!isOrganiser && !this.#session.role.needsKey && name === "organiser")
      rewriteAddress(routes.lobby);
    this.#draw();
  }

  #wantedDoor() {
    const { phase, welcome } = this.#session;
    // A code is itself a way in.
    if (readAddress()[0] === "code") return null;
    if (phase === "sent_out") return sentOutScreen;
    if (phase === "asking") return askingScreen;
    if (phase === "elsewhere") return elsewhereScreen;
    return welcome ? null : connectingScreen;
  }

  #reloadBetweenGames() {
    const { phase, games } = this.#session;
    const engaged = ["game", "lesson", "code"].includes(readAddress()[0]);
    const clocked = games.unfinished.some(({ status, clock }) => status === "playing" && clock);
    const due = this.#outdated && phase === "online" && !engaged && !clocked;
    if (due) location.reload();
    return due;
  }

  async #draw() {
    const first = this.#door === undefined;
    this.#visit.abort();
    const { signal } = (this.#visit = new AbortController());
    this.#door = this.#wantedDoor();
    closeSheet();
    toast("");
    const [name, ...address] = readAddress();
    const fetched = !this.#door && FETCHED_SCREENS.get(name);
    const screen = fetched
      ? await this.#fetch(fetched, signal)
      : (this.#door ?? (name === "game" ? gameScreen : lobbyScreen));
    if (signal.aborted) return;
    const main = byId("screen");
    forgetNames();
    if (this.#session.welcome) idMark(this.#session.welcome.player);
    fill(main, screen(this.#session, signal, ...address));
    if (!first) settleAll(main);
    const blank = [...main.querySelectorAll("input")].find((input) => !input.value);
    (screen === askingScreen && blank ? blank : main).focus();
    scrollTo(0, 0);
    dispatchEvent(new Event("viewchange"));
  }

  /** @type {(load: (session: Session) => Promise<Screen>, signal: AbortSignal) => Promise<Screen>} */
  async #fetch(load, signal) {
    fill(byId("screen"), noteScreen(t("loading")));
    try {
      return await load(this.#session);
    } catch {
      // An upgraded daemon no longer has this page's parts.
      if (await wasUpgraded()) location.reload();
      this.#session.on("phase", (phase) => phase === "online" && this.#draw(), signal);
      return () => noteScreen(t("error_offline"), () => this.#draw());
    }
  }
}
