// Cards, recovery codes and the organiser's key: typing one in, and showing a code to another phone.
import { SECRET_LENGTHS } from "../../../protocol/js/facts.js";
import { Refusal } from "../net/link.js";
import { t } from "../text/language.js";
import { BadField, textInput, typed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { plainCode } from "./fields.js";
import { fetchInvitation } from "./invite.js";

export const LENGTHS = SECRET_LENGTHS;
/** The refusals of a `hello` that are about its card, code or key. */
export const AT_THE_DOOR = ["bad_token", "locked", "not_allowed", "server_full"];
const ALPHABET = /^[2-9A-HJ-NP-Z]*$/;

/** @type {(name: "code" | "key", label: string, value?: string) => HTMLElement} */
export const secretField = (name, label, value) =>
  h(
    "label",
    { class: "entry" },
    label,
    textInput({
      name,
      value,
      class: "secret",
      autocapitalize: "characters",
      autocorrect: "off",
      spellcheck: "false",
    }),
  );

/** @param {string} secret A card or a key, in fours. */
export const grouped = (secret) =>
  h("span", { class: "secret" }, secret.replace(/(.{4})(?=.)/g, "$1-"));

/** @type {(data: FormData, name: "code" | "key") => string} A slip here costs no try. */
export function typedSecret(data, name) {
  const secret = plainCode(typed(data, name));
  if (name === "key" && secret.length !== LENGTHS.key)
    throw new BadField(name, t("secret_length", { n: LENGTHS.key }));
  if (name === "code" && secret.length !== LENGTHS.code && secret.length !== LENGTHS.card)
    throw new BadField(name, t("code_length", LENGTHS));
  if (!ALPHABET.test(secret)) throw new BadField(name, t("secret_letters", { never: "0 O 1 I" }));
  return secret;
}

/** @param {string} code It can be typed even if its picture cannot be fetched. */
export async function codeLines(code) {
  const picture = await fetchInvitation({ c: code }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return [];
  });
  return [
    h("p", { class: "pin secret" }, `${code.slice(0, 5)}-${code.slice(5)}`),
    ...picture,
    h("p", { class: "note" }, t("code_how")),
  ];
}
