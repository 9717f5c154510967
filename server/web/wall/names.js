// Fits names into the wall's rows, where nobody can tap to see the rest of one.
import { h } from "../ui/dom.js";

/** In a short list, a name starts larger than 1. */
const SIZES = [1.15, 1, 0.93, 0.86, 0.8, 0.74, 0.67, 0.6];

/** @param {HTMLElement} name Indic letters reach a little beyond their line, but not by half of one. */
const isCut = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
  scrollWidth > clientWidth || scrollHeight > 1.2 * clientHeight;

/** @param {HTMLElement} part A long name is made smaller, and one that is cut even so gets its id. */
export function fitNames(part) {
  let cut = [.../** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll(".name"))];
  for (const size of SIZES) {
    cut = cut.filter(isCut);
    for (const name of cut) name.style.fontSize = `${size}em`;
  }
  for (const name of cut.filter(isCut)) {
    name.classList.add("cut");
    const id = name.parentElement?.dataset.entrant;
    if (id && !name.nextElementSibling) name.after(h("span", { class: "id" }, `#${id}`));
  }
}
