// The frame round a board that games, replays and lessons share: two rows, a message and buttons.
/** @import { Side, State, Summary } from "../messages" */
/** @import { Action } from "../ui/controls.js" */
import { opponentOf } from "../board/geometry.js";
import { t } from "../text/language.js";
import { countdown, seatName } from "../text/phrases.js";
import { backLink, button } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";

const LOW_TIME_MS = 20000;

/** One player's name, captures and clock. */
export class Plate {
  #bead = h("span");
  #name = h("b");
  #detail = h("small");
  #clock = h("span", { class: "clock", role: "timer", hidden: true });
  element = h(
    "div",
    { class: "plate" },
    this.#bead,
    h("div", {}, this.#name, this.#detail),
    this.#clock,
  );

  /** @type {(game: Summary, side: Side, board: string) => void} */
  show(game, side, board) {
    const taken = 16 - (board.split(opponentOf(side)[0]).length - 1);
    if (this.element.dataset.side !== side) fill(this.#bead, beadIcon(side));
    this.element.dataset.side = side;
    setText(this.#name, seatName(game, side));
    setText(this.#detail, t("taken", { n: taken, of: game.rules.capture_target }));
  }

  /** @type {(state: State, side: Side) => void} Also what runs while a game is live. */
  showLive(state, side) {
    const { clock, status } = state;
    const seat = state.players[side];
    const elapsed = Date.now() - state.received;
    const away = status !== "finished" && seat !== null && !seat.connected && !seat.guru;
    this.show(state, side, state.board);
    this.element.classList.toggle("active", status === "playing" && state.turn === side);
    this.element.classList.toggle("away", away);
    if (away) {
      const left = (seat.reconnect_ms ?? 0) - elapsed;
      setText(this.#detail, left > 0 ? t("away_for", { time: countdown(left) }) : t("away"));
    }
    this.#clock.hidden = !clock;
    if (!clock) return;
    const left = clock[`${side}_ms`] - (clock.running === side ? elapsed : 0);
    setText(this.#clock, countdown(left));
    this.#clock.classList.toggle("low", left < LOW_TIME_MS);
  }
}

export class Table {
  #headline = h("b");
  #detail = h("span");
  #message = h("div", { class: "message", role: "status" }, this.#headline, this.#detail);
  #bar = h("div", { class: "actions" });
  /** @type {Action[]} */
  #actions = [];

  /** @param {{back: string, top: Node, board: Node, bottom?: Node, kind: string}} parts */
  constructor({ back, top, board, bottom, kind }) {
    this.element = h(
      "section",
      { class: `table ${kind}` },
      h("header", {}, backLink(back), top),
      h("div", { class: "stage" }, board),
      h("div", { class: "near" }, bottom),
      this.#message,
      this.#bar,
    );
  }

  /** @type {(headline: string, detail?: string, tone?: string) => void} */
  say(headline, detail = "", tone = "") {
    setText(this.#headline, headline);
    setText(this.#detail, detail);
    this.#message.dataset.tone = tone;
  }

  /** @param {Action[]} actions Buttons that stay the same are kept, and so is the focus. */
  offer(actions) {
    const before = this.#actions;
    const focused = this.#bar.contains(document.activeElement);
    this.#actions = actions;
    if (actions.map((a) => a.label).join() !== before.map((a) => a.label).join()) {
      fill(
        this.#bar,
        ...actions.map((action, i) => button({ ...action, run: () => this.#actions[i].run() })),
      );
      const next = Math.max(
        0,
        actions.findIndex((a) => a.look === "primary"),
      );
      if (focused) this.#bar.querySelectorAll("button")[next]?.focus();
    }
    this.#bar
      .querySelectorAll("button")
      .forEach((each, i) => (each.disabled = !!actions[i].disabled));
  }
}
