// Starts the page, and shows the screen that the address and the session call for.
import { recall, remember } from "./net/memory.js";
import { Session } from "./net/session.js";
import { archiveScreen } from "./screens/archive.js";
import { askingScreen, connectingScreen, elsewhereScreen } from "./screens/door.js";
import { gameScreen } from "./screens/game.js";
import { dropLessonGame, lessonScreen, lessonsScreen } from "./screens/learn.js";
import { lobbyScreen } from "./screens/lobby.js";
import { replayScreen } from "./screens/replay.js";
import { loadLanguage, t } from "./text/language.js";
import { failureText } from "./text/phrases.js";
import { byId, fill, h, setText } from "./ui/dom.js";
import { toast } from "./ui/notices.js";
import { go, routes } from "./ui/routes.js";
import { closeSheet } from "./ui/sheet.js";

/**
 * Builds a screen. `signal` aborts when the player leaves it.
 * @typedef {(session: Session, signal: AbortSignal, argument: string) => HTMLElement} Screen
 */

/** @type {Map<string, Screen>} */
const SCREENS = new Map(
  Object.entries({
    game: gameScreen,
    replay: replayScreen,
    archive: archiveScreen,
    learn: lessonsScreen,
    lesson: lessonScreen,
  }),
);

const session = new Session();
/** @type {{screen?: Screen, argument?: string, visit?: AbortController}} */
let current = {};

/** Takes the PIN and the table from a scanned address, and the PIN out of the address bar. */
function readInvitation() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [pin, game] = [fields.get("k"), fields.get("g")];
  if (pin && /^\d{4}$/.test(pin)) remember("pin", pin);
  if (pin || game) history.replaceState(null, "", game ? routes.game(game) : routes.lobby);
}

/** @returns {[Screen, string]} */
function wantedScreen() {
  if (session.phase === "asking") return [askingScreen, ""];
  if (session.phase === "elsewhere") return [elsewhereScreen, ""];
  if (!session.welcome) return [connectingScreen, ""];
  const [, name, argument = ""] = location.hash.split("/");
  return [SCREENS.get(name) ?? lobbyScreen, argument];
}

function render({ afresh = false } = {}) {
  const { phase, failure, welcome } = session;
  const trouble = failure ? failureText(failure) : welcome ? t("reconnecting") : "";
  setText(byId("link"), phase === "connecting" ? trouble : "");
  document.title = t("title");
  const [screen, argument] = wantedScreen();
  if (!afresh && screen === current.screen && argument === current.argument) return;
  current.visit?.abort();
  closeSheet();
  fill(byId("toasts"));
  const visit = new AbortController();
  current = { screen, argument, visit };
  const main = byId("screen");
  fill(main, screen(session, visit.signal, argument));
  const blank = [...main.querySelectorAll("input")].find((input) => !input.value);
  (screen === askingScreen && blank ? blank : main).focus();
  scrollTo(0, 0);
}

session.on("phase", (phase) => {
  if (phase === "online") dropLessonGame(session);
  render();
});
session.on("seated", ({ game }) => {
  if (current.screen === lobbyScreen) go(routes.game(game));
  else if (current.argument !== game)
    toast(h("a", { href: routes.game(game) }, t("someone_joined")));
});

readInvitation();
await loadLanguage();
addEventListener("hashchange", () => (readInvitation(), render()));
addEventListener("languagechosen", () => render({ afresh: true }));
addEventListener("online", () => session.wake());
document.addEventListener("visibilitychange", () => document.hidden || session.wake());
if (recall("name")) session.start();
else render();
