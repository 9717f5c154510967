// A few words and their buttons, in a frame whose size never changes.
/** @import { Action } from "../ui/controls.js" */
import { h, setPhrase } from "../ui/dom.js";
import { Slots } from "../ui/slots.js";

export class Card {
  #headline = h("b");
  #detail = h("span");
  #buttons = new Slots("actions");

  /** @param {string} kind */
  constructor(kind) {
    const words = h("div", { class: "words", role: "status" }, this.#headline, this.#detail);
    this.element = h("section", { class: `card ${kind}` }, words, this.#buttons.element);
  }

  /** @type {(headline: string, detail: string, actions: (Action | null)[]) => void} */
  show(headline, detail, actions) {
    setPhrase(this.#headline, headline);
    setPhrase(this.#detail, detail);
    this.#buttons.show(actions);
  }
}
