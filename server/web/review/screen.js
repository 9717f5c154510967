// A finished game as the Guru sees it. Each turn is shown on the board that its player faced.
/** @import { Side, State, Turn, Verdict } from "../types" */
/** @import { Position } from "../net/history.js" */
/** @import { Session } from "../net/session.js" */
import { Board } from "../board/board.js";
import { opponentOf } from "../board/geometry.js";
import { positionsOf } from "../net/history.js";
import { Refusal } from "../net/link.js";
import { Table } from "../screens/table.js";
import { t } from "../text/language.js";
import { failureText, joined, outcomeText, ownSide, reasonText } from "../text/phrases.js";
import { onArrows } from "../ui/arrows.js";
import { button } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { lastSeen, readAddress, rewriteAddress, routes } from "../ui/routes.js";
import { Graph } from "./graph.js";
import { KeyTurnButtons } from "./key_turns.js";
import { Mistakes } from "./mistakes.js";
import { playOut } from "./punishment.js";
import { Reading } from "./reading.js";
import { offerTrial, wasCutShort } from "./trial.js";
import { dropTrial } from "./trial_game.js";
import {
  beadsText,
  betterText,
  gradeText,
  playedText,
  standingText,
  turnNotation,
} from "./words.js";

class Review {
  /** @type {State | null} */
  state = null;
  /** @type {Position[]} Turn n was played in the nth, and the last is the game's end. */
  #positions = [];
  #turn;
  /** Until then, the screen is to open on the turn that matters most. */
  #hasChosen;
  #flipped = false;
  /** @type {AbortController | null} While the board shows a line that was not played. */
  #line = null;
  #listed = 0;
  #loading = false;
  #board = new Board();
  #graph = new Graph((turn) => this.#choose(turn));
  #mistakes = new Mistakes((turn) => this.#choose(turn));
  #keyTurns = new KeyTurnButtons((turn) => this.#choose(turn));
  #progress = h("small");
  #reading;
  #session;
  #signal;
  #game;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {string} game
   * @param {number} turn 0 if the address names none.
   */
  constructor(session, signal, game, turn) {
    this.#session = session;
    this.#signal = signal;
    this.#game = game;
    this.#turn = turn;
    this.#hasChosen = turn > 0;
    signal.addEventListener("abort", () => this.#line?.abort());
    this.#reading = new Reading(session, game);
    const { beforeReview } = lastSeen;
    const cameFromGame = readAddress(beforeReview)[1]?.toUpperCase() === game;
    this.table = new Table({
      kind: "review",
      back: cameFromGame ? beforeReview : routes.replay(game),
      top: h(
        "div",
        { class: "inline" },
        h("div", {}, h("h1", {}, t("review")), this.#progress),
        button({ label: t("mistakes"), run: () => this.#mistakes.open() }),
      ),
      board: this.#board.element,
      bottom: h("div", {}, this.#keyTurns.element, this.#graph.element),
      flip: () => this.#flip(),
    });
    this.table.say(t("loading"));
  }

  /** Again after a failure, it goes on from where it was. */
  async load() {
    if (this.#loading) return;
    this.#loading = true;
    try {
      if (!this.state) await this.#readGame();
      this.table.carryOn();
      this.#takeVerdicts();
      await this.#reading.follow(() => this.#takeVerdicts(), this.#signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const retry = error.failure.code === "no_such_game" ? null : () => this.load();
      this.table.giveUp(failureText(error.failure), retry);
    } finally {
      this.#loading = false;
    }
  }

  /** @param {number} turns */
  step(turns) {
    this.#choose(this.#turn + turns);
  }

  async #readGame() {
    const state = await this.#session.request("sync", { game: this.#game });
    // Its history would be out of date by the time that the server agreed to review it.
    if (!state.result) throw new Refusal({ code: "not_allowed", cause: "not_finished" });
    this.#positions = await positionsOf(this.#session, this.#game);
    this.state = state;
    this.#graph.begin(this.#positions.length - 1, this.#bottom(state));
    this.#seek(this.#turn);
  }

  /** @type {(state: State) => Side} */
  #bottom(state) {
    return this.#flipped ? opponentOf(ownSide(state)) : ownSide(state);
  }

  #flip() {
    if (!this.state) return;
    this.#flipped = !this.#flipped;
    this.#graph.begin(this.#positions.length - 1, this.#bottom(this.state));
    this.#takeVerdicts();
    this.#seek(this.#turn);
  }

  /** The page counts turns from 1, and the server from 0. */
  get #decided() {
    const index = this.#reading.keyTurns?.decided;
    return typeof index === "number" ? index + 1 : undefined;
  }

  /** @param {State} state Whoever did not play one side of it is shown the loser's worst. */
  #showKeyTurns(state) {
    const { keyTurns, verdicts } = this.#reading;
    if (!keyTurns) return;
    const own = state.you === "both" ? null : state.you;
    const winner = state.result?.winner;
    const side = own ?? (winner ? opponentOf(winner) : this.#bottom(state));
    const worst = keyTurns.worst.filter((i) => verdicts[i].side === side).map((i) => i + 1);
    const decided = this.#decided;
    this.#keyTurns.show(decided, worst, own ? "mine" : side);
    if (decided) {
      this.#graph.ring(decided);
      this.#mistakes.stress(decided);
    }
    const opening = decided ?? worst[0];
    if (opening && !this.#hasChosen) this.#choose(opening);
  }

  #takeVerdicts() {
    const { verdicts, isWhole, obstacle } = this.#reading;
    if (!this.state || this.#signal.aborted) return;
    for (const verdict of verdicts.slice(this.#listed)) {
      const { last } = this.#positions[++this.#listed];
      if (verdict.mistake && last) this.#mistakes.add(this.state, this.#listed, last, verdict);
    }
    const n = this.#mistakes.turns.length;
    const progress = isWhole
      ? t(n ? "mistakes_found" : "no_mistakes", { n })
      : t("reviewed", { n: verdicts.length, of: this.#positions.length - 1 });
    setText(this.#progress, progress);
    this.#mistakes.note(progress);
    this.#graph.draw(verdicts, isWhole);
    this.#graph.excuse(obstacle ? failureText(obstacle) : "");
    this.#describe(this.state);
    this.#showKeyTurns(this.state);
    if (isWhole) announce(progress);
  }

  /** @param {number} turn */
  #choose(turn) {
    this.#hasChosen = true;
    return this.#seek(turn);
  }

  /** @param {number} turn */
  async #seek(turn) {
    const { state } = this;
    if (!state || this.#signal.aborted) return;
    this.#turn = Math.max(1, Math.min(this.#positions.length, turn));
    this.#line?.abort();
    this.#line = null;
    if (this.#hasChosen) rewriteAddress(routes.review(state.game, this.#turn));
    const { board } = this.#positions[this.#turn - 1];
    await this.#board.show({ board, last: null, bottom: this.#bottom(state) });
    this.#describe(state);
  }

  /** @type {(state: State, played: Turn, verdict: Verdict) => Promise<void>} */
  async #showWhy(state, played, verdict) {
    const n = this.#turn;
    const rewound = this.#choose(n);
    const { signal } = (this.#line = new AbortController());
    await rewound;
    if (signal.aborted) return;
    /** @type {Parameters<typeof playOut>[2]} */
    const show = (frame, line) => {
      const beads = beadsText(frame.board, played.side);
      const detail = joined(line.map(turnNotation).join(", "), beads);
      this.table.say(t("best_play", { turn: turnNotation(played) }), detail);
      return this.#board.show({ ...frame, bottom: this.#bottom(state) });
    };
    await playOut({ board: this.#positions[n].board, last: played }, verdict, show, signal);
  }

  /** @param {State} state */
  #describe(state) {
    if (this.#line) return;
    const [n, end] = [this.#turn, this.#positions.length];
    const played = this.#positions[n]?.last;
    const verdict = this.#reading.verdicts[n - 1];
    const place = played ? t("turn_of", { n, of: end - 1 }) : t("game_end");
    this.#board.advise({ path: verdict?.better ?? [], threatened: [], played: played?.path });
    const standing = standingText(verdict, this.#positions[n]?.board);
    this.#graph.select(n, joined(place, standing));
    const grade = gradeText(verdict, n === this.#decided);
    const detail = joined(place, betterText(verdict) || standing, grade);
    if (!played) this.table.say(outcomeText(state), reasonText(state), "result");
    else this.table.say(playedText(state, played, verdict), detail, verdict?.mistake && "mistake");
    const why = played && verdict?.line?.length && (() => this.#showWhy(state, played, verdict));
    this.table.ask(why ? [{ label: t("show_why"), repeats: true, run: why }] : []);
    this.#offerControls(state, !!played || wasCutShort(state));
  }

  /** @type {(state: State, isPlayable: boolean) => void} */
  #offerControls(state, isPlayable) {
    const { turns } = this.#mistakes;
    const stepping = /** @type {const} */ ({ look: "round", repeats: true });
    this.table.offer([
      { label: t("previous"), icon: "back", ...stepping, run: () => this.step(-1) },
      { label: t("next"), icon: "next", ...stepping, run: () => this.step(1) },
      {
        label: t("next_mistake"),
        repeats: true,
        disabled: !turns.length,
        run: () => this.#choose(turns.find((turn) => turn > this.#turn) ?? turns[0]),
      },
      {
        label: t("try_here"),
        look: "primary",
        disabled: !isPlayable,
        run: () => offerTrial(this.#session, state, this.#turn, this.#positions[this.#turn - 1]),
      },
    ]);
  }
}

/** @type {import("../screens/router.js").Screen} */
export function reviewScreen(session, signal, game = "", turn = "") {
  const review = new Review(session, signal, game.toUpperCase(), Math.floor(Number(turn)) || 0);
  dropTrial(session, signal);
  review.load();
  session.on("phase", (phase) => phase === "online" && !review.state && review.load(), signal);
  onArrows((turns) => review.step(turns), signal);
  return review.table.element;
}
