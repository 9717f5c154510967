// A player as a row of a list, and the search by name above such a list.
/** @import { Person } from "../types" */
/** @import { Action } from "../ui/controls.js" */
import { MAX_NAME_CODE_POINTS } from "../../../protocol/js/facts.js";
import { t } from "../text/language.js";
import { bareName, idMark } from "../text/names.js";
import { joined, ratingOf } from "../text/phrases.js";
import { form, textInput, typed } from "../ui/controls.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Slots } from "../ui/slots.js";
import { nameLabel, redrawing } from "./row.js";

/** @typedef {Person & {unsure?: boolean, gone?: true}} Listed `unsure` if the page has lost track of them. */

/** @param {Listed} person */
export function standingOf(person) {
  const { banned, unsure, connected, playing, bot, organiser, added, twin_of } = person;
  if (person.gone) return t("is_gone");
  const where = connected
    ? playing
      ? "is_playing"
      : "is_here"
    : playing
      ? "is_away_playing"
      : "away_tag";
  return joined(
    twin_of && t("is_twin", { id: `#${twin_of}` }),
    banned ? t("is_banned") : !unsure && t(where),
    bot && t("program"),
    organiser && t("organiser"),
    added && t("was_added"),
  );
}

/** It keeps its height, and the focus, as its player comes and goes. */
export class PersonRow {
  #looks = "";
  #name = h("b");
  #detail = h("small");
  #buttons = new Slots("answers");
  #actionsFor;
  #markOf;
  element = h(
    "div",
    { class: "row person", role: "group" },
    h("div", {}, this.#name, this.#detail),
    this.#buttons.element,
  );

  /**
   * @param {(person: Listed) => Action[]} actionsFor
   * @param {(person: Listed) => string} [markOf]
   */
  constructor(actionsFor, markOf = idMark) {
    this.#actionsFor = actionsFor;
    this.#markOf = markOf;
  }

  /** @param {Listed} person */
  show(person) {
    redrawing.set(this.element, () => this.show(person));
    const mark = this.#markOf(person);
    const looks = [person.name, mark, person.bot, person.organiser, ratingOf(person)].join();
    if (looks !== this.#looks) {
      fill(this.#name, nameLabel(bareName(person), mark, person));
      this.element.setAttribute("aria-label", `${bareName(person)} ${mark}`.trim());
    }
    this.#looks = looks;
    this.element.classList.toggle("faded", !person.connected || !!person.unsure || !!person.gone);
    this.element.classList.toggle("playing", person.playing && !person.unsure);
    setText(this.#detail, joined(standingOf(person), person.address));
    const actions = this.#actionsFor(person).map((each) => ({ about: person.name, ...each }));
    this.#buttons.show(actions.map((each) => (person.gone ? { ...each, disabled: true } : each)));
  }
}

/** @type {(person: Listed, hasLeft: boolean) => Listed} One whom a list no longer mentions. */
export const lostTrackOf = (person, hasLeft) =>
  hasLeft
    ? { ...person, connected: false, playing: false, unsure: false }
    : { ...person, unsure: true };

/** @param {(name: string) => unknown} search Also when the field is emptied. */
export function nameSearch(search) {
  const naming = { placeholder: t("search_name"), "aria-label": t("search_name") };
  const oninput = () => input.value === "" && search("");
  /** @type {HTMLInputElement} */
  const input = textInput({
    name: "search",
    maxlength: MAX_NAME_CODE_POINTS,
    dir: "auto",
    oninput,
    ...naming,
  });
  return form(
    (data) => search(typed(data, "search")),
    h("div", { class: "inline" }, input, h("button", {}, icon("search"), t("search"))),
  );
}
