// A game as a row of a list.
/** @import { Rated, Side, Summary } from "../types" */
import { t, tNodes } from "../text/language.js";
import { ratingOf, seatMark, seatName } from "../text/phrases.js";
import { fill, h, phrase, setPhrase, setText } from "../ui/dom.js";
import { beadIcon, icon } from "../ui/icons.js";
import { settle } from "../ui/steady.js";

/**
 * @typedef {object} Entry
 * @property {string} href
 * @property {Summary} game
 * @property {Side} [side] Names this seat alone, and not both.
 * @property {string} [title] Instead of any name.
 * @property {string} detail
 * @property {string} tag
 * @property {boolean} [faded]
 * @property {() => unknown} [run] Instead of following the link.
 */

const MARKS = /** @type {const} */ ({ guru: "computer", bot: "program", organiser: "organiser" });

/**
 * No name can make a mark, and a long one gives way to the id.
 * @type {(name: string, id: string, who?: Partial<Record<keyof typeof MARKS, unknown>> & Rated | null) => HTMLElement}
 */
export function nameLabel(name, id, who) {
  const kinds = /** @type {(keyof typeof MARKS)[]} */ (Object.keys(MARKS));
  const marks = kinds
    .filter((kind) => who?.[kind])
    .map((kind) =>
      h("span", { class: `mark ${kind}`, role: "img", "aria-label": t(MARKS[kind]) }, icon(kind)),
    );
  const rating = who && ratingOf(who);
  return h(
    "span",
    { class: "seat" },
    ...marks,
    h("span", { class: "name" }, ...phrase(name)),
    id && h("span", { class: "id" }, id),
    rating && h("span", { class: "rating" }, rating),
  );
}

/** @type {(game: Summary, side: Side) => HTMLElement} */
export const seatLabel = (game, side) =>
  nameLabel(seatName(game, side, ""), seatMark(game, side), game.players[side]);

/** @type {(game: Summary, side: Side) => string} Changes when `seatLabel` would. */
export const seatKey = (game, side) =>
  [game.players[side]?.guru, ratingOf(game.players[side] ?? {}), seatName(game, side)].join();

/** @type {WeakMap<Element, () => unknown>} How to draw each row again. */
export const redrawing = new WeakMap();
addEventListener("namesakes", () =>
  document.querySelectorAll(".row").forEach((row) => redrawing.get(row)?.()),
);

/** It keeps its height, and the focus, as its game changes. */
export class Row {
  #picture = h("span", { class: "picture" });
  #title = h("b");
  #detail = h("small");
  #tag = h("span", { class: "tag" });
  #who = "";
  /** @type {Entry["run"]} */
  #run;
  element = h(
    "a",
    { class: "row listed", onclick: (event) => this.#run && (event.preventDefault(), this.#run()) },
    this.#picture,
    this.#title,
    this.#detail,
    this.#tag,
  );

  /** @param {Entry} entry */
  show(entry) {
    const { href, game, side, title, detail, tag, faded = false, run } = entry;
    redrawing.set(this.element, () => this.show(entry));
    const who = [side, title, seatKey(game, "red"), seatKey(game, "blue")].join();
    if (who !== this.#who || tag !== this.#tag.textContent) settle(this.element);
    if (who !== this.#who) {
      const seats = { red: seatLabel(game, "red"), blue: seatLabel(game, "blue") };
      fill(this.#picture, side ? beadIcon(side) : icon("table"));
      fill(this.#title, ...(side ? [title ?? seats[side]] : tNodes("versus", seats)));
    }
    this.#who = who;
    this.#run = run;
    this.element.href = href;
    this.element.classList.toggle("faded", faded);
    setPhrase(this.#detail, detail);
    setText(this.#tag, tag);
    return this;
  }
}
