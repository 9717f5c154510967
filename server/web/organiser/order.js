// Keeping order: kicking a player out, and banning them with the others of their phone.
/** @import { Person } from "../types" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Context } from "./players.js" */
import { readPages } from "../net/paced.js";
import { nameLabel } from "../screens/row.js";
import { t } from "../text/language.js";
import { bareName } from "../text/names.js";
import { form } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { closeSheet, confirmFirst, openSheet } from "../ui/sheet.js";
import { idOf, named } from "./page.js";

/** @type {(context: Context, what: "kick" | "ban" | "unban", person?: Person) => Promise<void>} */
async function act({ session, person: chosen, note }, what, person = chosen) {
  await session.request(`admin_${what}`, { player: person.id });
  note({ ...person, connected: false, banned: what === "ban" || undefined });
  if (person === chosen) toast(t(`${what}_done`, named(person)));
}

/** @type {(context: Context) => Action} */
export const unbanning = (context) => ({ label: t("unban"), run: () => act(context, "unban") });

/** @type {(context: Context) => Action} */
export function kicking(context) {
  /** @type {Action} */
  const yes = { label: t("kick"), look: "danger", run: () => act(context, "kick") };
  const who = named(context.person);
  const words = { question: t("kick_sure", who), outcome: t("kick_outcome", who) };
  return { ...yes, run: () => confirmFirst({ ...words, yes }) };
}

/** @param {Context} context */
async function askToBan(context) {
  const { session, signal, person } = context;
  const pages = await readPages(session, signal, "admin_players", { phone_of: person.id });
  const others = pages
    .flatMap((page) => page.players)
    .filter(({ banned, organiser }) => !banned && !organiser);
  const ban = async (/** @type {FormData} */ data) => {
    const ticked = others.filter(({ id }) => data.getAll("too").includes(id));
    for (const each of [person, ...ticked]) await act(context, "ban", each);
    closeSheet();
  };
  const line = (/** @type {Person} */ other) =>
    h(
      "label",
      { class: "field tick" },
      h("div", {}, nameLabel(bareName(other), idOf(other), other)),
      h("input", { type: "checkbox", name: "too", value: other.id }),
    );
  openSheet(
    t("ban_sure", named(person)),
    form(
      ban,
      h("p", { class: "told" }, ...phrase(t("ban_outcome", named(person)))),
      others.length > 0 && h("div", {}, h("b", {}, t("same_phone")), ...others.map(line)),
      h("button", { class: "danger" }, t("ban")),
    ),
  );
}

/** @type {(context: Context) => Action} */
export const banning = (context) => ({
  label: t("ban"),
  look: "danger",
  run: () => askToBan(context),
});
