// The games in play, a few at a time. Only those on the wall are watched.
/** @import { Pairing, State } from "../types" */
/** @import { Line } from "../net/paced.js" */
import { Board } from "../board/board.js";
import { Plate } from "../screens/table.js";
import { t } from "../text/language.js";
import { joined, outcomeText, rulingText } from "../text/phrases.js";
import { every, fill, h, setPhrase } from "../ui/dom.js";

const AT_ONCE = 2;
const TICK_MS = 500;

class LiveBoard {
  /** @type {State | null} */
  #state = null;
  #board = new Board();
  #plates = { red: new Plate(), blue: new Plate() };
  #caption = h("figcaption");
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
    setPhrase(this.#caption, joined(state.event && t("board_n", { n: state.event.board }), news));
  }
}

export class LiveBoards {
  element = h("div", { class: "live" });
  /** @type {Map<string, LiveBoard>} */
  #shown = new Map();
  /** @type {Pairing[]} */
  #playing = [];
  /** The number of the last board that has had its turn. */
  #reached = 0;
  #line;

  /**
   * @param {Line} line
   * @param {AbortSignal} signal
   */
  constructor(line, signal) {
    this.#line = line;
    line.on("state", (state) => this.#shown.get(state.game)?.update(state), signal);
    line.whenOnline(() => this.#shown.forEach((_, game) => this.#ask("watch", game)), signal);
    every(TICK_MS, () => this.#shown.forEach((board) => board.tick()), signal);
    signal.addEventListener("abort", () => this.#keepOnly([]));
  }

  /** @param {Pairing[]} playing A game that has ended stays until the next turn, with its result. */
  show(playing) {
    this.#playing = playing;
    const games = [...new Set([...this.#shown.keys(), ...playing.map(({ game }) => game ?? "")])];
    if (this.#shown.size < AT_ONCE) this.#keepOnly(games.slice(0, AT_ONCE));
  }

  turn() {
    const later = this.#playing.filter(({ board }) => board > this.#reached);
    const order = this.#playing.length > AT_ONCE ? [...later, ...this.#playing] : this.#playing;
    this.#keepOnly(order.slice(0, AT_ONCE).map(({ game }) => game ?? ""));
  }

  /** @param {string[]} games */
  #keepOnly(games) {
    const before = this.#shown;
    this.#shown = new Map(games.map((game) => [game, before.get(game) ?? new LiveBoard()]));
    this.#reached = this.#playing.find(({ game }) => game === games[games.length - 1])?.board ?? 0;
    for (const game of before.keys()) if (!this.#shown.has(game)) this.#ask("unwatch", game);
    for (const game of games) if (!before.has(game)) this.#ask("watch", game);
    fill(this.element, ...[...this.#shown.values()].map((board) => board.element));
  }

  /** @type {(type: "watch" | "unwatch", game: string) => void} A game that has gone is not shown. */
  #ask(type, game) {
    this.#line.request(type, { game }).catch(() => {});
  }
}
