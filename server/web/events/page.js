// One event: the player's own place, its boards and its standings. An organiser's desk adds to it.
/** @import { Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Match } from "./boards.js" */
import { noteScreen } from "../screens/note.js";
import { t } from "../text/language.js";
import { failureText, joined } from "../text/phrases.js";
import { backLink } from "../ui/controls.js";
import { fill, h, listen, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { go, rewriteAddress, routes } from "../ui/routes.js";
import { openMenu } from "../ui/sheet.js";
import { settleAll } from "../ui/steady.js";
import { Bracket } from "./bracket.js";
import { Card } from "./card.js";
import { Feed } from "./feed.js";
import { ownPlace } from "./own_place.js";
import { Pairings } from "./pairings.js";
import { EntrantRounds } from "./rounds.js";
import { FIRST_ROWS, Standings } from "./standings.js";
import { boardNameIn, dayText, gameName, progressText, scoreText, termsText } from "./words.js";

/** @typedef {"boards" | "bracket" | "standings" | "entrants"} Tab */
/** @typedef {{element: HTMLElement, show(event: Tournament, me?: string): void}} Panel */
/** @typedef {{element: HTMLElement, show(match: Match, event: Tournament): void}} Keys Under a board's row. */
/** @typedef {Panel & {entrants: Panel, openBoard(match: Match): unknown, makeKeys(): Keys}} Desk */
/** @typedef {(context: {session: Session, feed: Feed, signal: AbortSignal}, showBoards: () => void) => Desk} MakeDesk */

/** @type {(feed: Feed, match: Match) => void} */
function watchBoard({ event }, match) {
  const actions = match.games.flatMap((pairing) => {
    const { game, score } = pairing;
    const label = joined(gameName(match, pairing), score && scoreText(score));
    return game ? [{ label, run: () => go(routes.game(game)) }] : [];
  });
  if (event && actions.length > 1) openMenu(boardNameIn(event, match.now), actions);
  else if (actions.length) actions[0].run();
  else toast(t("no_game_to_see"));
}

export class EventPage {
  element = h("div", {}, noteScreen(t("loading")));
  #name = h("bdi");
  #progress = h("small");
  #terms = h("small");
  #own = new Card("own-place");
  #place = h("div");
  /** @type {Map<Tab, HTMLElement>} */
  #tabs = new Map();
  /** @type {Partial<Record<Tab, Panel>>} */
  #panels;
  /** @type {Tab | undefined} Until one is chosen, the tab follows the event. */
  #chosen;
  #isFramed = false;
  #session;
  #feed;
  #desk;
  #pairings;
  #bracket;
  #standings;
  #rounds;

  /**
   * @param {Session} session It must be following events.
   * @param {AbortSignal} signal
   * @param {{id: string, tab: string, makeDesk?: MakeDesk}} what
   */
  constructor(session, signal, { id, tab, makeDesk }) {
    const show = () => this.#show();
    this.#session = session;
    this.#feed = new Feed(session, signal, id, { wants: (event) => this.#wants(event), show });
    this.#desk = makeDesk?.({ session, feed: this.#feed, signal }, () => this.#showLatestRound());
    const watch = (/** @type {Match} */ match) => watchBoard(this.#feed, match);
    this.#pairings = new Pairings(this.#feed, this.#desk ?? { openBoard: watch });
    this.#bracket = new Bracket(this.#feed);
    this.#rounds = new EntrantRounds(this.#feed, watch);
    this.#standings = new Standings(this.#feed, (entrant) => this.#rounds.open(entrant));
    this.#panels = { boards: this.#pairings, bracket: this.#bracket, standings: this.#standings };
    if (this.#desk) this.#panels.entrants = this.#desk.entrants;
    for (const name of /** @type {Tab[]} */ (Object.keys(this.#panels))) {
      this.#tabs.set(
        name,
        h("button", { type: "button", onclick: () => this.#choose(name) }, t(name)),
      );
      if (name === tab) this.#chosen = name;
    }
    const showOwn = () => this.#feed.event && this.#showOwn(this.#feed.event);
    session.on("inbox", showOwn, signal);
    listen(window, "namesakes", show, signal);
  }

  /** @type {(event: Tournament) => Tab} */
  #tabFor({ status, format, round }) {
    const isKnockout = format === "knockout";
    if (this.#chosen && (isKnockout || this.#chosen !== "bracket")) return this.#chosen;
    // An organiser gives results on the list of boards.
    if (isKnockout && round && (!this.#desk || status === "finished")) return "bracket";
    return status === "running"
      ? "boards"
      : status === "open" && this.#desk
        ? "entrants"
        : "standings";
  }

  /** @type {(event: Tournament) => import("./feed.js").Wants} */
  #wants(event) {
    const { round, status } = event;
    const tab = this.#tabFor(event);
    const entry = this.#session.inbox.entries.get(event.event);
    const showsOwnRank = status === "finished" || (entry && tab === "standings");
    return {
      rounds: [
        tab === "boards" ? this.#pairings.chosen || round : 0,
        (this.#desk && status !== "finished") || entry?.bye ? round : 0,
        ...(tab === "bracket" ? this.#bracket.rounds(event) : []),
      ],
      rows: tab === "entrants" ? Infinity : tab === "standings" ? this.#standings.rows : FIRST_ROWS,
      career: this.#rounds.id,
      downTo: showsOwnRank ? this.#session.welcome?.player.id : undefined,
    };
  }

  /** @param {Tab} tab */
  #choose(tab) {
    this.#chosen = tab;
    if (this.#feed.event) rewriteAddress(routes.event(this.#feed.event.event, tab));
    this.#show();
    this.#feed.refresh();
  }

  #showLatestRound() {
    this.#pairings.chosen = 0;
    this.#chosen = undefined;
    if (this.#feed.event) rewriteAddress(routes.event(this.#feed.event.event));
    this.#feed.refresh();
  }

  #show() {
    const { event, failure } = this.#feed;
    const retry = failure?.code === "no_such_event" ? undefined : () => this.#feed.refresh();
    if (failure) this.#put(noteScreen(failureText(failure), retry), false);
    if (failure || !event) return;
    if (!this.#isFramed) this.#put(this.#frame(), true);
    setText(this.#name, event.name);
    setText(this.#terms, termsText(event));
    setText(this.#progress, joined(progressText(event), dayText(event)));
    this.#showOwn(event);
    this.#desk?.show(event);
    this.#rounds.show(event);
    const tab = this.#tabFor(event);
    for (const [name, button] of this.#tabs) {
      button.hidden = name === "bracket" && event.format !== "knockout";
      if (name === tab) button.setAttribute("aria-current", "page");
      else button.removeAttribute("aria-current");
    }
    const panel = this.#panels[tab];
    panel?.show(event, this.#session.welcome?.player.id);
    if (this.#place.firstChild === panel?.element) return;
    fill(this.#place, panel?.element);
    settleAll(this.#place);
  }

  /** @param {Tournament} event */
  #showOwn(event) {
    this.#own.show(...ownPlace(this.#session, this.#feed, event));
    this.#own.element.classList.toggle("told", event.status === "finished");
    // An organiser who does not play needs the room for the boards.
    const isSpare =
      !!this.#desk && event.status === "running" && !this.#session.inbox.entries.has(event.event);
    if (this.#own.element.hidden !== isSpare) settleAll(this.element);
    this.#own.element.hidden = isSpare;
  }

  /** @type {(content: HTMLElement, isFrame: boolean) => void} */
  #put(content, isFrame) {
    this.#isFramed = isFrame;
    fill(this.element, content);
    settleAll(content);
  }

  #frame() {
    return h(
      "section",
      { class: this.#desk ? "page event directed" : "page event" },
      h(
        "header",
        {},
        backLink(routes.events),
        h("div", {}, h("h1", { class: "told" }, this.#name), this.#progress),
      ),
      this.#terms,
      this.#desk?.element,
      this.#own.element,
      h("nav", { class: "tabs" }, ...this.#tabs.values()),
      this.#place,
    );
  }
}
