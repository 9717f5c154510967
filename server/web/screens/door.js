// What shows while the page has no place on the server: the name and PIN form, or another tab's notice.
/** @import { Session } from "../net/session.js" */
import { remember } from "../net/memory.js";
import { t } from "../text/language.js";
import { failureText } from "../text/phrases.js";
import { button, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { languageSwitch, nameField } from "./settings.js";

/** @param {import("../ui/dom.js").Child[]} content */
const door = (...content) =>
  h(
    "section",
    { class: "door" },
    h("img", { src: "icon.svg", alt: "", width: 104, height: 104 }),
    h("h1", {}, t("title")),
    ...content,
  );

/** @param {Session} session */
export function askingScreen(session) {
  const { failure } = session;
  const badName = failure?.code === "bad_request";
  const enter = (/** @type {FormData} */ data) => {
    remember("name", String(data.get("name")));
    // Hindi and Bengali keyboards have digits of their own.
    const pin = data
      .get("pin")
      ?.toString()
      .replace(/[०-९০-৯]/g, (digit) => String((digit.charCodeAt(0) & 15) - 6));
    if (pin) remember("pin", pin);
    session.start();
  };
  const pinField = () =>
    h(
      "label",
      { class: "entry" },
      t("pin"),
      h("input", {
        name: "pin",
        required: true,
        inputmode: "numeric",
        pattern: "[0-9०-९০-৯]{4}",
        maxlength: 4,
        autocomplete: "off",
      }),
    );
  return door(
    h("p", { class: "note" }, t("tagline")),
    form(
      enter,
      nameField(),
      failure && !badName && pinField(),
      failure &&
        h("p", { class: "problem", role: "alert" }, badName ? t("bad_name") : failureText(failure)),
      h("button", { class: "primary" }, t("enter")),
    ),
    languageSwitch(),
  );
}

/** @param {Session} session */
export const elsewhereScreen = (session) =>
  door(
    h("p", {}, t("elsewhere")),
    button({ label: t("play_here"), look: "primary", run: () => session.start() }),
  );

export const connectingScreen = () => door(h("p", { class: "note" }, t("connecting")));
