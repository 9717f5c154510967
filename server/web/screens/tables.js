// The lobby's list of tables. One that can be joined never moves by itself: a new table goes below
// the last of those, a new game to the end, and one that is over fades where it is. So the list
// must be the last thing on its screen.
/** @import { State, Summary } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Entry } from "./row.js" */
import { opponentOf } from "../board/geometry.js";
import { t } from "../text/language.js";
import { joined, ownSide, rulesText, rulingText } from "../text/phrases.js";
import { button } from "../ui/controls.js";
import { every, fill, h, listen, setText } from "../ui/dom.js";
import { attempt, quietly } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { openSheet } from "../ui/sheet.js";
import { settle, settleAll } from "../ui/steady.js";
import { codeForm } from "./fields.js";
import { headline, hostIsAway } from "./game_status.js";
import { Row } from "./row.js";

/** Games beyond this many are left until the list is refreshed. */
const MOST_ROWS = 200;
/** The server pushes no word of a host who is renamed. */
const RECHECK_MS = 10000;
/** After this long without a touch, nobody is about to tap, and faded rows are cleared away. */
const UNATTENDED_MS = 60000;
const STATUSES = /** @type {const} */ (["waiting", "playing", "paused"]);

/** @type {(state: State) => Entry} One of the player's own games. */
export const ownEntry = (state) => ({
  href: routes.game(state.game),
  game: state,
  side: state.you === "both" ? undefined : opponentOf(ownSide(state)),
  title: state.status === "waiting" && !state.kept_for ? t("your_table") : undefined,
  detail: joined(state.listed === false && t("hidden"), headline(state), rulingText(state)),
  tag: t(state.result ? "over" : "continue"),
  faded: !!state.result,
});

/** @type {(session: Session, game: Summary, detail: string) => Entry} */
function entryOf(session, game, detail) {
  const href = routes.game(game.game);
  const own = session.games.get(game.game);
  const entry = { href, game, detail };
  if (own) return { ...ownEntry(own), detail };
  const host = game.players.red ? "red" : "blue";
  const side = game.players[opponentOf(host)] ? undefined : host;
  if (game.status === "finished") return { ...entry, side, tag: t("over"), faded: true };
  if (game.status !== "waiting")
    return { ...entry, tag: t(game.status === "paused" ? "paused_tag" : "watch") };
  if (hostIsAway(game)) return { ...entry, side, tag: t("away_tag"), faded: true };
  const join = async () => {
    await session.request("join", { game: game.game });
    go(href);
  };
  return { ...entry, side, tag: t("join"), run: () => attempt(join) };
}

export class Tables {
  /** @type {Map<string, {row: Row, game: Summary, detail: string, round: number}>} */
  #games = new Map();
  /** Counts full readings, to tell the rows that the latest did not mention. */
  #round = 0;
  /** @type {Set<string>} The statuses whose first page has been shown. */
  #begun = new Set();
  #touched = Date.now();
  #rows = h("div", { class: "rows" });
  #summary = h("small", {}, t("loading"));
  #session;
  #above;
  element = h(
    "section",
    { class: "tables" },
    h(
      "header",
      {},
      h("div", {}, h("h2", {}, t("tables")), this.#summary),
      button({ label: t("code"), run: () => openSheet(t("code"), codeForm(routes.game)) }),
      button({ label: t("refresh"), icon: "refresh", look: "round", run: () => this.#refresh() }),
    ),
    this.#rows,
  );

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {Map<string, unknown>} above The games that the screen shows elsewhere.
   */
  constructor(session, signal, above) {
    this.#session = session;
    this.#above = above;
    session.whenOnline(() => quietly(this.#readAll()), signal);
    session.on("listing", (game) => this.#note(game), signal);
    session.on("state", (state) => state.you && state.you !== "both" && this.#note(state), signal);
    for (const name of ["pointerdown", "pointermove", "keydown", "scroll"])
      listen(window, name, () => (this.#touched = Date.now()), signal);
    every(RECHECK_MS, () => document.hidden || this.#recheck().catch(() => {}), signal);
    signal.addEventListener("abort", () => {
      session.request("list", { status: "waiting", follow: false }).catch(() => {});
    });
  }

  /** @type {(game: Summary, before?: Element) => void} */
  #note(game, before) {
    const known = this.#games.get(game.game);
    // Other words could wrap differently, and move the rows below.
    const detail = known?.detail ?? rulesText(game);
    let row = known?.row;
    if (!row) {
      const unwanted = game.status === "finished" || this.#above.has(game.game);
      if (unwanted || this.#games.size >= MOST_ROWS) return;
      row = new Row();
      this.#insert(row.element, before?.isConnected ? before : this.#placeFor(game));
    }
    this.#games.set(game.game, { row, game, detail, round: this.#round });
    row.show(entryOf(this.#session, game, detail));
    this.#summarise();
  }

  /** @param {Summary} game The row that its own goes above. */
  #placeFor({ status }) {
    if (status !== "waiting") return null;
    const open = [...this.#games.values()].filter(({ game }) => game.status === "waiting");
    const last = [...this.#rows.children]
      .filter((each) => open.some(({ row }) => row.element === each))
      .pop();
    return last ? last.nextElementSibling : this.#rows.firstElementChild;
  }

  /** @type {(row: Element, before: Element | null) => void} */
  #insert(row, before) {
    this.#rows.insertBefore(row, before);
    for (let moved = before; moved; moved = moved.nextElementSibling) settle(moved);
  }

  #summarise() {
    const n = this.#having("waiting").filter(
      (game) => !hostIsAway(game) && !this.#session.games.get(game.game),
    ).length;
    setText(this.#summary, n ? t("tables_waiting", { n }) : t("no_tables"));
  }

  /** @param {Summary["status"]} status */
  #having(status) {
    return [...this.#games.values()].map(({ game }) => game).filter((g) => g.status === status);
  }

  /** @param {(typeof STATUSES)[number]} status Returns whether that was all of them. */
  async #readFirstPage(status) {
    const { games, next } = await this.#session.request("list", { status, follow: true });
    for (const game of games) this.#note(game);
    if (next !== null && !this.#begun.has(status)) this.#offerMore(status, next);
    this.#begun.add(status);
    this.#summarise();
    return next === null;
  }

  /** @type {(status: string, first: number) => void} */
  #offerMore(status, first) {
    /** @type {number | null} */
    let cursor = first;
    const run = async () => {
      const page = await this.#session.request("list", { status, cursor });
      for (const game of page.games) this.#note(game, more);
      cursor = page.next;
      if (cursor === null || this.#games.size >= MOST_ROWS) more.remove();
      settleAll(this.#rows);
    };
    const more = button({ label: t("show_more"), run });
    settle(this.#rows.appendChild(more));
  }

  async #readAll() {
    const round = ++this.#round;
    const whole = await Promise.all(STATUSES.map((status) => this.#readFirstPage(status)));
    if (!whole.every(Boolean)) return;
    for (const each of this.#games.values())
      if (each.round < round) this.#note({ ...each.game, status: "finished" });
  }

  #refresh() {
    if (this.#session.phase === "online") {
      this.#games.clear();
      this.#begun.clear();
      fill(this.#rows);
    }
    return this.#readAll();
  }

  async #recheck() {
    const unattended = Date.now() - this.#touched > UNATTENDED_MS;
    const focused = this.#rows.contains(document.activeElement);
    if (unattended && !focused && this.#having("finished").length) await this.#refresh();
    else if (this.#having("waiting").length) await this.#readFirstPage("waiting");
  }
}
