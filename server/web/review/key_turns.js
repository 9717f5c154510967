// Buttons for the turn that decided the game, and for one side's worst.
/** @import { Side } from "../types" */
import { t } from "../text/language.js";
import { h, setText } from "../ui/dom.js";
import { Slots } from "../ui/slots.js";

export class KeyTurnButtons {
  #decided = new Slots("deciding");
  #whose = h("small");
  #worst = new Slots("worst");
  element = h(
    "div",
    { class: "key-turns" },
    this.#decided.element,
    this.#whose,
    this.#worst.element,
  );
  #choose;

  /** @param {(turn: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @type {(decided: number | undefined, worst: number[], whose: Side | "mine") => void} */
  show(decided, worst, whose) {
    /** @type {(key: "decided_at" | "number", n: number) => import("../ui/controls.js").Action} */
    const going = (key, n) => ({ label: t(key, { n }), repeats: true, run: () => this.#choose(n) });
    this.#decided.show(decided ? [going("decided_at", decided)] : []);
    setText(this.#whose, worst.length ? t(`worst_${whose}`) : "");
    this.#worst.show(worst.map((n) => going("number", n)));
  }
}
