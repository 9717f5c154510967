// The board: shows positions in order, hop by hop, and lets the player pick one of the legal hops.
/** @import { Hop, Side, Turn } from "../types" */
/** @import { Place } from "./geometry.js" */
import { t } from "../text/language.js";
import { fill, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { Beads } from "./beads.js";
import { arrow, cross, lettering, ring, VIEW_BOX, woodwork } from "./drawing.js";
import { placeOf, pointName, POINTS, sideAt } from "./geometry.js";
import { hopsBetween } from "./hops.js";
import { listenToKeys, listenToPointer } from "./input.js";

/** With more positions than this waiting, the board catches up without animating. */
const MOST_BEHIND = 12;
const MOST_EARLY_TAPS = 16;
const CENTRE = 22;

/**
 * @typedef {object} Frame
 * @property {string} board
 * @property {Turn | null} last
 * @property {Side} bottom
 * @property {Hop[]} [legal] What this player may do now.
 * @property {number | null} [chain]
 */

/**
 * @typedef {object} Advice
 * @property {number[]} path
 * @property {number[]} threatened
 * @property {number[]} [played] The turn that was played from here, which `path` improves on.
 */

export class Board {
  /** @type {Frame} */
  #frame = { board: "", last: null, bottom: "blue" };
  /** @type {number | null} */
  #selected = null;
  /** @type {Advice} */
  #advice = { path: [], threatened: [] };
  #queue = Promise.resolve();
  #behind = 0;
  #sending = false;
  /** From the player's own jump until the board is still, taps may be meant for its chain. */
  #inOwnJump = false;
  /** @type {(number | null)[]} A quick player taps out a chain faster than its hops are shown. */
  #earlyTaps = [];
  #place = (/** @type {number} */ point) => placeOf(point, this.bottom);
  #beads = new Beads(this.#place);
  #letters = svg("g", { class: "letters", lang: "en", "aria-hidden": "true" });
  #under = svg("g", { "aria-hidden": "true" });
  #over = svg("g", { "aria-hidden": "true" });
  #points = new Map(
    POINTS.map((point) => [
      point,
      svg("circle", {
        class: "point",
        r: 48,
        role: "button",
        "data-point": point,
        tabindex: point === CENTRE ? 0 : -1,
      }),
    ]),
  );
  #move;

  /** @param {(hop: Hop) => Promise<boolean>} [move] Whether it was made. Without it, a picture. */
  constructor(move) {
    this.#move = move;
    this.element = svg(
      "svg",
      { class: "board", viewBox: VIEW_BOX, role: "application", "aria-label": t("board") },
      woodwork(),
      this.#letters,
      this.#under,
      this.#beads.element,
      this.#over,
      ...this.#points.values(),
    );
    if (!move) {
      this.element.setAttribute("role", "group");
      this.element.setAttribute("aria-label", t("board_picture"));
      for (const point of this.#points.values()) {
        point.setAttribute("role", "img");
        point.removeAttribute("tabindex");
      }
      return;
    }
    listenToPointer(this);
    listenToKeys(this);
  }

  get bottom() {
    return this.#frame.bottom;
  }

  /** @param {Frame} frame Shown after those before it; settles when its hops have been played. */
  show(frame) {
    this.#behind++;
    this.#mark();
    return (this.#queue = this.#queue.then(() => this.#play(frame)));
  }

  /** @param {Advice} advice Until the position changes. */
  advise(advice) {
    this.#advice = advice;
    this.#mark();
  }

  /** @param {number} point */
  canLift(point) {
    return this.#legal.some(([from]) => from === point);
  }

  /** @param {number | null} point Picks a bead up, moves the one in hand there, or puts it down. */
  choose(point) {
    if (this.#busy) {
      if (this.#inOwnJump && this.#earlyTaps.length < MOST_EARLY_TAPS) this.#earlyTaps.push(point);
      return;
    }
    const hop = this.#legal.find(([from, to]) => from === this.#selected && to === point);
    if (hop) return void this.#send(hop);
    const lifted = point !== null && point !== this.#selected && this.canLift(point);
    this.#selected = this.#frame.chain ?? (lifted ? point : null);
    this.#mark();
    if (lifted)
      announce(t("can_go", { to: this.#options.map(([, to]) => pointName(to)).join(", ") }));
  }

  /** @type {(from: number, place: Place) => void} */
  carry(from, place) {
    if (!this.canLift(from)) return;
    if (this.#selected !== from) this.choose(from);
    this.#beads.carry(from, place);
  }

  /** @type {(from: number, point: number | null) => void} */
  drop(from, point) {
    const hop = this.#options.find(([start, to]) => start === from && to === point);
    if (!hop) return this.#settle();
    this.#beads.carry(from, this.#place(hop[1]));
    this.#send(hop);
  }

  /** @param {number} point */
  focus(point) {
    for (const [each, element] of this.#points) element.tabIndex = each === point ? 0 : -1;
    this.#points.get(point)?.focus();
  }

  get #busy() {
    return this.#behind > 0 || this.#sending;
  }

  get #legal() {
    return this.#busy ? [] : (this.#frame.legal ?? []);
  }

  get #options() {
    return this.#legal.filter(([from]) => from === this.#selected);
  }

  /** @param {Hop} hop */
  async #send(hop) {
    this.#sending = true;
    this.#inOwnJump = hop[2] !== undefined;
    this.#mark();
    if (!(await this.#move?.(hop))) {
      this.#earlyTaps = [];
      this.#selected = this.#frame.chain ?? null;
    }
    this.#sending = false;
    this.#settle();
  }

  /** @param {Frame} frame */
  async #play(frame) {
    if (frame.board !== this.#frame.board) {
      this.#selected = null;
      this.#advice = { path: [], threatened: [] };
      fill(this.#under);
      fill(this.#over);
    }
    const hurried = this.#behind > MOST_BEHIND || document.hidden;
    for (const hop of hurried ? [] : hopsBetween(this.#frame.board, frame.board, frame.last)) {
      await this.#beads.hop(hop);
    }
    if (frame.bottom !== this.bottom || !this.#frame.board)
      fill(this.#letters, ...lettering(frame.bottom));
    this.#frame = frame;
    this.#selected = frame.chain ?? this.#selected;
    this.#behind--;
    this.#beads.arrange(frame.board);
    this.#settle();
  }

  /** Also puts back a bead that was dragged nowhere, or whose move was refused. */
  #settle() {
    if (!this.#behind) this.#beads.arrange(this.#frame.board);
    this.#mark();
    while (!this.#busy && this.#earlyTaps.length) {
      const [point] = this.#earlyTaps.splice(0, 1);
      if (this.#options.length) this.choose(point);
    }
    if (!this.#busy) this.#inOwnJump = false;
  }

  #mark() {
    const { last } = this.#frame;
    const { path, threatened, played } = this.#advice;
    const at = this.#place;
    const options = this.#options;
    const movers = new Set(options.length ? [] : this.#legal.map(([from]) => from));
    this.element.setAttribute("aria-busy", String(this.#busy));
    fill(
      this.#under,
      last && arrow("last", last.path.map(at)),
      ...(last?.captured ?? []).map((point) => cross("gone", at(point), 13)),
      ...[...movers].map((point) => ring("movable", at(point), 39)),
      options.length > 0 && ring("selected", at(options[0][0]), 42),
    );
    fill(
      this.#over,
      ...threatened.map((point) => ring("threatened", at(point), 41)),
      ...options.flatMap(([, to, over]) =>
        over === undefined
          ? [ring("step", at(to), 16)]
          : [
              ring("capture", at(to), 26),
              ring("shaded", at(over), 33),
              cross("victim", at(over), 15),
            ],
      ),
      path.length > 1 && arrow("hint", path.map(at)),
      played && arrow(path.length ? "mistaken" : "played", played.map(at)),
    );
    for (const [point, element] of this.#points) this.#label(point, element, options);
  }

  /** @type {(point: number, element: SVGElement, options: Hop[]) => void} */
  #label(point, element, options) {
    const { x, y } = this.#place(point);
    const hop = options.find(([, to]) => to === point);
    const use = hop
      ? hop[2] === undefined
        ? "step"
        : "capture"
      : this.canLift(point)
        ? "lift"
        : "";
    const words = [
      pointName(point),
      t(sideAt(this.#frame.board, point) ?? "empty"),
      use && t(`point_${use}`),
    ];
    element.setAttribute("cx", String(x));
    element.setAttribute("cy", String(y));
    element.setAttribute("aria-label", words.filter(Boolean).join(", "));
    if (this.#move) element.setAttribute("aria-pressed", String(options[0]?.[0] === point));
    element.dataset.use = use;
  }
}
