// One event on the wall: its heading, pairings, standings and live boards.
/** @import { Side, Standing, Tournament } from "../types" */
/** @import { Match } from "../events/boards.js" */
/** @import { Line } from "../net/paced.js" */
import { atStage } from "../events/boards.js";
import { Feed } from "../events/feed.js";
import {
  awaitedLines,
  entrantLabel,
  entrantName,
  entrantOf,
  pointsText,
  progressText,
  scoreText,
  termsText,
  winnerText,
} from "../events/words.js";
import { numberText, t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { h, setPhrase, setText } from "../ui/dom.js";
import { beadIcon, icon } from "../ui/icons.js";
import { LiveBoards } from "./live.js";
import { Pager } from "./pager.js";

/** @param {Match} match */
function middleOf({ stage, score, ownRuling }) {
  if (stage !== "bye" && score) return scoreText(score) + (ownRuling ? "*" : "");
  return stage === "playing" ? icon("play") : stage === "paused" ? icon("pause") : "–";
}

export class WallEvent {
  #name = h("bdi");
  #progress = h("b");
  #detail = h("p");
  heading = h("header", {}, h("h1", {}, this.#name), h("div", {}, this.#progress, this.#detail));
  pairings = new Pager("pairings", (/** @type {Match} */ match) => this.#matchRow(match));
  standings = new Pager("ranks", (/** @type {Standing} */ each) => this.#standingRow(each));
  #round = 0;
  #turns = 0;
  #feed;

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   * @param {string} id
   */
  constructor(line, signal, id) {
    this.id = id;
    this.live = new LiveBoards(line, signal);
    const wants = (/** @type {Tournament} */ { round }) => ({ rounds: [round], rows: Infinity });
    this.#feed = new Feed(line, signal, id, { wants, show: () => this.show() });
  }

  /** Whether every page has had its turn. */
  get isShownWhole() {
    return this.#turns >= Math.max(this.pairings.pages, this.standings.pages);
  }

  turn() {
    this.#turns++;
    if (this.#feed.failure) this.#feed.refresh();
    for (const part of [this.pairings, this.standings, this.live]) part.turn();
  }

  show() {
    const { event, standings, rounds } = this.#feed;
    if (!event) return;
    const matches = rounds.get(event.round) ?? [];
    // Namesakes must all be known before the first of them is drawn.
    standings.forEach(entrantName);
    if (event.round !== this.#round) this.pairings.rewind();
    this.#round = event.round;
    setText(this.#name, event.name);
    const isWon = event.status === "finished" && event.round > 0;
    setPhrase(this.#progress, joined(progressText(event), isWon && winnerText(standings)));
    setText(
      this.#detail,
      event.status === "running" ? joined(...awaitedLines(matches)) : termsText(event),
    );
    this.pairings.element.hidden = !event.round;
    const awaitsTaps = event.status === "running" && atStage(matches, "waiting").length > 0;
    const note = matches.some(({ ownRuling }) => ownRuling)
      ? `* ${t("ruling_own")}`
      : awaitsTaps
        ? t("ready_note")
        : "";
    this.pairings.show(t("round_n", { round: event.round }), matches, note);
    this.standings.show(
      t(event.round ? "standings" : "entrants"),
      standings,
      event.round ? "" : t("wall_enter"),
    );
    this.live.show(atStage(matches, "playing", "paused").map(({ now }) => now));
  }

  /** @param {Match} match */
  #matchRow(match) {
    const { now, stage } = match;
    const seat = (/** @type {Side} */ side, /** @type {string} */ id) =>
      h(
        "span",
        { class: "side" },
        stage === "waiting" && now.ready?.includes(side)
          ? icon("check")
          : stage !== "bye" && beadIcon(side),
        entrantLabel(entrantOf(this.#feed.entrants, id)),
      );
    return h(
      "div",
      { "data-stage": stage },
      h("b", {}, now.blue ? numberText(now.board) : ""),
      seat("red", now.red),
      h("b", { class: "score" }, middleOf(match)),
      now.blue ? seat("blue", now.blue) : h("span", { class: "note" }, t("bye_short")),
    );
  }

  /** @param {Standing} each */
  #standingRow(each) {
    return h(
      "div",
      { class: each.left ? "left" : undefined },
      h("b", {}, this.#round ? numberText(each.rank) : ""),
      entrantLabel(each),
      h("b", { class: "score" }, this.#round ? pointsText(each.points) : ""),
    );
  }
}
