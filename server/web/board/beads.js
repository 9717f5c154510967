// The beads on the board, and their movement.
/** @import { Hop, Side } from "../types" */
/** @import { Place } from "./geometry.js" */
import { svg } from "../ui/dom.js";
import { translation } from "./drawing.js";
import { POINTS, sideAt } from "./geometry.js";

const STEP_MS = 200;
const JUMP_MS = 340;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

// A timer, since animations do not finish while the tab is hidden.
const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));

export class Beads {
  element = svg("g", { "aria-hidden": "true" });
  /** @type {Map<number, SVGElement>} */
  #at = new Map();
  #place;

  /** @param {(point: number) => Place} place */
  constructor(place) {
    this.#place = place;
  }

  /** @param {string} board Shown at once. */
  arrange(board) {
    for (const point of POINTS) {
      const side = sideAt(board, point);
      if (this.#at.get(point)?.dataset.side !== side) this.#replace(point, side);
      this.#at.get(point)?.style.setProperty("transform", translation(this.#place(point)));
    }
  }

  /** @type {(point: number, place: Place) => void} */
  carry(point, place) {
    const bead = this.#at.get(point);
    if (!bead) return;
    if (bead !== this.element.lastChild) this.element.append(bead);
    bead.style.transform = translation(place);
  }

  /** @param {Hop} hop */
  async hop([from, to, over]) {
    const bead = this.#at.get(from);
    if (!bead) return;
    const [a, b] = [this.#place(from), this.#place(to)];
    const dropped = bead.style.transform === translation(b);
    const taken = over === undefined ? undefined : this.#at.get(over);
    const duration = taken ? JUMP_MS : STEP_MS;
    this.carry(from, b);
    this.#at.delete(from);
    this.#at.set(to, bead);
    if (!dropped && !stillness.matches) {
      const top = `${translation({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 })} scale(${taken ? 1.35 : 1.1})`;
      const transform = [`${translation(a)} scale(1)`, top, `${translation(b)} scale(1)`];
      bead.animate({ transform }, { duration, easing: "ease-in-out" });
      taken?.animate({ opacity: [1, 1, 0] }, { duration, fill: "forwards" });
    }
    if (!dropped) await pause(duration);
    if (over !== undefined) this.#replace(over, null);
  }

  /** @type {(point: number, side: Side | null) => void} */
  #replace(point, side) {
    this.#at.get(point)?.remove();
    this.#at.delete(point);
    if (!side) return;
    const bead = svg(
      "g",
      { class: "bead", "data-side": side },
      svg("use", { href: `#bead-${side}` }),
    );
    this.#at.set(point, this.element.appendChild(bead));
  }
}
