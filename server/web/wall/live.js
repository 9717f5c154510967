// The games in play, one at a time. Only that one is watched.
/** @import { Pairing, State } from "../types" */
/** @import { Line } from "../net/paced.js" */
import { Board } from "../board/board.js";
import { Plate } from "../screens/table.js";
import { t } from "../text/language.js";
import { joined, outcomeText, rulingText } from "../text/phrases.js";
import { every, fill, h, setPhrase } from "../ui/dom.js";

const TICK_MS = 500;

class LiveBoard {
  /** @type {State | null} */
  #state = null;
  #board = new Board();
  #plates = { red: new Plate(), blue: new Plate() };
  #caption = h("figcaption", { class: "told" });
  element = h(
    "figure",
    { hidden: true },
    this.#caption,
    this.#plates.blue.element,
    this.#board.element,
    this.#plates.red.element,
  );

  /** @param {State} state */
  update(state) {
    this.#state = state;
    this.#board.show({ board: state.board, last: state.last, bottom: "red" });
    this.element.hidden = false;
    this.tick();
  }

  tick() {
    const state = this.#state;
    if (!state) return;
    this.#plates.red.showLive(state, "red", null);
    this.#plates.blue.showLive(state, "blue", null);
    const news = state.result
      ? joined(outcomeText(state), rulingText(state))
      : state.pause && t("paused_tag");
    const { board = 0, tie_break } = state.event ?? {};
    const place = joined(t("board_n", { n: board }), tie_break && t("tie_break_game"));
    setPhrase(this.#caption, joined(place, news));
  }
}

export class LiveBoards {
  element = h("div", { class: "live" });
  /** @type {{pairing: Pairing, board: LiveBoard} | undefined} */
  #shown;
  /** @type {Pairing[]} */
  #playing = [];
  #line;

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  constructor(line, signal) {
    this.#line = line;
    const hear = (/** @type {State} */ state) =>
      state.game === this.#shown?.pairing.game && this.#shown.board.update(state);
    line.on("state", hear, signal);
    line.whenOnline(() => this.#ask("watch"), signal);
    every(TICK_MS, () => this.#shown?.board.tick(), signal);
    signal.addEventListener("abort", () => this.#put(undefined));
  }

  /** @param {Pairing[]} playing A game that has ended stays until the next turn, with its result. */
  show(playing) {
    this.#playing = playing;
    if (!this.#shown) this.#put(playing[0]);
  }

  turn() {
    const reached = this.#shown?.pairing.board ?? 0;
    this.#put(this.#playing.find(({ board }) => board > reached) ?? this.#playing[0]);
  }

  /** @param {Pairing | undefined} pairing */
  #put(pairing) {
    if (pairing?.game === this.#shown?.pairing.game) return;
    this.#ask("unwatch");
    this.#shown = pairing && { pairing, board: new LiveBoard() };
    this.#ask("watch");
    fill(this.element, this.#shown?.board.element);
  }

  /** @param {"watch" | "unwatch"} type A game that has gone is not shown. */
  #ask(type) {
    const game = this.#shown?.pairing.game;
    if (game) this.#line.request(type, { game }).catch(() => {});
  }
}
