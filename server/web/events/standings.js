// An event's standings, with what decides a tie. Nothing in the table takes a tap, so its rows may move.
/** @import { Standing, Tournament } from "../types" */
/** @import { Feed } from "./feed.js" */
import { numberText, t } from "../text/language.js";
import { fill, h, setText } from "../ui/dom.js";
import { Slots } from "../ui/slots.js";
import { entrantLabel, pointsText, tieBreaksOf, tieBreakText, tiesText } from "./words.js";

export const FIRST_ROWS = 36;

/** @type {(event: Tournament, standings: Standing[], me?: string) => HTMLElement} */
function table(event, standings, me) {
  const { round } = event;
  const ties = round ? tieBreaksOf(event) : [];
  const head = (/** @type {string} */ label, kind = "") =>
    h("th", { scope: "col", class: kind }, label);
  const row = (/** @type {Standing} */ each) =>
    h(
      "tr",
      { class: each.left ? "left" : undefined, "aria-current": each.id === me && "true" },
      round > 0 && h("td", {}, numberText(each.rank)),
      h("th", { scope: "row" }, entrantLabel(each), each.left && h("small", {}, t("is_out"))),
      round > 0 && h("td", { class: "points" }, pointsText(each.points)),
      ...ties.map((tie) => h("td", { class: "tie" }, tieBreakText(each, tie))),
    );
  const heads = [head("#", "rank"), head(t("player"), "who"), head(t("points"), "points")];
  return h(
    "table",
    { class: "standings" },
    round > 0 &&
      h("thead", {}, h("tr", {}, ...heads, ...ties.map((tie) => head(t(`short_${tie}`), "tie")))),
    h("tbody", {}, ...standings.map(row)),
  );
}

export class Standings {
  rows = FIRST_ROWS;
  #table = h("div");
  #ties = h("small", { class: "ties" });
  #more = new Slots("menu");
  #feed;
  element = h("div", { class: "rows" }, this.#table, this.#more.element, this.#ties);

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** @type {(event: Tournament, me?: string) => void} */
  show(event, me) {
    const shown = this.#feed.standings.filter(({ id }, i) => i < this.rows || id === me);
    const run = () => ((this.rows = Infinity), this.#feed.refresh());
    fill(
      this.#table,
      shown.length ? table(event, shown, me) : h("p", { class: "note" }, t("nobody_entered")),
    );
    this.#more.show(event.entrants > this.rows ? [{ label: t("show_more"), run }] : []);
    setText(this.#ties, event.round ? tiesText(event) : "");
  }
}
