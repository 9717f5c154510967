// A knockout's bracket: a column for each round, in which boards 1 and 2 lead to board 1 of the next.
/** @import { Side, Tournament } from "../types" */
/** @import { Match } from "./boards.js" */
/** @import { Feed } from "./feed.js" */
import { numberText, t } from "../text/language.js";
import { fill, h, setText } from "../ui/dom.js";
import { beadIcon, icon } from "../ui/icons.js";
import { Slots } from "../ui/slots.js";
import { range } from "./boards.js";
import {
  entrantLabel,
  entrantOf,
  finalRound,
  placesIn,
  pointsText,
  roundName,
  tiesText,
  whyText,
} from "./words.js";

/** So many rounds at the end are always shown together. */
const LAST_ROUNDS = 3;

/** @param {Tournament} event The latest, or the quarter-finals once they are past. */
export const firstShownRound = (event) =>
  Math.max(1, Math.min(event.round, finalRound(event) - LAST_ROUNDS + 1));

/** @type {(feed: Feed, round: number, board: number) => Match | undefined} */
const matchAt = ({ rounds }, round, board) =>
  rounds.get(round)?.find(({ now }) => now.board === board);

/** @type {(match: Match, event: Tournament) => string} Empty for a plain win. */
function remarkOn({ stage, now, last, ownRuling }, { status }) {
  if (stage === "bye") return whyText(last);
  if (stage === "over") return ownRuling ? t("ruling_own") : whyText(last);
  if (status === "finished") return t("not_played");
  return now.tie_break ? t("tie_break_game") : stage === "waiting" ? "" : t(`board_${stage}`);
}

/** @type {(feed: Feed, event: Tournament, match: Match, me?: string) => HTMLElement} */
function bout({ entrants }, event, match, me) {
  const { now, last, stage, score } = match;
  const isOpen = !last.decided && event.status === "running";
  const seat = (/** @type {Side} */ side, /** @type {number} */ i) => {
    const id = now[side];
    if (!id) return h("p", { class: "beaten" }, last.winner && t("bye_short"));
    const isThrough = id === last.winner;
    const isReady = stage === "waiting" && now.ready?.includes(side);
    return h(
      "p",
      { class: isThrough ? "through" : last.decided && "beaten", "data-mine": id === me },
      isOpen && (isReady ? icon("check") : beadIcon(side)),
      entrantLabel(entrantOf(entrants, id)),
      isThrough &&
        h(
          "span",
          { class: "onward", role: "img", "aria-label": t("goes_through") },
          icon(now.round === finalRound(event) ? "cup" : "next"),
        ),
      stage !== "bye" && score && h("span", { class: "score" }, pointsText(score[i])),
    );
  };
  const remark = remarkOn(match, event);
  return h(
    "div",
    { class: "bout", "data-stage": stage },
    isOpen && h("b", {}, numberText(now.board)),
    h("div", {}, seat("red", 0), seat("blue", 1)),
    remark && h("small", {}, remark),
  );
}

/** @type {(feed: Feed, round: number, board: number, me?: string) => HTMLElement} With whoever is known to come to it. */
function unpaired(feed, round, board, me) {
  const seat = (/** @type {number} */ feeder) => {
    const id = matchAt(feed, round - 1, feeder)?.last.winner;
    return id
      ? h("p", { "data-mine": id === me }, entrantLabel(entrantOf(feed.entrants, id)))
      : h("p");
  };
  return h("div", { class: "bout unpaired" }, h("div", {}, seat(2 * board - 1), seat(2 * board)));
}

/**
 * @param {Feed} feed
 * @param {Tournament} event
 * @param {object} part
 * @param {number[]} part.rounds
 * @param {number[]} part.boards Of the first of those rounds: a whole branch.
 * @param {string} [part.me]
 */
export function bracketView(feed, event, { rounds, boards, me }) {
  const column = (/** @type {number} */ round, /** @type {number} */ depth) => {
    const place = (/** @type {number} */ board) => {
      const match = matchAt(feed, round, board);
      return h("li", {}, match ? bout(feed, event, match, me) : unpaired(feed, round, board, me));
    };
    const numbers = new Set(boards.map((board) => Math.ceil(board / 2 ** depth)));
    return h(
      "section",
      { "data-latest": round === event.round },
      h("h2", {}, roundName(event, round)),
      h("ol", {}, ...[...numbers].map(place)),
    );
  };
  return h("div", { class: "bracket" }, ...rounds.map(column));
}

/** On a phone it slides sideways, and earlier rounds are read only when they are asked for. */
export class Bracket {
  #earliest = Infinity;
  /** The first and the latest round, when it last slid to the latest. */
  #followed = "";
  #frame = h("div", { class: "sliding", tabindex: 0, role: "group", "aria-label": t("bracket") });
  #earlier = new Slots("menu");
  #ties = h("small");
  #feed;
  element = h("div", { class: "rows" }, this.#earlier.element, this.#frame, this.#ties);

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** @param {Tournament} event Those that it needs the pairings of. */
  rounds(event) {
    return range(Math.min(this.#earliest, firstShownRound(event)), event.round);
  }

  /** @type {(event: Tournament, me?: string) => void} */
  show(event, me) {
    const first = this.rounds(event).find((round) => this.#feed.rounds.has(round)) ?? 0;
    const run = () => ((this.#earliest = first - 1), this.#feed.refresh());
    const label = roundName(event, first - 1);
    setText(this.#ties, tiesText(event));
    this.#earlier.show(first > 1 ? [{ label, icon: "back", run }] : []);
    if (!first)
      return fill(
        this.#frame,
        h("p", { class: "note" }, t(event.round ? "loading" : "not_paired")),
      );
    const rounds = range(first, finalRound(event));
    const boards = range(1, (placesIn(event, first) ?? 0) / 2);
    fill(this.#frame, bracketView(this.#feed, event, { rounds, boards, me }));
    if (first === this.#earliest || this.#followed === [first, event.round].join()) return;
    this.#followed = [first, event.round].join();
    // By then it is on the page.
    requestAnimationFrame(() => {
      this.#frame.scrollLeft = (this.#frame.scrollWidth * (event.round - first)) / rounds.length;
    });
  }
}
