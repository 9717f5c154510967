// Who stood better after each turn, as a graph that also chooses the turn.
/** @import { Side, Verdict } from "../types" */
import { opponentOf } from "../board/geometry.js";
import { t } from "../text/language.js";
import { fill, h, setText, svg } from "../ui/dom.js";
import { beadIcon } from "../ui/icons.js";

const MARK_SIZES = { slip: 2.5, mistake: 4, blunder: 6 };
/** A finger this near to a mark means that mark. */
const REACH_PX = 12;
/** Beyond this, full-sized marks would hide each other and the graph. */
const MOST_ROOMY_TURNS = 400;

/** @type {(verdict: Verdict, top: Side) => number} From -1, the top, to 1. */
const heightOf = ({ side, outlook = 0, sealed }, top) =>
  sealed ? 0 : (side === top ? -outlook : outlook) / 100;

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(2)}%`;

export class Graph {
  /** @type {Side} It is ahead where the graph is high. */
  #side = "red";
  /** The turns, and one more for the game's end. */
  #stops = 1;
  #drawn = 0;
  #outline = "M0 0";
  /** @type {number[]} */
  #marked = [];
  #areas = [svg("path"), svg("path")];
  #unknown = svg("rect", { class: "unknown", height: "100%", width: "100%" });
  #cursor = svg("line", { class: "cursor", y2: "100%" });
  #marks = svg("g");
  #plot = svg("svg", { "aria-hidden": "true" });
  #key = h("div", { class: "key" });
  #notice = h("p", { role: "status" });
  /** @type {HTMLInputElement} Unseen, for the keyboard and screen readers. */
  #slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": t("graph"),
    oninput: () => this.#choose(this.#slider.valueAsNumber),
  });
  #choose;

  /** @param {(turn: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    const onpointerdown = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0) return;
      this.element.setPointerCapture(event.pointerId);
      this.#pointAt(event);
    };
    const onpointermove = (/** @type {PointerEvent} */ event) =>
      this.element.hasPointerCapture(event.pointerId) && this.#pointAt(event);
    /** @type {HTMLElement} */
    this.element = h(
      "figure",
      { class: "graph", onpointerdown, onpointermove },
      this.#key,
      this.#slider,
      this.#plot,
      this.#notice,
    );
  }

  /** @type {(turns: number, side: Side) => void} */
  begin(turns, side) {
    this.#stops = turns + 1;
    this.#side = side;
    [this.#drawn, this.#outline, this.#marked] = [0, "M0 0", []];
    fill(this.#marks);
    this.element.classList.toggle("crowded", turns > MOST_ROOMY_TURNS);
    this.#slider.max = String(this.#stops);
    const sides = [side, opponentOf(side)];
    // Each half shows its own part of the same outline, in its own colour.
    const halves = this.#areas.map((area, i) => {
      const viewBox = `0 ${i - 1} ${this.#stops} 1`;
      const place = { y: percent(i / 2), height: "50%", preserveAspectRatio: "none" };
      return svg("svg", { class: sides[i], viewBox, ...place }, area);
    });
    const level = svg("line", { class: "level", x2: "100%", y1: "50%", y2: "50%" });
    fill(this.#plot, this.#unknown, ...halves, level, this.#cursor, this.#marks);
    fill(this.#key, ...sides.map(beadIcon));
  }

  /** @type {(verdicts: Verdict[], isWhole: boolean) => void} They extend those that were drawn. */
  draw(verdicts, isWhole) {
    for (const verdict of verdicts.slice(this.#drawn)) this.#add(++this.#drawn, verdict);
    const reach = isWhole ? this.#stops : this.#drawn;
    for (const area of this.#areas) area.setAttribute("d", `${this.#outline}H${reach}V0z`);
    this.#unknown.setAttribute("x", percent(reach / this.#stops));
    this.#unknown.setAttribute("width", percent(1 - reach / this.#stops));
  }

  /** @param {number} turn It decided the game. */
  ring(turn) {
    this.#marks.querySelector(`[data-turn="${turn}"]`)?.classList.add("decided");
  }

  /** @type {(turn: number, words: string) => void} */
  select(turn, words) {
    this.#slider.value = String(turn);
    this.#slider.setAttribute("aria-valuetext", words);
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, percent(turn / this.#stops));
  }

  /** @param {string} text Why it does not grow. Empty takes it away. */
  excuse(text) {
    setText(this.#notice, text);
  }

  /** @type {(turn: number, verdict: Verdict) => void} */
  #add(turn, verdict) {
    const y = heightOf(verdict, this.#side);
    this.#outline += `L${turn} ${y.toFixed(3)}`;
    if (!verdict.grade) return;
    this.#marked.push(turn);
    const place = { cx: percent(turn / this.#stops), cy: percent((y + 1) / 2) };
    const r = MARK_SIZES[verdict.grade] / (this.element.classList.contains("crowded") ? 2 : 1);
    this.#marks.append(svg("circle", { class: verdict.side, r, "data-turn": turn, ...place }));
  }

  /** @param {PointerEvent} event A drag passes over marks, so that it can reach every turn. */
  #pointAt({ type, clientX }) {
    // The slider has the plot's box, without the marks that stick out of it.
    const { left, width } = this.#slider.getBoundingClientRect();
    const at = ((clientX - left) / width) * this.#stops;
    const gap = (/** @type {number} */ turn) => Math.abs(turn - at);
    const reach = type === "pointerdown" ? (REACH_PX / width) * this.#stops : 0;
    const [mark] = this.#marked.filter((turn) => gap(turn) < reach).sort((a, b) => gap(a) - gap(b));
    this.#choose(mark ?? Math.round(at));
  }
}
