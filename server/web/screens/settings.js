// The player's name and language.
import { recall, remember } from "../net/memory.js";
import { chooseLanguage, language, LANGUAGES, t } from "../text/language.js";
import { chips, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeSheet, openSheet } from "../ui/sheet.js";

export function languageSwitch() {
  /** @type {[string, Node][]} */
  const options = Object.entries(LANGUAGES).map(([lang, name]) => [
    lang,
    h("span", { lang }, name),
  ]);
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    chooseLanguage(target.value);
  return h("div", { onchange }, chips("language", t("language"), options, language()));
}

export const nameField = () =>
  h(
    "label",
    { class: "entry" },
    t("your_name"),
    h("input", {
      name: "name",
      value: recall("name"),
      required: true,
      maxlength: 64,
      autocomplete: "nickname",
      dir: "auto",
    }),
  );

/** @param {import("../net/session.js").Session} session */
export function showSettings(session) {
  const rename = (/** @type {FormData} */ data) => {
    remember("name", String(data.get("name")));
    closeSheet();
    session.start();
  };
  openSheet(
    t("settings"),
    languageSwitch(),
    form(rename, nameField(), h("button", { class: "primary" }, t("save"))),
  );
}
