// Buttons and form fields.
/** @import { Child, Props } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { t } from "../text/language.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { attempt } from "./notices.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run If it fails, the player is told why.
 * @property {IconName} [icon]
 * @property {"primary" | "danger" | "round"} [look] A round button shows only its icon.
 * @property {boolean} [disabled]
 */

/** @param {Action} action */
export function button({ label, run, icon: picture, look, disabled }) {
  let running = false;
  // A double tap must not open two tables or take back two turns.
  const onclick = async () => {
    if (running) return;
    running = true;
    await attempt(run);
    running = false;
  };
  const round = look === "round";
  const naming = round ? { "aria-label": label, title: label } : {};
  return h(
    "button",
    { type: "button", class: look, disabled, onclick, ...naming },
    picture && icon(picture),
    !round && label,
  );
}

/** @param {string} href */
export const backLink = (href) =>
  h("a", { class: "button round", href, "aria-label": t("back") }, icon("back"));

/** @type {(label: string, control: Child) => HTMLElement} */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(name: string, label: string, checked: boolean) => HTMLElement} */
export const toggle = (name, label, checked) =>
  field(label, h("input", { type: "checkbox", name, checked }));

/** @type {(props: Props, options: string[][], chosen: string) => HTMLSelectElement} */
export const select = (props, options, chosen) =>
  h(
    "select",
    props,
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @type {(name: string, legend: string, options: [string, ...Child[]][], chosen: string) => HTMLElement} */
export const chips = (name, legend, options, chosen) =>
  h(
    "fieldset",
    { class: "chips" },
    h("legend", {}, legend),
    ...options.map(([value, ...label]) =>
      h(
        "label",
        {},
        h("input", { type: "radio", name, value, checked: value === chosen }),
        ...label,
      ),
    ),
  );

/** @type {(submit: (data: FormData) => unknown, ...children: Child[]) => HTMLFormElement} */
export function form(submit, ...children) {
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(() => submit(new FormData(element)));
    element.ariaBusy = null;
  };
  const element = h("form", { onsubmit }, ...children);
  return element;
}
