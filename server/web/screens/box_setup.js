// The first phone at a new box: the secret from its card makes an organiser, who is shown the key.
/** @import { Session } from "../net/session.js" */
import { recall } from "../net/memory.js";
import { t } from "../text/language.js";
import { BadField, button, form, textInput, typed } from "../ui/controls.js";
import { h, isolated, phrase } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { settleAll } from "../ui/steady.js";
import { door } from "./door.js";
import { blaming, nameField, typedName } from "./fields.js";
import { AT_THE_DOOR, grouped } from "./secrets.js";

const SETTINGS_FILE = "battisi.txt";

/** The server tells it only once, and the screen may be drawn again before it is written down. */
let unnotedKey = "";

/** @param {Session} session */
function keyScreen(session) {
  // A new card's first job is to get its club back, if that is on a stick.
  const goOn = async () => {
    const { sticks } = await session.request("admin_box").catch(() => ({ sticks: [] }));
    unnotedKey = "";
    location.replace(routes.organiser(sticks.some(({ club }) => club) ? "box" : "sheet"));
  };
  return door(
    h("p", { role: "status" }, t("box_is_set_up")),
    h("p", { class: "pin" }, h("small", {}, t("key")), grouped(unnotedKey)),
    h("p", { class: "note" }, t("key_shown_once")),
    button({ label: t("key_noted"), look: "primary", run: goOn }),
  );
}

/** @param {Session} session */
export function setUpScreen(session) {
  if (unnotedKey && session.phase !== "asking") return keyScreen(session);
  const enter = async (/** @type {FormData} */ data) => {
    const [name, secret] = [typedName(data), typed(data, "secret")];
    if (!secret) throw new BadField("secret", t("secret_missing"));
    const entering = blaming("secret", AT_THE_DOOR, session.enterWith({ name, secret }));
    unnotedKey = (await blaming("name", ["bad_request"], entering)).key ?? "";
    const next = keyScreen(session);
    screen.replaceWith(next);
    settleAll(next);
  };
  const plain = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  const screen = door(
    h("p", { class: "note told" }, ...phrase(t("set_up_note", { file: isolated(SETTINGS_FILE) }))),
    form(
      enter,
      nameField(t("organiser_name"), { value: recall("name") }),
      h("label", { class: "entry" }, t("box_secret"), textInput({ name: "secret", ...plain })),
      h("button", { class: "primary" }, t("set_up_box")),
    ),
    h("a", { class: "button", href: routes.lobby }, t("back")),
  );
  return screen;
}
