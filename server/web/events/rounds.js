// One entrant's rounds, in a sheet that keeps up with the event.
/** @import { Standing, Tournament } from "../types" */
/** @import { Match } from "./boards.js" */
/** @import { Feed } from "./feed.js" */
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { pressing } from "../ui/controls.js";
import { fill, h, phrase, setText } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { openSheet } from "../ui/sheet.js";
import { settleAll } from "../ui/steady.js";
import { range } from "./boards.js";
import {
  entrantLabel,
  entrantName,
  entrantOf,
  matchText,
  pointsText,
  roundName,
  scoreText,
} from "./words.js";

export class EntrantRounds {
  /** @type {string | undefined} Whose are open. */
  id;
  #looks = "";
  #summary = h("p");
  #rows = h("div", { class: "rows" });
  #feed;
  #watch;

  /**
   * @param {Feed} feed
   * @param {(match: Match) => unknown} watch
   */
  constructor(feed, watch) {
    this.#feed = feed;
    this.#watch = watch;
  }

  /** @param {Standing} entrant */
  open(entrant) {
    this.#looks = "";
    fill(this.#summary);
    fill(this.#rows, h("p", { class: "note" }, t("loading")));
    const content = h("div", { class: "rows entrant-rounds" }, this.#summary, this.#rows);
    openSheet(entrantName(entrant), content).addEventListener("abort", () => (this.id = undefined));
    content.parentElement?.classList.add("told");
    this.id = entrant.id;
    this.#feed.refresh();
  }

  /** @param {Tournament} event */
  show(event) {
    const { career, entrants } = this.#feed;
    const standing = entrants.get(this.id ?? "");
    if (!standing || career?.id !== standing.id) return;
    const { rank, points } = standing;
    setText(this.#summary, t("their_place", { rank, points: pointsText(points) }));
    const last = event.round_of ? career.matches.length : event.round;
    const rows = range(1, last).map((round) => {
      const match = career.matches.find(({ now }) => now.round === round);
      if (match) return this.#row(event, match, standing.id);
      return h("p", { class: "row note" }, joined(roundName(event, round), t("no_opponent")));
    });
    const looks = JSON.stringify([career, rows.map(({ textContent }) => textContent)]);
    if (looks === this.#looks) return;
    this.#looks = looks;
    fill(this.#rows, ...rows);
    settleAll(this.#rows);
  }

  /** @type {(event: Tournament, match: Match, id: string) => HTMLElement} */
  #row(event, match, id) {
    const { entrants } = this.#feed;
    const { now, score, games } = match;
    const isRed = now.red === id;
    const opponent = isRed ? now.blue : now.red;
    const own = score && (isRed ? score : [score[1], score[0]]);
    const detail = joined(roundName(event, now.round), matchText(match, event, entrants));
    const content = [
      opponent && beadIcon(games[0].red === id ? "red" : "blue"),
      h(
        "div",
        {},
        h("b", {}, opponent ? entrantLabel(entrantOf(entrants, opponent)) : t("bye_short")),
        h("small", {}, ...phrase(detail)),
      ),
      own && h("b", { class: "score" }, opponent ? scoreText(own) : pointsText(own[0])),
    ];
    if (!games.some(({ game }) => game)) return h("div", { class: "row" }, ...content);
    const onclick = pressing(() => ({ label: "", run: () => this.#watch(match) }));
    return h("button", { type: "button", class: "row", onclick }, ...content);
  }
}
