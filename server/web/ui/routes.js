// The page's addresses, and the browser's history. Addresses live in the fragment, so a reload
// returns to the same place.

/** Safari refuses more than 100 changes of address in 30 s. */
const REWRITE_RETRY_MS = 1000;

/** @type {Map<string, [game: string, turn: number]>} Where in a review each of these games began. */
export const trials = new Map();

export const routes = {
  lobby: "#/",
  lessons: "#/learn",
  archive: (whose = "all", name = "") =>
    name || whose !== "all" ? `#/archive/${whose}/${encodeURIComponent(name)}` : "#/archive",
  lesson: (/** @type {string} */ name) => `#/lesson/${name}`,
  game: (/** @type {string} */ id) => ["#/game", id, ...(trials.get(id) ?? [])].join("/"),
  replay: (/** @type {string} */ id, turn = 0) => `#/replay/${id}${turn ? `/${turn}` : ""}`,
  review: (/** @type {string} */ id, turn = 0) => `#/review/${id}${turn ? `/${turn}` : ""}`,
  rules: (game = "") => `#/rules${game && `/${game}`}`,
  who: "#/who",
  code: "#/code",
  key: "#/code/key",
  setUp: "#/code/setup",
  ratings: (tab = "") => `#/ratings${tab && `/${tab}`}`,
  events: "#/events",
  event: (/** @type {string} */ id, tab = "") => `#/events/${id}${tab && `/${tab}`}`,
  organiser: (/** @type {string[]} */ ...page) => ["#/organiser", ...page].join("/"),
};

/** A card or a recovery code from a link, on its way to the screen that uses it. No address may keep it. */
export const scanned = { code: "" };

/** Where Back leads: from a replay, the list as the player left it; from a review, what opened it. */
export const lastSeen = { archive: routes.archive(), beforeReview: "" };

/** The screen's name, and its arguments. */
export function readAddress(address = location.hash) {
  const [, name = "", ...rest] = address.split("/");
  try {
    return [name, ...rest.map(decodeURIComponent)];
  } catch {
    return [name];
  }
}

/** @type {(() => boolean) | null} Closes the sheet, while the history's entry is a sheet's. */
let closeSheet = history.state === "sheet" ? () => false : null;
let rewriting = 0;
/** The latest address of a sheet's entry. The entry under it still has an earlier turn. */
let rewrittenOverSheet = "";

const withoutTurn = (/** @type {string} */ route) => readAddress(route).slice(0, 2).join();

/** @param {string} route */
export function go(route) {
  closeSheet?.();
  if (route === (location.hash || routes.lobby)) return;
  const replacing = closeSheet !== null;
  closeSheet = null;
  if (replacing) location.replace(route);
  else location.assign(route);
}

/** @type {(game: string, turn?: number) => void} */
export function openReview(game, turn) {
  lastSeen.beforeReview = location.hash;
  go(routes.review(game, turn));
}

/** @param {string} route Describes what the screen already shows, so it is not drawn again. */
export function rewriteAddress(route) {
  clearTimeout(rewriting);
  if (history.state === "sheet") rewrittenOverSheet = route;
  try {
    history.replaceState(history.state, "", route);
  } catch {
    rewriting = setTimeout(() => rewriteAddress(route), REWRITE_RETRY_MS);
  }
}

/**
 * Gives Back something to undo while a sheet is open. The entry stays when the sheet is closed in
 * another way, since going back takes time and would race with what the player does next.
 * @param {() => boolean} close Says whether there was anything to close.
 */
export function closeOnBack(close) {
  if (!closeSheet) {
    rewrittenOverSheet = "";
    history.replaceState("under a sheet", "");
    history.pushState("sheet", "");
  }
  closeSheet = close;
}

export function followLinks() {
  addEventListener("popstate", ({ state }) => {
    clearTimeout(rewriting);
    const isStale =
      rewrittenOverSheet && withoutTurn(rewrittenOverSheet) === withoutTurn(location.hash);
    if (state === "under a sheet" && isStale) rewriteAddress(rewrittenOverSheet);
    const close = closeSheet;
    closeSheet = state === "sheet" ? () => false : null;
    if (close && state === "under a sheet" && !close()) history.back();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? routes.lobby);
  });
}
