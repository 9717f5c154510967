// The frame round a board that games, replays and lessons share: two rows, a message and buttons.
/** @import { Side, State, Summary } from "../types" */
/** @import { Action } from "../ui/controls.js" */
import { BEADS_PER_SIDE } from "../../../protocol/js/facts.js";
import { beadsOf, opponentOf } from "../board/geometry.js";
import { clockAt } from "../net/own_games.js";
import { t } from "../text/language.js";
import { countdown, joined, signed } from "../text/phrases.js";
import { backLink, button } from "../ui/controls.js";
import { fill, h, setPhrase, setText } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { Slots } from "../ui/slots.js";
import { settleAll } from "../ui/steady.js";
import { noteScreen } from "./note.js";
import { seatKey, seatLabel } from "./row.js";

const LOW_TIME_MS = 20000;
const LOW_TURN_MS = 5000;

/**
 * A game from a set position may begin with few beads, so nothing is said until `start` is known.
 * @type {(game: Summary, side: Side, board: string, start: string | null) => string}
 */
function capturesText(game, side, board, start) {
  const seat = game.players[side];
  if (!seat && game.kept_for) return t("challenged");
  if (!seat)
    return joined(t("table_code", { code: game.game }), game.listed === false && t("hidden"));
  const change = seat.rating_change;
  if (change !== undefined) return t("rating_change", { change: signed(change) });
  if (start === null) return "";
  const enemies = (/** @type {string} */ cells) => beadsOf(cells, opponentOf(side));
  const spared = BEADS_PER_SIDE - game.rules.capture_target;
  return joined(
    t("taken", { n: enemies(start) - enemies(board), of: enemies(start) - spared }),
    !!seat.nodes && t("nodes", { n: seat.nodes }),
  );
}

/** One player's name, captures and clock. */
export class Plate {
  #seat = "";
  #bead = h("span");
  #name = h("b");
  #detail = h("small");
  #clock = h("span", { class: "clock", role: "timer", hidden: true });
  #turn = h("span", { class: "turn-clock", role: "timer", hidden: true });
  element = h(
    "div",
    { class: "plate" },
    this.#bead,
    h("div", {}, this.#name, this.#detail),
    this.#turn,
    this.#clock,
  );

  /** @type {(game: Summary, side: Side, board: string, start: string | null) => void} */
  show(game, side, board, start) {
    this.#showSeat(game, side);
    setText(this.#detail, capturesText(game, side, board, start));
  }

  /** @type {(game: Summary, side: Side) => void} */
  #showSeat(game, side) {
    const seat = side + seatKey(game, side);
    if (seat === this.#seat) return;
    this.#seat = seat;
    fill(this.#bead, beadIcon(side));
    fill(this.#name, seatLabel(game, side));
  }

  /** @type {(state: State, side: Side, start: string | null) => void} Also what runs. */
  showLive(state, side, start) {
    const { clock, status } = state;
    const seat = state.players[side];
    const elapsed = Date.now() - state.received;
    const away = status !== "finished" && seat !== null && !seat.connected && !seat.guru;
    this.#showSeat(state, side);
    this.element.classList.toggle("active", status === "playing" && state.turn === side);
    this.element.classList.toggle("away", away);
    const toReturn = (seat?.reconnect_ms ?? 0) - elapsed;
    const absence = toReturn > 0 ? t("away_for", { time: countdown(toReturn) }) : t("away");
    setText(this.#detail, away ? absence : capturesText(state, side, state.board, start));
    const turnLeft = (state.turn_left_ms ?? NaN) - elapsed;
    this.#turn.hidden = status !== "playing" || state.turn !== side || isNaN(turnLeft);
    if (this.#turn.hidden) fill(this.#turn);
    else fill(this.#turn, h("small", {}, t("this_turn")), h("b", {}, countdown(turnLeft)));
    this.#turn.classList.toggle("low", turnLeft < LOW_TURN_MS);
    this.#clock.hidden = !clock;
    if (!clock) return;
    const left = clockAt(state, side, Date.now());
    setText(this.#clock, countdown(left));
    this.#clock.classList.toggle("low", left < LOW_TIME_MS);
  }
}

/** Every part has a fixed size, so that no message moves the board or a button. */
export class Table {
  #headline = h("b");
  #detail = h("span");
  #answers = new Slots("answers");
  #actions = new Slots("actions");
  #message = h(
    "div",
    { class: "message" },
    h("div", { class: "words", role: "status" }, this.#headline, this.#detail),
    this.#answers.element,
  );
  #caption = h("small", { class: "caption" });
  #back;
  #frame;

  /** @param {{back: string, top: Node, board: Node, bottom?: Node, kind: string, flip?: () => void}} parts */
  constructor({ back, top, board, bottom, kind, flip }) {
    this.#back = backLink(back);
    this.#frame = h(
      "section",
      { class: `table ${kind}` },
      h("header", {}, this.#back, top),
      h(
        "div",
        { class: "stage" },
        board,
        flip && button({ label: t("flip"), icon: "flip", look: "round", repeats: true, run: flip }),
      ),
      h("div", { class: "near" }, bottom, this.#caption),
      this.#message,
      this.#actions.element,
    );
    this.element = h("div", {}, this.#frame);
  }

  /** @type {(headline: string, detail?: string, tone?: string) => void} */
  say(headline, detail = "", tone = "") {
    setPhrase(this.#headline, headline);
    setPhrase(this.#detail, detail);
    this.#message.dataset.tone = tone;
  }

  /** @type {(caption: string, back: string) => void} What the game is part of, and where that is. */
  place(caption, back) {
    setPhrase(this.#caption, caption);
    this.#back.setAttribute("href", back);
  }

  /** @param {(Action | null)[]} actions */
  offer(actions) {
    this.#actions.show(actions);
  }

  /** @param {(Action | null)[]} answers They appear where there was only text. */
  ask(answers) {
    this.#answers.show(answers);
    this.#message.classList.toggle("asking", answers.some(Boolean));
  }

  /** The board has yet to show a newer position. */
  hold() {
    this.#actions.hold();
    this.#answers.hold();
  }

  /** @type {(why: string, retry: (() => unknown) | null) => void} Instead of an empty board. */
  giveUp(why, retry) {
    this.#put(noteScreen(why, retry ?? undefined));
  }

  /** Undoes `giveUp`. */
  carryOn() {
    if (this.element.firstChild !== this.#frame) this.#put(this.#frame);
  }

  /** @param {HTMLElement} content */
  #put(content) {
    fill(this.element, content);
    settleAll(content);
  }
}
