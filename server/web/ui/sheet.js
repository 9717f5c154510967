// Modal dialogs: a sheet from the bottom on a phone, a card on a wide screen.
/** @import { Action } from "./controls.js" */
import { t } from "../text/language.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

export function closeSheet() {
  document.querySelector("dialog")?.close();
  document.querySelector("dialog")?.remove();
}

/** @type {(title: string, ...content: import("./dom.js").Child[]) => void} */
export function openSheet(title, ...content) {
  closeSheet();
  const onclick = (/** @type {Event} */ { target }) =>
    target instanceof HTMLDialogElement && closeSheet();
  /** @type {HTMLDialogElement} */
  const sheet = h(
    "dialog",
    { "aria-label": title, onclick, onclose: () => sheet.remove() },
    h(
      "div",
      { class: "sheet" },
      h(
        "header",
        {},
        h("h2", {}, title),
        button({ label: t("close"), icon: "close", look: "round", run: closeSheet }),
      ),
      ...content,
    ),
    h("div", { class: "toasts", role: "alert" }),
  );
  document.body.append(sheet);
  sheet.showModal();
}

/** @type {(title: string, actions: Action[], ...below: Node[]) => void} */
export function openMenu(title, actions, ...below) {
  const closing = (/** @type {Action} */ action) =>
    button({ ...action, run: () => (closeSheet(), action.run()) });
  openSheet(title, h("div", { class: "menu" }, ...actions.map(closing)), ...below);
}
