// A column of the wall, which shows as many rows as fit, and the rest on later pages.
import { t } from "../text/language.js";
import { fill, h, setPhrase, setText } from "../ui/dom.js";
import { fitNames } from "./names.js";

/**
 * @template T
 * @typedef {object} Content
 * @property {string} title
 * @property {T[]} items
 * @property {(items: T[]) => HTMLElement} draw
 * @property {(ems: number) => number} fitting How many items a column of that height holds.
 * @property {string} [note] It is on every page.
 */

/** With room for so many times its items, a column draws them larger. wall.css keeps within it. */
const ROOMY = 1.5;

export class Pager {
  pages = 1;
  #page = 0;
  #title = h("h2");
  #count = h("small");
  #rows = h("div", { class: "wall-rows" });
  #note = h("p", { class: "footnote told" });

  /** @param {string} kind */
  constructor(kind) {
    this.element = h(
      "section",
      { class: `column ${kind}`, hidden: true },
      h("header", {}, this.#title, this.#count),
      this.#rows,
      this.#note,
    );
  }

  /**
   * @template T
   * @param {Content<T>} content
   */
  show({ title, items, draw, fitting, note = "" }) {
    setText(this.#title, title);
    setPhrase(this.#note, note);
    const em = parseFloat(getComputedStyle(this.#rows).fontSize);
    const most = Math.max(1, Math.floor(fitting(this.#rows.clientHeight / em)) || 1);
    this.pages = Math.max(1, Math.ceil(items.length / most));
    this.element.classList.toggle("roomy", ROOMY * items.length <= most);
    if (this.#page >= this.pages) this.#page = 0;
    const first = this.#page * most;
    setText(this.#count, this.pages > 1 ? t("page_of", { n: this.#page + 1, of: this.pages }) : "");
    fill(this.#rows, draw(items.slice(first, first + most)));
    fitNames(this.#rows);
  }

  /** From the next `show`. */
  turn() {
    this.#page++;
  }

  rewind() {
    this.#page = 0;
  }
}
