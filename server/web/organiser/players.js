// The organiser's list of players, and all that can be done to one of them.
/** @import { Named } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Listed } from "../screens/person_row.js" */
/** @import { Action } from "../ui/controls.js" */
import { blaming, nameField, typedName } from "../screens/fields.js";
import { standingOf } from "../screens/person_row.js";
import { codeCard } from "../screens/secrets.js";
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { button, form } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { closeSheet, confirmFirst, menu, openSheet } from "../ui/sheet.js";
import { fullName, keepFresh, page } from "./page.js";
import { startPairing } from "./pairing.js";
import { choosePlayer, roster } from "./roster.js";

/**
 * @typedef {object} Context
 * @property {Session} session
 * @property {Listed} person
 * @property {(change: Partial<Listed>) => void} changed Shows it in their row at once.
 */

/** @param {Named} player */
const named = (player) => ({ name: fullName(player) });

/** @type {(context: Context, what: "kick" | "ban" | "unban") => Action} */
function disciplining({ session, person, changed }, what) {
  const act = async () => {
    await session.request(`admin_${what}`, { player: person.id });
    changed({ connected: false, banned: what === "ban" || undefined });
    toast(t(`${what}_done`, named(person)));
  };
  if (what === "unban") return { label: t(what), run: act };
  /** @type {Action} */
  const yes = { label: t(what), look: "danger", run: act };
  const words = {
    question: t(`${what}_sure`, named(person)),
    outcome: t(`${what}_outcome`, named(person)),
  };
  return { ...yes, run: () => confirmFirst({ ...words, yes }) };
}

/** @param {Context} context */
function rename({ session, person, changed }) {
  const save = async (/** @type {FormData} */ data) => {
    const asked = session.request("admin_rename", { player: person.id, name: typedName(data) });
    const { player } = await blaming("name", ["bad_request"], asked);
    changed({ name: player.name });
    closeSheet();
    toast(t("rename_done", named(player)));
  };
  openSheet(
    t("rename_named", named(person)),
    form(
      save,
      nameField(t("new_name"), { value: person.name }),
      h("small", {}, t("rename_outcome")),
      h("button", { class: "primary" }, t("rename")),
    ),
  );
}

/** @param {Context} context */
function makeCode({ session, person }) {
  const run = async () => {
    const { code, player } = await session.request("admin_code", { player: person.id });
    const card = await codeCard(code);
    if (!session.isOrganiser) return;
    const warning = h("p", { class: "note" }, ...phrase(t("code_only_for", named(player))));
    openSheet(t("code_for", named(player)), ...card, warning);
  };
  confirmFirst({
    question: t("code_sure", named(person)),
    outcome: t("code_outcome", named(person)),
    yes: { label: t("make_code"), look: "primary", run },
  });
}

/** @param {Context} context */
function merge({ session, person, changed }) {
  const choose = (/** @type {Listed} */ into) => {
    const names = { ...named(person), other: fullName(into) };
    const run = async () => {
      await session.request("admin_merge", { player: person.id, into: into.id });
      changed({ connected: false, playing: false, unsure: true });
      toast(t("merge_done", names));
    };
    confirmFirst({
      question: t("merge_sure"),
      outcome: t("merge_outcome", names),
      yes: { label: t("merge_yes"), look: "danger", run },
    });
  };
  const allows = (/** @type {Listed} */ { id, organiser }) => id !== person.id && !organiser;
  choosePlayer(session, {
    question: t("merge_into", named(person)),
    allows,
    choose,
    filter: "all",
  });
}

/** @param {Context} context */
function showPlayer(context) {
  const { session, person } = context;
  const pair = { label: t("pair_them"), run: () => startPairing(session, person) };
  const renaming = { label: t("rename"), run: () => rename(context) };
  const usual = [
    pair,
    renaming,
    { label: t("give_code"), run: () => makeCode(context) },
    { label: t("merge"), run: () => merge(context) },
    disciplining(context, "kick"),
    disciplining(context, "ban"),
  ];
  openSheet(
    fullName(person),
    h(
      "p",
      { class: "told" },
      h("bdi", {}, person.name),
      h("small", {}, joined(standingOf(person), person.address)),
    ),
    menu(
      person.organiser
        ? [pair]
        : person.banned
          ? [disciplining(context, "unban"), renaming]
          : usual,
    ),
    person.organiser && h("p", { class: "note" }, t("cause_is_organiser")),
  );
}

/** @type {(session: Session, added: (person: Listed) => void) => void} */
function showAdding(session, added) {
  const add = async (/** @type {FormData} */ data) => {
    const asked = session.request("admin_add", { name: typedName(data) });
    const { player } = await blaming("name", ["bad_request"], asked);
    added({ ...player, connected: false, playing: false, bot: false, rating: null, added: true });
    toast(t("add_done", named(player)));
  };
  openSheet(
    t("add"),
    form(
      add,
      nameField(t("their_name")),
      h("small", {}, t("add_note")),
      h("button", { class: "primary" }, t("add_yes")),
    ),
  );
}

/** @type {import("../screens/router.js").Screen} */
export function playersPage(session, signal) {
  /** @type {(person: Listed) => void} */
  const open = (person) =>
    showPlayer({ session, person, changed: (change) => list.note({ ...person, ...change }) });
  const { list, element } = roster(session, (person) => ({
    label: t("manage"),
    run: () => open(person),
  }));
  keepFresh(session, signal, list);
  const add = () => showAdding(session, (person) => (list.note(person), open(person)));
  return page(
    { title: t("players"), refresh: () => list.restart() },
    button({ label: t("add"), run: add }),
    element,
  );
}
