// The organiser's list of players, and all that can be done to one of them.
/** @import { Named } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Listed } from "../screens/person_row.js" */
/** @import { Action } from "../ui/controls.js" */
import { blaming, nameField, typedName } from "../screens/fields.js";
import { standingOf } from "../screens/person_row.js";
import { codeLines } from "../screens/secrets.js";
import { t } from "../text/language.js";
import { joined } from "../text/phrases.js";
import { button, form } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { closeSheet, confirmFirst, menu, openSheet } from "../ui/sheet.js";
import { addingForm } from "./adding.js";
import { showCard } from "./cards.js";
import { showClassList } from "./class_list.js";
import { banning, kicking, unbanning } from "./order.js";
import { fullName, keepFresh, named, page } from "./page.js";
import { startPairing } from "./pairing.js";
import { choosePlayer, roster } from "./roster.js";

/** How the server lists someone who has just been added. */
const ADDED = /** @type {const} */ ({
  connected: false,
  playing: false,
  bot: false,
  rating: null,
  added: true,
  name_locked: true,
});

/**
 * @typedef {object} Context
 * @property {Session} session
 * @property {AbortSignal} signal
 * @property {Listed} person
 * @property {(person: Listed) => void} note Shows a change in the list at once.
 */

/** @param {Context} context */
function rename({ session, person, note }) {
  const save = async (/** @type {FormData} */ data) => {
    const asked = session.request("admin_rename", { player: person.id, name: typedName(data) });
    const { player } = await blaming("name", ["bad_request"], asked);
    note({ ...person, name: player.name, name_locked: true });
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
    const lines = await codeLines(code);
    if (!session.isOrganiser) return;
    const warning = h("p", { class: "note" }, ...phrase(t("code_only_for", named(player))));
    openSheet(t("code_for", named(player)), ...lines, warning);
  };
  confirmFirst({
    question: t("code_sure", named(person)),
    outcome: t("code_outcome", named(person)),
    yes: { label: t("make_code"), look: "primary", run },
  });
}

/** @type {(context: Context, into: Named) => void} */
function askToMerge({ session, person, note }, into) {
  const names = { ...named(person), other: fullName(into) };
  const run = async () => {
    await session.request("admin_merge", { player: person.id, into: into.id });
    note({ ...person, gone: true });
    toast(t("merge_done", names));
  };
  confirmFirst({
    question: t("merge_sure"),
    outcome: t("merge_outcome", names),
    yes: { label: t("merge_yes"), look: "danger", run },
  });
}

/** @param {Context} context */
const merge = (context) =>
  choosePlayer(context.session, {
    question: t("merge_into", named(context.person)),
    allows: ({ id, organiser }) => id !== context.person.id && !organiser,
    choose: (into) => askToMerge(context, into),
    filter: "all",
  });

/** @param {Context} context */
function remove({ session, person, note }) {
  const run = async () => {
    await session.request("admin_remove", { player: person.id });
    note({ ...person, gone: true });
    toast(t("remove_player_done", named(person)));
  };
  confirmFirst({
    question: t("remove_player_sure", named(person)),
    outcome: t("remove_player_outcome"),
    yes: { label: t("remove_player"), look: "danger", run },
  });
}

/** @param {Context} context */
async function freeName({ session, person, note }) {
  await session.request("admin_free_name", { player: person.id });
  note({ ...person, name_locked: undefined });
  toast(t("free_name_done", named(person)));
}

/** @type {(context: Context) => Action[]} */
function actionsFor(context) {
  const { session, person } = context;
  const pair = { label: t("pair_them"), run: () => startPairing(session, person) };
  const naming = [
    { label: t("rename"), run: () => rename(context) },
    ...(person.name_locked ? [{ label: t("free_name"), run: () => freeName(context) }] : []),
  ];
  if (person.organiser) return [pair];
  if (person.banned) return [unbanning(context), ...naming];
  return [
    pair,
    { label: t("show_card"), run: () => showCard(session, person) },
    ...naming,
    { label: t("give_code"), run: () => makeCode(context) },
    { label: t("merge"), run: () => merge(context) },
    { label: t("remove_player"), run: () => remove(context) },
    kicking(context),
    banning(context),
  ];
}

/** @param {Context} context */
function showPlayer(context) {
  const { person } = context;
  openSheet(
    fullName(person),
    h(
      "p",
      { class: "told" },
      h("bdi", {}, person.name),
      h("small", {}, joined(standingOf(person), person.address)),
    ),
    menu(actionsFor(context)),
    person.organiser && h("p", { class: "note" }, t("cause_is_organiser")),
  );
}

/** @type {import("../screens/router.js").Screen} */
export function playersPage(session, signal) {
  /** @type {(person: Listed) => Context} */
  const about = (person) => ({ session, signal, person, note: (changed) => list.note(changed) });
  const { list, element } = roster(session, (person) => {
    const id = person.twin_of;
    if (!id) return { label: t("manage"), run: () => showPlayer(about(person)) };
    return {
      label: t("merge_twin"),
      run: () => askToMerge(about(person), { id, name: person.name }),
    };
  });
  keepFresh(session, signal, list);
  /** @type {(player: Named, isNew: boolean) => void} */
  const then = (player, isNew) => {
    const person = { ...ADDED, ...player };
    showPlayer(about(isNew ? person : /** @type {Listed} */ (player)));
    if (!isNew) return;
    list.note(person);
    toast(t("add_done", named(player)));
  };
  const add = () =>
    openSheet(t("add"), addingForm(session, { note: t("add_note"), yes: t("add_yes"), then }));
  return page(
    { title: t("players"), refresh: () => list.restart() },
    h(
      "div",
      { class: "pair" },
      button({ label: t("add"), run: add }),
      button({ label: t("class"), run: () => showClassList(session) }),
    ),
    element,
  );
}
