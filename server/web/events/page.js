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
import { Card } from "./card.js";
import { Feed } from "./feed.js";
import { ownPlace } from "./own_place.js";
import { Pairings } from "./pairings.js";
import { FIRST_ROWS, Standings } from "./standings.js";
import { dayText, progressText, scoreText, termsText } from "./words.js";

/** @typedef {"boards" | "standings" | "entrants"} Tab */
/** @typedef {{element: HTMLElement, show(event: Tournament, me?: string): void}} Panel */
/** @typedef {Panel & {entrants: Panel, openBoard(match: Match): unknown}} Desk */
/** @typedef {(context: {session: Session, feed: Feed, signal: AbortSignal}, showBoards: () => void) => Desk} MakeDesk */

/** @param {Match} match */
function watchBoard({ games, now }) {
  const actions = games.flatMap(({ game, number, score }) => {
    const label = joined(t("game_of", { n: number, of: games.length }), score && scoreText(score));
    return game ? [{ label, run: () => go(routes.game(game)) }] : [];
  });
  if (actions.length > 1)
    openMenu(t("round_board", { round: now.round, board: now.board }), actions);
  else if (actions.length) actions[0].run();
  else toast(t("no_game_to_see"));
}

export class EventPage {
  element = h("div", {}, noteScreen(t("loading")));
  #progress = h("small");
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
  #standings;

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
    this.#pairings = new Pairings(this.#feed, (match) =>
      this.#desk ? this.#desk.openBoard(match) : watchBoard(match),
    );
    this.#standings = new Standings(this.#feed);
    this.#panels = { boards: this.#pairings, standings: this.#standings };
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
  #tabFor({ status }) {
    if (this.#chosen) return this.#chosen;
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
        this.#desk || entry?.bye ? round : 0,
      ],
      rows: { boards: FIRST_ROWS, standings: this.#standings.rows, entrants: Infinity }[tab],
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
    if (!this.#isFramed) this.#put(this.#frame(event), true);
    setText(this.#progress, joined(progressText(event), dayText(event)));
    this.#showOwn(event);
    this.#desk?.show(event);
    const tab = this.#tabFor(event);
    for (const [name, button] of this.#tabs) {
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

  /** @param {Tournament} event */
  #frame(event) {
    return h(
      "section",
      { class: this.#desk ? "page event directed" : "page event" },
      h(
        "header",
        {},
        backLink(routes.events),
        h("div", {}, h("h1", { class: "told" }, h("bdi", {}, event.name)), this.#progress),
      ),
      h("small", {}, termsText(event)),
      this.#desk?.element,
      this.#own.element,
      h("nav", { class: "tabs" }, ...this.#tabs.values()),
      this.#place,
    );
  }
}
