// The ways in which an organiser enters people: all who are here, one by one, by name, and the Guru.
/** @import { Named, Person } from "../types" */
/** @import { Feed } from "../events/feed.js" */
/** @import { Session } from "../net/session.js" */
import { GURU_PREFIX } from "../../../protocol/js/facts.js";
import { Refusal } from "../net/link.js";
import { readPages } from "../net/paced.js";
import { addingForm } from "../organiser/adding.js";
import { fullName, idOf, keepFresh } from "../organiser/page.js";
import { roster } from "../organiser/roster.js";
import { nameLabel } from "../screens/row.js";
import { levelChips } from "../screens/setup.js";
import { t } from "../text/language.js";
import { bareName } from "../text/names.js";
import { form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { closeSheet, openSheet } from "../ui/sheet.js";

/** @typedef {{session: Session, feed: Feed, signal: AbortSignal}} Context */

/** @type {(session: Session, signal: AbortSignal) => Promise<Person[]>} In the order of their coming. */
export async function peopleHere(session, signal) {
  const pages = await readPages(session, signal, "admin_players", { online: true });
  return pages.flatMap((page) => page.players).reverse();
}

/** @type {(context: Context, players: string[]) => Promise<unknown>} */
export const enter = ({ session, feed }, players) =>
  session.request("admin_event_enter", { event: feed.event?.event, players });

/** @type {(context: Context, entrants: number) => Promise<void>} Too many might not fit a line. */
async function checkRoom({ session, feed }, entrants) {
  const { format, games, rounds } = feed.event ?? {};
  const plan = { format, games, entrants, rounds: (format === "swiss" && rounds) || undefined };
  const limit = (await session.request("event_plan", plan)).most_entrants;
  if (entrants > limit) throw new Refusal({ code: "not_allowed", cause: "event_full", limit });
}

/** @param {Context} context Whoever has left is not brought back unasked. */
export async function enterEveryone(context) {
  const { session, feed, signal } = context;
  const people = (await peopleHere(session, signal)).filter(({ id }) => !feed.entrants.has(id));
  if (signal.aborted) return;
  if (!people.length) return toast(t("all_are_entered"));
  const submit = async (/** @type {FormData} */ data) => {
    const players = data.getAll("player").map(String);
    if (players.length > 1) await checkRoom(context, players.length);
    if (players.length) await enter(context, players);
    closeSheet();
  };
  // An organiser who is entered by oversight leaves someone with no opponent.
  const plays = (/** @type {Person} */ { id, bot }) => !bot && id !== session.welcome?.player.id;
  const line = (/** @type {Person} */ person) =>
    h(
      "label",
      { class: "field tick" },
      h("div", {}, nameLabel(bareName(person), idOf(person), person)),
      h("input", { type: "checkbox", name: "player", value: person.id, checked: plays(person) }),
    );
  openSheet(
    t("enter_everyone"),
    form(
      submit,
      h("p", { class: "note" }, t("untick_note")),
      h("div", {}, ...people.map(line)),
      h("button", { class: "primary" }, t("enter_them")),
    ),
  );
}

/** @param {Context} context */
export function enterOneByOne(context) {
  const { session, feed } = context;
  /** @type {Set<string>} The feed hears of them a moment later. */
  const justEntered = new Set();
  const { list, element } = roster(session, (person) => {
    const known = feed.entrants.get(person.id);
    const isIn = justEntered.has(person.id) || (!!known && !known.left);
    const run = async () => {
      await enter(context, [person.id]);
      justEntered.add(person.id);
      list.note(person);
    };
    return { label: t(isIn ? "is_entered" : "enter_one"), disabled: isIn || person.banned, run };
  });
  keepFresh(session, openSheet(t("enter_chosen"), h("div", { class: "picker" }, element)), list);
}

/** @param {Context} context The sheet stays open, for the next name. */
export function enterWithoutPhone(context) {
  const then = async (/** @type {Named} */ player) => {
    await enter(context, [player.id]);
    sheet.reset();
    if (!sheet.isConnected) openSheet(t("enter_no_phone"), sheet);
    toast(t("entered_done", { name: fullName(player) }));
  };
  const words = { note: t("no_phone_note"), yes: t("enter_them") };
  const sheet = addingForm(context.session, { ...words, then, event: context.feed.event?.event });
  openSheet(t("enter_no_phone"), sheet);
}

/** @param {Context} context */
export function enterGuru(context) {
  const { welcome } = context.session;
  const submit = (/** @type {FormData} */ data) =>
    enter(context, [GURU_PREFIX + data.get("level")]).then(closeSheet);
  if (!welcome) return;
  openSheet(
    t("the_guru"),
    form(
      submit,
      levelChips(welcome, { rules: context.feed.event?.rules }),
      h("small", {}, t("guru_entrant_note")),
      h("button", { class: "primary" }, t("enter_guru")),
    ),
  );
}
