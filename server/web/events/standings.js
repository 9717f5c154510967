// An event's standings, with what decides a tie.
/** @import { Standing, Tournament } from "../types" */
/** @import { Feed } from "./feed.js" */
import { numberText, t } from "../text/language.js";
import { fill, h, setText } from "../ui/dom.js";
import { Slots } from "../ui/slots.js";
import { settle } from "../ui/steady.js";
import { entrantLabel, pointsText, tieBreaksOf, tieBreakText, tiesText } from "./words.js";

export const FIRST_ROWS = 36;

/**
 * @param {Tournament} event
 * @param {Standing[]} standings
 * @param {{me?: string, open?: (each: Standing) => void}} [phone] A wall has neither.
 */
export function standingsTable(event, standings, { me, open } = {}) {
  const hasBegun = event.round > 0;
  const ties = hasBegun ? tieBreaksOf(event) : [];
  const head = (/** @type {string} */ label, kind = "") =>
    h("th", { scope: "col", class: kind }, label);
  const row = (/** @type {Standing} */ each) => {
    const who = [entrantLabel(each), each.left && h("small", {}, t("is_out"))];
    const onclick = hasBegun && open && (() => open(each));
    return h(
      "tr",
      { class: each.left && "left", "aria-current": each.id === me && "true" },
      hasBegun && h("td", { class: "rank" }, numberText(each.rank)),
      h(
        "th",
        { scope: "row" },
        onclick ? h("button", { type: "button", onclick }, ...who) : h("div", {}, ...who),
      ),
      hasBegun && h("td", { class: "points" }, pointsText(each.points)),
      ...ties.map((tie) => h("td", { class: "tie" }, tieBreakText(each, tie))),
    );
  };
  const heads = [head("#", "rank"), head(t("player"), "who"), head(t("points"), "points")];
  return h(
    "table",
    { class: "standings" },
    hasBegun &&
      h("thead", {}, h("tr", {}, ...heads, ...ties.map((tie) => head(t(`short_${tie}`), "tie")))),
    h("tbody", {}, ...standings.map(row)),
  );
}

export class Standings {
  rows = FIRST_ROWS;
  /** @type {string[]} Who is in each row. */
  #order = [];
  #table = h("div");
  #ties = h("small", { class: "ties" });
  #more = new Slots("menu");
  #feed;
  #open;
  element = h("div", { class: "rows" }, this.#table, this.#more.element, this.#ties);

  /**
   * @param {Feed} feed
   * @param {(each: Standing) => void} open
   */
  constructor(feed, open) {
    this.#feed = feed;
    this.#open = open;
  }

  /** @type {(event: Tournament, me?: string) => void} */
  show(event, me) {
    const shown = this.#feed.standings.filter(({ id }, i) => i < this.rows || id === me);
    const run = () => ((this.rows = Infinity), this.#feed.refresh());
    this.#put(
      shown.length
        ? standingsTable(event, shown, { me, open: this.#open })
        : h("p", { class: "note" }, t("nobody_entered")),
      shown.map(({ id }) => id),
    );
    this.#more.show(event.entrants > this.rows ? [{ label: t("show_more"), run }] : []);
    setText(this.#ties, event.round ? `${t("rounds_note")} ${tiesText(event)}` : "");
  }

  /** @type {(table: HTMLElement, order: string[]) => void} The focus stays with its entrant. */
  #put(table, order) {
    const before = this.#order;
    if (table.textContent === this.#table.textContent && order.join() === before.join()) return;
    const focused = [...this.#table.querySelectorAll("button")].findIndex((each) =>
      each.matches(":focus"),
    );
    this.#order = order;
    fill(this.#table, table);
    table.querySelectorAll("button").forEach((button, i) => {
      if (order[i] !== before[i]) settle(button);
      if (order[i] === before[focused]) button.focus({ preventScroll: true });
    });
  }
}
