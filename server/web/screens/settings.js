// The player's name and language, and the phone's sound.
import { remember } from "../net/memory.js";
import { t } from "../text/language.js";
import { chime, chimeIsOn } from "../ui/chime.js";
import { form, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { blaming, languageSwitch, ownNameField, typedName } from "./fields.js";
import { awayButtons } from "./people.js";

export function soundSwitch() {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    remember("silent", !target.checked);
    chime();
  };
  return h("div", { onchange }, toggle("sound", t("sound"), chimeIsOn()));
}

/** @param {import("../net/session.js").Session} session */
export function showSettings(session) {
  const rename = async (/** @type {FormData} */ data) => {
    const name = typedName(data);
    if (name !== session.welcome?.player.name)
      await blaming("name", ["bad_request"], session.rename(name));
    closeSheet();
  };
  openSheet(
    t("settings"),
    languageSwitch(() => showSettings(session)),
    soundSwitch(),
    session.welcome?.name_locked
      ? h("p", { class: "note" }, t("name_locked"))
      : form(
          rename,
          ownNameField(),
          h("small", {}, t("rename_note")),
          h("button", { class: "primary" }, t("save")),
        ),
    ...awayButtons(session),
    session.has("organiser") &&
      !session.isOrganiser &&
      h("a", { class: "button", href: routes.organiser() }, t("have_key")),
  );
}
