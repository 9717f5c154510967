// A column of the wall, which shows as many rows as fit, and the rest on later pages.
import { t } from "../text/language.js";
import { fill, h, setText } from "../ui/dom.js";

/** As wall.css has it, in ems. */
const ROW_HEIGHT = 1.62;

/** @template T */
export class Pager {
  /** @type {T[]} */
  #items = [];
  #page = 0;
  #title = h("h2");
  #count = h("small");
  #rows = h("div", { class: "wall-rows" });
  #note = h("small");
  #rowOf;

  /**
   * @param {string} kind
   * @param {(item: T) => HTMLElement} rowOf
   */
  constructor(kind, rowOf) {
    this.#rowOf = rowOf;
    this.element = h(
      "section",
      { class: `column ${kind}` },
      h("header", {}, this.#title, this.#count),
      this.#rows,
      this.#note,
    );
  }

  get pages() {
    return Math.max(1, Math.ceil(this.#items.length / this.#fitting));
  }

  get #fitting() {
    const em = parseFloat(getComputedStyle(this.#rows).fontSize);
    return Math.floor(this.#rows.clientHeight / (em * ROW_HEIGHT)) || 1;
  }

  /** @type {(title: string, items: T[], note?: string) => void} */
  show(title, items, note = "") {
    this.#items = items;
    setText(this.#title, title);
    setText(this.#note, note);
    this.#draw();
  }

  turn() {
    this.#page++;
    this.#draw();
  }

  rewind() {
    this.#page = 0;
  }

  #draw() {
    const [pages, fitting] = [this.pages, this.#fitting];
    if (this.#page >= pages) this.#page = 0;
    const first = this.#page * fitting;
    setText(this.#count, pages > 1 ? t("page_of", { n: this.#page + 1, of: pages }) : "");
    fill(this.#rows, ...this.#items.slice(first, first + fitting).map(this.#rowOf));
  }
}
