// One event on the wall: its heading, pairings or bracket, standings, podium and a live board.
/** @import { Side, Tournament } from "../types" */
/** @import { Match } from "../events/boards.js" */
/** @import { Line } from "../net/paced.js" */
import { atStage, range, restingBeside } from "../events/boards.js";
import { bracketView, firstShownRound } from "../events/bracket.js";
import { Feed } from "../events/feed.js";
import { standingsTable } from "../events/standings.js";
import {
  awaitedLines,
  entrantLabel,
  entrantName,
  entrantOf,
  finalRound,
  placesIn,
  pointsText,
  progressText,
  roundName,
  termsText,
  tieBreaksOf,
  winnerText,
} from "../events/words.js";
import { numberText, t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { fill, h, setPhrase, setText } from "../ui/dom.js";
import { beadIcon, icon } from "../ui/icons.js";
import { LiveBoards } from "./live.js";
import { fitNames } from "./names.js";
import { Pager } from "./pager.js";
import { podiumSteps } from "./podium.js";

/** As wall.css has them, in ems. */
const HEIGHTS = { match: 2.55, standing: 1.55, bout: 3.15, heading: 1.3 };
const ENTRANTS_ABREAST = 3;
/** At one time. Any others have their turn on later pages. */
const MOST_RESTING = 3;

export class WallEvent {
  #title = h("h1");
  #progress = h("b");
  #detail = h("p");
  heading = h("header", {}, this.#title, h("div", {}, this.#progress, this.#detail));
  #podium = h("section", { class: "podium", hidden: true });
  #pairings = new Pager("pairings");
  #standings = new Pager("ranks");
  #bracket = new Pager("tree");
  #pagers = [this.#pairings, this.#standings, this.#bracket];
  element = h("div", { class: "lists" }, this.#podium, ...this.#pagers.map((each) => each.element));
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
    const wants = (/** @type {Tournament} */ event) => ({
      rounds: range(event.round_of ? firstShownRound(event) : event.round, event.round),
      rows: Infinity,
    });
    this.#feed = new Feed(line, signal, id, { wants, show: () => this.show() });
  }

  /** Whether every page has had its turn. Beside others, one that is over has only its first. */
  get isShownWhole() {
    const hasMore = (/** @type {Pager} */ { element, pages }) =>
      !element.hidden && pages > this.#turns;
    return this.#feed.event?.status === "finished" || !this.#pagers.some(hasMore);
  }

  /** From the next `show`. */
  turn() {
    this.#turns++;
    if (this.#feed.failure) this.#feed.refresh();
    for (const part of [...this.#pagers, this.live]) part.turn();
  }

  show() {
    const { event, standings, rounds } = this.#feed;
    if (!event) return;
    const matches = rounds.get(event.round) ?? [];
    // Namesakes must all be known before the first of them is drawn.
    standings.forEach(entrantName);
    if (event.round !== this.#round) this.#pagers.forEach((pager) => pager.rewind());
    this.#round = event.round;
    const isWon = event.status === "finished" && event.round > 0;
    fill(this.#title, h("bdi", { class: "name" }, event.name));
    setPhrase(this.#progress, joined(progressText(event), isWon && winnerText(standings)));
    setText(
      this.#detail,
      event.status === "running" ? joined(...awaitedLines(matches, event)) : termsText(event),
    );
    fitNames(this.heading);

    // What is there decides how much room each part has, so that is settled first.
    this.element.classList.toggle("knockout", !!event.round_of);
    this.#podium.hidden = !isWon || !standings.some(({ points }) => points);
    this.#bracket.element.hidden = !event.round_of;
    this.#standings.element.hidden = !!event.round_of;
    this.#pairings.element.hidden = !!event.round_of || event.status !== "running";
    fill(this.#podium, ...(this.#podium.hidden ? [] : podiumSteps(event, standings)));
    fitNames(this.#podium);
    if (event.round_of) this.#showBracket(event, matches);
    else if (event.round) this.#showStandings(event);
    else this.#showEntrants(event);
    if (!this.#pairings.element.hidden) this.#showPairings(event, matches);
    this.live.show(atStage(matches, "playing", "paused").map(({ now }) => now));
  }

  /** @type {(event: Tournament, matches: Match[]) => void} */
  #showBracket(event, matches) {
    const [first, final] = [firstShownRound(event), finalRound(event)];
    const boards = range(1, (placesIn(event, first) ?? 0) / 2);
    // Until the quarter-finals, a third column would be empty.
    const isLate = boards.length <= 4;
    const rounds = range(first, isLate ? final : first + 1);
    this.#bracket.element.classList.toggle("last-rounds", isLate && event.status === "running");
    this.#bracket.show({
      title: "",
      items: boards,
      draw: (some) => bracketView(this.#feed, event, { rounds, boards: some }),
      // Only a power of two makes a whole branch.
      fitting: (ems) => 2 ** Math.floor(Math.log2((ems - HEIGHTS.heading) / HEIGHTS.bout)),
      note: readyNote(event, matches),
    });
  }

  /** @type {(event: Tournament, matches: Match[]) => void} */
  #showPairings(event, matches) {
    const games = matches.filter(({ stage }) => stage !== "bye");
    const ruled = matches.some(({ ownRuling }) => ownRuling) && `* ${t("ruling_own")}`;
    this.#pairings.show({
      title: roundName(event, event.round),
      items: games,
      draw: (some) => h("div", {}, ...some.map((match) => this.#matchRow(match))),
      fitting: (ems) => ems / HEIGHTS.match,
      note: [...this.#restLines(matches), ruled || readyNote(event, matches)].join("\n").trim(),
    });
  }

  /** @param {Tournament} event */
  #showStandings(event) {
    const ties = tieBreaksOf(event).map((tie) => `${t(`short_${tie}`)}: ${t(`brief_${tie}`)}`);
    this.#standings.show({
      title: t("standings"),
      items: this.#feed.standings,
      draw: (some) => standingsTable(event, some),
      fitting: (ems) => (ems - HEIGHTS.heading) / HEIGHTS.standing,
      note: joined(...ties),
    });
  }

  /** @param {Tournament} event */
  #showEntrants({ status }) {
    this.#standings.show({
      title: t("entrants"),
      items: this.#feed.standings,
      draw: (some) => h("div", { class: "entered" }, ...some.map((each) => entrantLabel(each))),
      fitting: (ems) => ENTRANTS_ABREAST * Math.floor(ems / HEIGHTS.standing),
      note: status === "open" ? t("wall_enter") : "",
    });
  }

  /** @param {Match[]} matches Who has the bye, and who else is in the event and at no board. */
  #restLines(matches) {
    const { standings, entrants } = this.#feed;
    const byes = atStage(matches, "bye").map(({ now }) => entrantOf(entrants, now.red));
    const resting = restingBeside(
      standings,
      matches.map(({ now }) => now),
    );
    const first = (this.#turns % Math.ceil(resting.length / MOST_RESTING)) * MOST_RESTING;
    const named = resting.slice(first, first + MOST_RESTING);
    return [
      ...byes.map((each) => `${t("bye_short")}: ${entrantName(each)}`),
      ...(named.length ? [t("resting", { list: named.map(entrantName).join(", ") })] : []),
    ];
  }

  /** @param {Match} match */
  #matchRow({ now, stage, score, ownRuling }) {
    const { entrants } = this.#feed;
    const seat = (/** @type {Side} */ side, /** @type {number} */ i) =>
      h(
        "p",
        { class: !!score && stage === "over" && score[i] < score[1 - i] && "beaten" },
        stage === "waiting" && now.ready?.includes(side) ? icon("check") : beadIcon(side),
        entrantLabel(entrantOf(entrants, now[side] ?? "")),
        stage === "waiting" && entrants.get(now[side] ?? "")?.left && h("small", {}, t("is_out")),
        score && h("b", { class: "score" }, pointsText(score[i]) + (ownRuling ? "*" : "")),
      );
    return h(
      "div",
      { class: "pair", "data-stage": stage },
      h("b", {}, numberText(now.board)),
      h("div", {}, seat("red", 0), seat("blue", 1)),
      stage === "playing" ? icon("play") : stage === "paused" && icon("pause"),
    );
  }
}

/** @type {(event: Tournament, matches: Match[]) => string} */
function readyNote({ status, real_boards }, matches) {
  const awaitsTaps = status === "running" && !real_boards && atStage(matches, "waiting").length > 0;
  return awaitsTaps ? t("ready_note") : "";
}
