// Starts the page.
import { recall } from "./net/memory.js";
import { loadStyle } from "./net/parts.js";
import { notePin } from "./net/pin.js";
import { hasPlayer, recoverPlayers } from "./net/players.js";
import { Session } from "./net/session.js";
import { Attention } from "./screens/attention.js";
import { Router } from "./screens/router.js";
import { followPlayer, keepTrying, loadFirstLanguage, loadScreens } from "./text/language.js";
import { prepareChime } from "./ui/chime.js";
import { followLinks, rewriteAddress, routes, scanned } from "./ui/routes.js";
import { guardTaps } from "./ui/steady.js";

/** Follows a scanned address, and takes its PIN or code out of the address bar. */
function readInvitation() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [pin, game, turn] = [fields.get("k"), fields.get("g"), fields.get("t")];
  const code = fields.get("c");
  if (code) scanned.code = code;
  if (code) rewriteAddress(routes.code);
  else if (game) rewriteAddress(turn ? routes.replay(game, Number(turn)) : routes.game(game));
  else if (pin) rewriteAddress(routes.lobby);
  return pin !== null && notePin(pin);
}

/** It has no session, so it leaves this browser's players alone. */
async function startWall() {
  await loadFirstLanguage();
  const fetching = () => Promise.all([loadScreens("wall", "events"), loadStyle("wall")]);
  (await keepTrying(fetching))[0].showWall();
}

/** @param {Session} session An organiser's phone looks after a box, whichever screen it shows. */
function watchAnyBox(session) {
  const waiting = new AbortController();
  const begin = async () => {
    if (!session.isOrganiser || !session.has("box")) return;
    waiting.abort();
    (await keepTrying(() => loadScreens("organiser", "club", "organiser"))).watchBox(session);
  };
  session.on("phase", begin, waiting.signal);
  session.on("role", begin, waiting.signal);
}

async function start() {
  readInvitation();
  await Promise.all([loadFirstLanguage(), recoverPlayers()]);
  // The address may have changed meanwhile.
  readInvitation();
  guardTaps();
  followLinks();
  prepareChime();
  const session = new Session();
  const router = new Router(session);
  new Attention(session).start();
  watchAnyBox(session);
  addEventListener("hashchange", () => {
    const isAtPrompt = session.phase === "asking" && recall("name") && !session.tokenIsDead;
    if (readInvitation() && isAtPrompt) session.start();
    else router.follow();
  });
  session.on("phase", (phase) => phase !== "elsewhere" && followPlayer());
  addEventListener("online", () => session.wake());
  addEventListener("storage", () => session.yieldToNewerTab());
  document.addEventListener("visibilitychange", () => document.hidden || session.wake());
  // A name alone would make a new player, whom someone with a code does not want.
  if (hasPlayer() || (recall("name") && !location.hash.startsWith(routes.code))) session.start();
  else router.show();
}

if (!document.documentElement.hasAttribute("data-too-old"))
  (location.pathname === "/wall" ? startWall : start)();
