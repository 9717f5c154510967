// The boards of one round, each in a row that keeps its place and its height.
/** @import { Side, Tournament } from "../types" */
/** @import { Match } from "./boards.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Keys } from "./page.js" */
import { numberText, t } from "../text/language.js";
import { pressing } from "../ui/controls.js";
import { fill, h, phrase, setText } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { settle } from "../ui/steady.js";
import { range } from "./boards.js";
import { entrantLabel, entrantName, entrantOf, matchText, pointsText, roundName } from "./words.js";

/** @typedef {{openBoard(match: Match): unknown, makeKeys?(): Keys}} Hands What the reader can do with a board. */

/** A longer name is made smaller, since its row cannot grow. */
const LETTERS_THAT_FIT = 20;

class MatchRow {
  /** @type {Match | undefined} */
  #match;
  #looks = "";

  /** @param {Hands} hands */
  constructor(hands) {
    const run = () => this.#match && hands.openBoard(this.#match);
    const onclick = pressing(() => ({ label: "", run }));
    this.element = h("button", { type: "button", class: "row match", onclick });
    this.keys = hands.makeKeys?.();
  }

  /** @type {(match: Match, event: Tournament, entrants: Feed["entrants"], me?: string) => void} */
  show(match, event, entrants, me) {
    this.keys?.show(match, event);
    const { now, score, stage } = match;
    const ids = now.blue ? [now.red, now.blue] : [now.red];
    const players = ids.map((id) => entrantOf(entrants, id));
    const detail = matchText(match, event, entrants);
    const looks = [players.map(entrantName), score, detail].join();
    if (stage !== this.#match?.stage || now.game !== this.#match.now.game) settle(this.element);
    this.#match = match;
    if (looks === this.#looks) return;
    this.#looks = looks;
    const line = (/** @type {Side} */ side, /** @type {number} */ i) =>
      h(
        "b",
        {},
        !!now.blue && beadIcon(side),
        entrantLabel(players[i]),
        score && h("span", { class: "score" }, pointsText(score[i])),
      );
    this.element.dataset.stage = stage;
    this.element.classList.toggle("mine", ids.includes(me ?? ""));
    const isLong = players.some(({ name }) => name.length > LETTERS_THAT_FIT);
    this.element.classList.toggle("long-names", isLong);
    fill(
      this.element,
      h("span", { class: "number" }, now.blue ? numberText(now.board) : "–"),
      h(
        "div",
        {},
        line("red", 0),
        !!now.blue && line("blue", 1),
        h("small", {}, ...phrase(detail)),
      ),
    );
  }
}

export class Pairings {
  /** The earlier round that was chosen, or 0 for whichever is the latest. */
  chosen = 0;
  /** @type {Map<string, MatchRow>} */
  #shown = new Map();
  #rows = h("div", { class: "rows" });
  #note = h("p", { class: "note" });
  /** @type {HTMLSelectElement} */
  #round = h("select", { name: "round", "aria-label": t("round"), onchange: () => this.#choose() });
  #feed;
  #hands;
  element = h("div", { class: "rows" }, this.#round, this.#rows, this.#note);

  /**
   * @param {Feed} feed
   * @param {Hands} hands
   */
  constructor(feed, hands) {
    this.#feed = feed;
    this.#hands = hands;
  }

  /** @type {(event: Tournament, me?: string) => void} */
  show(event, me) {
    const round = this.chosen || event.round;
    const matches = this.#feed.rounds.get(round) ?? [];
    const option = (/** @type {number} */ n) => h("option", { value: n }, roundName(event, n));
    if (this.#round.length !== event.round)
      fill(this.#round, ...range(1, event.round).reverse().map(option));
    this.#round.hidden = !round;
    if (this.#round.value !== String(round)) this.#round.value = String(round);
    setText(
      this.#note,
      !round ? t("not_paired") : this.#feed.rounds.has(round) ? "" : t("loading"),
    );
    if (matches.map(({ key }) => key).join() !== [...this.#shown.keys()].join()) {
      this.#shown = new Map(matches.map(({ key }) => [key, new MatchRow(this.#hands)]));
      fill(
        this.#rows,
        ...[...this.#shown.values()].flatMap((row) => [row.element, row.keys?.element]),
      );
    }
    for (const match of matches)
      this.#shown.get(match.key)?.show(match, event, this.#feed.entrants, me);
  }

  #choose() {
    this.chosen = this.#round.selectedIndex ? Number(this.#round.value) : 0;
    this.#feed.refresh();
  }
}
