// The marked turns in words, as a sheet. Its rows only ever come at the end.
/** @import { State, Turn, Verdict } from "../types" */
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { h, phrase, setText } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { settle } from "../ui/steady.js";
import { betterText, gradeText, playedText } from "./words.js";

export class Mistakes {
  /** @type {number[]} The marked turns, in order. */
  turns = [];
  #rows = h("div", { class: "rows" });
  #note = h("p", { class: "note" });
  #choose;

  /** @param {(turn: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @type {(state: State, n: number, turn: Turn, verdict: Verdict) => void} */
  add(state, n, turn, verdict) {
    const row = h(
      "button",
      {
        type: "button",
        class: `row ${verdict.grade}`,
        onclick: () => (closeSheet(), this.#choose(n)),
      },
      beadIcon(turn.side),
      h(
        "div",
        {},
        ...phrase(playedText(state, turn, verdict)),
        h(
          "small",
          {},
          joined(t("turn_number", { n }), gradeText(verdict, false), betterText(verdict)),
        ),
      ),
    );
    this.turns.push(n);
    this.#rows.append(row);
    if (row.isConnected) settle(row);
  }

  /** @param {number} turn It decided the game. */
  stress(turn) {
    this.#rows.children[this.turns.indexOf(turn)]?.classList.add("decided");
  }

  /** @param {string} progress */
  note(progress) {
    setText(this.#note, progress);
  }

  open() {
    openSheet(t("mistakes"), h("div", { class: "picker mistakes" }, this.#note, this.#rows));
  }
}
