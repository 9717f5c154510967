// Adding one player, who may be there already.
/** @import { Named } from "../types" */
/** @import { Session } from "../net/session.js" */
import { causeOf } from "../net/link.js";
import { blaming, nameField, typedName } from "../screens/fields.js";
import { t } from "../text/language.js";
import { bareName } from "../text/names.js";
import { form } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { menu, openSheet } from "../ui/sheet.js";
import { showClassList } from "./class_list.js";
import { choosePlayer } from "./roster.js";

/**
 * @typedef {object} Adding
 * @property {string} note
 * @property {string} yes
 * @property {(player: Named, isNew: boolean) => unknown} then
 * @property {string} [event] Where a pasted list goes.
 */

/** @type {(session: Session, name: string, then: Adding["then"]) => void} */
function askAboutNamesake(session, name, then) {
  const find = () =>
    choosePlayer(session, {
      question: t("which_one"),
      allows: () => true,
      choose: (person) => then(person, false),
      filter: "all",
      name,
    });
  const add = async () => then((await session.request("admin_add", { name })).player, true);
  openSheet(
    t("cause_name_taken"),
    h("p", { class: "told" }, ...phrase(t("same_person", { name: bareName({ name }) }))),
    menu([
      { label: t("yes_same"), look: "primary", run: find },
      { label: t("another_person"), run: add },
    ]),
  );
}

/** @type {(session: Session, adding: Adding) => HTMLFormElement} */
export function addingForm(session, { note, yes, then, event }) {
  const add = async (/** @type {FormData} */ data) => {
    const name = typedName(data);
    const asked = session
      .request("admin_add", { name, unless_taken: true })
      .catch((error) => (causeOf(error) === "name_taken" ? null : Promise.reject(error)));
    const done = await blaming("name", ["bad_request"], asked);
    await (done ? then(done.player, true) : askAboutNamesake(session, name, then));
  };
  // A field of one line would run a list together into one name.
  const onpaste = (/** @type {ClipboardEvent} */ paste) => {
    const pasted = paste.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(pasted.trim())) return;
    paste.preventDefault();
    showClassList(session, { event, pasted });
  };
  return form(
    add,
    nameField(t("their_name"), { onpaste }),
    h("small", {}, note),
    h("button", { class: "primary" }, yes),
  );
}
