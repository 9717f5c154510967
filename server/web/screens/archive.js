// Finished games, everyone's or one's own, by name if the server can search. Each leads to its replay.
/** @import { Listing } from "../types" */
/** @import { Session } from "../net/session.js" */
import { MAX_NAME_CODE_POINTS } from "../../../protocol/js/facts.js";
import { failureOf } from "../net/link.js";
import { t } from "../text/language.js";
import {
  dateText,
  failureText,
  guruName,
  joined,
  outcomeText,
  rulingText,
} from "../text/phrases.js";
import { backLink, form, textInput, typed } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { go, lastSeen, readAddress, routes } from "../ui/routes.js";
import { Slots } from "../ui/slots.js";
import { codeForm } from "./fields.js";
import { Row } from "./row.js";

/** The server's pages hold 8 games at most, so one tap reads several. */
const ROWS_AT_ONCE = 40;
const MOST_PAGES_AT_ONCE = 12;
const MOST_ROWS = 2000;
/** Two names, and what stands between them. */
const LONGEST_SEARCH = 3 * MAX_NAME_CODE_POINTS;
const ON_THE_WAY_BACK = ["archive", "replay", "review"];

/**
 * What has been read of one list. `cursor` is undefined before the first page, and null after the last.
 * @typedef {{key: string, games: Listing[], cursor?: number | null, scroll: number}} Reading
 */

/** @type {Reading | null} Kept while the player looks at a replay, so that Back finds the place. */
let kept = null;
// Anywhere else the player may have played a game, which the list would lack.
addEventListener("hashchange", () => ON_THE_WAY_BACK.includes(readAddress()[0]) || (kept = null));

/** @type {(session: Session, search: string) => {name?: string, guru_names?: string[]}} */
function searchFor({ welcome }, search) {
  if (!search) return {};
  // As a row has it, in "Riya v Asif".
  const between = [t("versus", { red: "", blue: "" }), " v ", " vs "];
  const name = between.reduce((text, word) => text.replace(word, " "), search);
  return { name, guru_names: welcome?.server.levels.map(guruName) };
}

/** @param {Listing} game */
function rowOf(game) {
  const detail = joined(outcomeText(game), rulingText(game), dateText(game.created));
  return new Row().show({ href: routes.replay(game.game), game, detail, tag: t("replay") }).element;
}

/** Rows are only ever added at the end: a game that finishes meanwhile waits for the next visit. */
class PastGames {
  #rows = h("div", { class: "rows" });
  #note = h("p", { class: "note", role: "status" });
  #more = new Slots("menu");
  #busy = false;
  element = h("div", { class: "rows" }, this.#rows, this.#more.element, this.#note);

  /**
   * @param {Session} session
   * @param {AbortSignal} signal Once it aborts, `reading` may belong to another list.
   * @param {{player?: string} & ReturnType<searchFor>} filter
   * @param {Reading} reading
   */
  constructor(session, signal, filter, reading) {
    this.session = session;
    this.signal = signal;
    this.filter = filter;
    this.reading = reading;
    this.#rows.append(...reading.games.map(rowOf));
    this.#describe();
  }

  async readOn() {
    if (this.#busy) return;
    this.#busy = true;
    this.#describe();
    let problem = "";
    try {
      const { games } = this.reading;
      const enough = games.length + ROWS_AT_ONCE;
      for (let pages = 0; pages < MOST_PAGES_AT_ONCE; pages++)
        if (this.#hasMore && games.length < enough) await this.#readPage();
    } catch (error) {
      problem = failureText(failureOf(error));
    }
    this.#busy = false;
    this.#describe(problem);
  }

  get #hasMore() {
    return (
      !this.signal.aborted && this.reading.cursor !== null && this.reading.games.length < MOST_ROWS
    );
  }

  async #readPage() {
    const { reading, filter } = this;
    const { cursor } = reading;
    const page = await this.session.request("list", { status: "finished", ...filter, cursor });
    if (this.signal.aborted) return;
    const games = page.games.filter(({ ply, ruling }) => ply > 0 || ruling);
    reading.games.push(...games);
    reading.cursor = page.next;
    this.#rows.append(...games.map(rowOf));
  }

  #describe(problem = "") {
    const { games, cursor } = this.reading;
    const label = t(problem ? "try_again" : "show_more");
    const offered = this.#hasMore && (problem || cursor !== undefined);
    this.#more.show(offered ? [{ label, disabled: this.#busy, run: () => this.readOn() }] : []);
    const { name, player } = this.filter;
    const none = t(`${name ? "none_found" : "no_past_games"}${player ? "_mine" : ""}`);
    const end = cursor !== null ? t("list_full") : games.length ? "" : none;
    setText(this.#note, problem || (this.#busy ? t("loading") : this.#hasMore ? "" : end));
  }
}

/** @type {(whose: string, name: string) => HTMLElement} */
function searchForm(whose, name) {
  const naming = { placeholder: t("search_name"), "aria-label": t("search_name") };
  const input = textInput({
    name: "search",
    value: name,
    maxlength: LONGEST_SEARCH,
    ...naming,
  });
  return form(
    (data) => go(routes.archive(whose, typed(data, "search"))),
    h("div", { class: "inline" }, input, h("button", {}, icon("search"), t("search"))),
  );
}

/** @type {import("./router.js").Screen} */
export function archiveScreen(session, signal, tab = "all", name = "") {
  const me = session.welcome?.player.id;
  const whose = tab === "mine" ? "mine" : "all";
  lastSeen.archive = routes.archive(whose, name);
  const key = `${me} ${lastSeen.archive}`;
  const reading = kept?.key === key ? kept : { key, games: [], scroll: 0 };
  const filter = { player: whose === "mine" ? me : undefined, ...searchFor(session, name) };
  const list = new PastGames(session, signal, filter, reading);
  const begin = () => reading.cursor === undefined && list.readOn();
  kept = null;
  begin();
  session.on("phase", (phase) => phase === "online" && begin(), signal);
  queueMicrotask(() => scrollTo(0, reading.scroll));
  signal.addEventListener("abort", () => {
    reading.scroll = scrollY;
    if (readAddress()[0] === "replay") kept = reading;
  });

  /** @type {(which: string, label: string) => HTMLElement} */
  const link = (which, label) =>
    h(
      "a",
      {
        class: "button",
        href: routes.archive(which, name),
        "aria-current": which === whose && "page",
      },
      label,
    );
  return h(
    "section",
    { class: "page" },
    h("header", {}, backLink(routes.lobby), h("h1", {}, t("archive"))),
    searchForm(whose, name),
    codeForm(routes.replay),
    h("nav", { class: "inline" }, link("all", t("all_games")), link("mine", t("your_games"))),
    list.element,
  );
}
