// The fields that several screens ask for: language, name, PIN and a table's code.
/** @import { Language } from "../text/language.js" */
import { MAX_NAME_CODE_POINTS } from "../../../protocol/js/facts.js";
import { Refusal } from "../net/link.js";
import { recall } from "../net/memory.js";
import { chooseLanguage, language, LANGUAGES, t, withLatinDigits } from "../text/language.js";
import { failureText } from "../text/phrases.js";
import { BadField, chips, form, textInput, typed } from "../ui/controls.js";
import { h, keepTyped } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { go } from "../ui/routes.js";

/** In UTF-16 units: room for the longest name in any script. */
const LONGEST_NAME = 2 * MAX_NAME_CODE_POINTS;

/** @param {() => void} [reopen] Brings back the sheet that holds it, in the new language. */
export function languageSwitch(reopen) {
  /** @type {[string, Node][]} */
  const options = Object.entries(LANGUAGES).map(([lang, name]) => [
    lang,
    h("span", { lang }, name),
  ]);
  const onchange = async (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const restoreTyped = keepTyped();
    if (await attempt(() => chooseLanguage(/** @type {Language} */ (target.value)))) reopen?.();
    restoreTyped();
    const chosen = document.querySelector(`[name=language][value=${language()}]`);
    if (!(chosen instanceof HTMLInputElement)) return;
    chosen.checked = true;
    chosen.focus();
  };
  return h("div", { onchange }, chips("language", t("language"), options, language()));
}

/**
 * Shows the refusals with these codes beside a field, where they stay.
 * @type {<T>(field: string, codes: string[], request: Promise<T>) => Promise<T>}
 */
export const blaming = (field, codes, request) =>
  request.catch((error) => {
    const isToBlame = error instanceof Refusal && codes.includes(error.failure.code);
    throw isToBlame ? new BadField(field, () => failureText(error.failure)) : error;
  });

/** @type {(label: string, props?: import("../ui/dom.js").Props) => HTMLElement} */
export const nameField = (label, props) =>
  h(
    "label",
    { class: "entry" },
    label,
    textInput({ name: "name", maxlength: LONGEST_NAME, dir: "auto", ...props }),
  );

export const ownNameField = () =>
  nameField(t("your_name"), { value: recall("name"), autocomplete: "nickname" });

/** @param {FormData} data */
export function typedName(data) {
  if (!typed(data, "name")) throw new BadField("name", t("cause_name_missing"));
  return typed(data, "name");
}

/** @param {string} label */
export const pinField = (label) =>
  h("label", { class: "entry" }, label, textInput({ name: "pin", inputmode: "numeric" }));

/** @param {FormData} data */
export function typedPin(data) {
  const pin = withLatinDigits(typed(data, "pin"));
  if (!/^\d{4}$/.test(pin)) throw new BadField("pin", t("bad_pin"));
  return pin;
}

/** @param {string} text A code or a key, however it was grouped. */
export const plainCode = (text) =>
  withLatinDigits(text)
    .replace(/[\s\p{Pd}]/gu, "")
    .toUpperCase();

/** @param {(id: string) => string} route Opens a game by its code, which also finds hidden ones. */
export function codeForm(route) {
  const open = (/** @type {FormData} */ data) => {
    const code = plainCode(typed(data, "code"));
    if (!/^[A-Z0-9]{6}$/.test(code)) throw new BadField("code", t("cause_not_an_id"));
    go(route(code));
  };
  const naming = { placeholder: t("code"), "aria-label": t("code") };
  const input = textInput({ name: "code", autocapitalize: "characters", ...naming });
  return form(open, h("div", { class: "inline" }, input, h("button", {}, t("open"))));
}
