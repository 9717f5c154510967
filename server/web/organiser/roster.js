// The players as an organiser sees them, to act on or to choose from.
/** @import { Session } from "../net/session.js" */
/** @import { Listed } from "../screens/person_row.js" */
/** @import { Action } from "../ui/controls.js" */
import { lostTrackOf, nameSearch, PersonRow } from "../screens/person_row.js";
import { t } from "../text/language.js";
import { chips } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";
import { SteadyList } from "../ui/steady_list.js";
import { idOf, keepFresh } from "./page.js";

const FILTERS = {
  here: { online: true },
  all: { by_name: true },
  kept: { kept: true, by_name: true },
  twins: { twins: true },
};

/** @typedef {keyof typeof FILTERS} Filter */

/** @type {(session: Session, actionFor: (person: Listed) => Action, filter?: Filter, name?: string) => {list: SteadyList<Listed>, element: HTMLElement}} */
export function roster(session, actionFor, filter = "here", name = "") {
  /** @type {SteadyList<Listed>} */
  const list = new SteadyList({
    async read(cursor) {
      const fields = { ...FILTERS[filter], name: name || undefined, cursor };
      const { players, next } = await session.request("admin_players", fields);
      return { items: players, next };
    },
    keyOf: ({ id }) => id,
    makeRow: () => new PersonRow((person) => [actionFor(person)], idOf),
    whenEmpty: () => t(name ? "nobody_named" : "nobody_listed"),
    missing: (person, forSure) =>
      forSure && filter === "all" && !name
        ? { ...person, gone: true }
        : { ...lostTrackOf(person, forSure && filter === "here" && !name), twin_of: undefined },
  });
  const names = /** @type {Filter[]} */ (Object.keys(FILTERS));
  const filters = chips(
    "filter",
    t("show"),
    names.map((each) => [each, t(`filter_${each}`)]),
    filter,
  );
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    filter = /** @type {Filter} */ (target.value);
    list.restart();
  };
  const search = (/** @type {string} */ typed) => {
    name = typed;
    // Whoever is looked for by name may well be away.
    if (name) filter = "all";
    for (const input of filters.querySelectorAll("input")) input.checked = input.value === filter;
    return list.restart();
  };
  list.restart();
  const element = h(
    "div",
    { class: "roster" },
    nameSearch(search),
    h("div", { onchange }, filters),
    list.element,
  );
  return { list, element };
}

/**
 * @param {Session} session
 * @param {object} choice
 * @param {string} choice.question
 * @param {(person: Listed) => boolean} choice.allows
 * @param {(person: Listed) => unknown} choice.choose
 * @param {Filter} [choice.filter]
 * @param {string} [choice.name]
 * @param {HTMLElement} [choice.instead]
 */
export function choosePlayer(session, { question, allows, choose, filter, name, instead }) {
  /** @type {(person: Listed) => Action} */
  const actionFor = (person) => ({
    label: t("choose"),
    disabled: !allows(person),
    run: () => choose(person),
  });
  const { list, element } = roster(session, actionFor, filter, name);
  keepFresh(session, openSheet(question, h("div", { class: "picker" }, instead, element)), list);
}
