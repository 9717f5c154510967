// A list of the server's games that pages on demand and follows changes.
/** @import { Listing, Side, Status } from "../messages" */
/** @import { Session } from "../net/session.js" */
import { t } from "../text/language.js";
import { button, form } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { quietly } from "../ui/notices.js";
import { go } from "../ui/routes.js";

/** Pushed games beyond this many are left for the next visit. */
const MOST_ROWS = 200;

/** @param {{href: string, side?: Side, title: string, detail: string, tag: string, onclick?: (event: Event) => unknown}} row */
export const gameRow = ({ href, side, title, detail, tag, onclick }) =>
  h(
    "a",
    { class: "row", href, onclick },
    side && beadIcon(side),
    h("div", {}, h("b", {}, title), h("small", {}, detail)),
    h("span", { class: "tag" }, tag),
  );

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @param {object} options
 * @param {{status: Status, player?: string}} options.filter
 * @param {(game: Listing) => HTMLElement | false} options.row
 * @param {string} options.empty
 */
export function gameList(session, signal, { filter, row, empty }) {
  const element = h("div", { class: "rows" });
  /** @type {Map<string, Listing>} */
  const games = new Map();
  /** @type {number | null} */
  let next = null;

  function render() {
    const rows = [...games.values()]
      .sort((a, b) => b.created - a.created)
      .map(row)
      .filter(Boolean);
    const more = next !== null && button({ label: t("show_more"), run: () => load(next) });
    fill(element, ...rows, more || (!rows.length && h("p", { class: "note" }, empty)));
  }

  /** @param {number | null} cursor */
  async function load(cursor) {
    const page = await session.request("list", { ...filter, cursor, follow: true });
    if (cursor === null) games.clear();
    for (const game of page.games) games.set(game.game, game);
    next = page.next;
    render();
  }

  session.whenOnline(() => quietly(load(null)), signal);
  session.on(
    "listing",
    (game) => {
      const wanted =
        game.status === filter.status && (!filter.player || isSeated(game, filter.player));
      if (wanted && games.size < MOST_ROWS) games.set(game.game, game);
      else if (wanted || !games.delete(game.game)) return;
      render();
    },
    signal,
  );
  return element;
}

/** @type {(game: Listing, player: string | undefined) => boolean} */
export const isSeated = ({ players }, player) =>
  [players.red, players.blue].some((seat) => seat && seat.id === player);

/** @param {(id: string) => string} route Opens a game by its code, which also finds unlisted ones. */
export const codeForm = (route) =>
  form(
    (data) => go(route(String(data.get("code")).toUpperCase())),
    h(
      "div",
      { class: "inline" },
      h("input", {
        name: "code",
        required: true,
        pattern: "[A-Za-z0-9]{6}",
        maxlength: 6,
        autocomplete: "off",
        autocapitalize: "characters",
        placeholder: t("code"),
        "aria-label": t("code"),
      }),
      h("button", {}, t("open")),
    ),
  );
