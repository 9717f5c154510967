// What an organiser can change about an event: its name, rounds and boards, the wall, or all of it.
/** @import { Tournament } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { MAX_EVENT_NAME_CODE_POINTS as LONGEST_NAME } from "../../../protocol/js/facts.js";
import { blaming, nameField, typedName } from "../screens/fields.js";
import { numberText, t, withLatinDigits } from "../text/language.js";
import { clockText } from "../text/phrases.js";
import { BadField, field, form, textInput, typed } from "../ui/controls.js";
import { h, isolated } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { closeSheet, confirmFirst, openSheet } from "../ui/sheet.js";

/** @typedef {{session: Session, event: Tournament}} Subject */

const MOST_ROUNDS = 50;

/** @param {string} value */
export const eventNameField = (value) =>
  nameField(t("event_name"), { value, maxlength: 2 * LONGEST_NAME });

/** @param {FormData} data */
export function typedEventName(data) {
  const name = typedName(data);
  if ([...name].length <= LONGEST_NAME) return name;
  throw new BadField("name", t("cause_name_length", { n: LONGEST_NAME }));
}

/** @type {(subject: Subject, terms: object) => Promise<unknown>} */
const change = ({ session, event }, terms) =>
  session.request("admin_event_change", { event: event.event, ...terms });

/** @type {(label: string, save: (data: FormData) => Promise<unknown>, ...fields: HTMLElement[]) => Action} */
function editing(label, save, ...fields) {
  const submit = (/** @type {FormData} */ data) => save(data).then(closeSheet);
  const sheet = form(submit, ...fields, h("button", { class: "primary" }, t("save_change")));
  return { label, run: () => openSheet(label, sheet) };
}

/** @param {Subject} subject */
export function renaming(subject) {
  const save = async (/** @type {FormData} */ data) =>
    blaming("name", ["bad_request"], change(subject, { name: typedEventName(data) }));
  return editing(t("rename_event"), save, eventNameField(subject.event.name));
}

/** @type {(subject: Subject) => Action} */
export function changingRounds(subject) {
  const { format, round, rounds, expected_rounds } = subject.event;
  const range = { min: Math.max(round, 1), max: MOST_ROUNDS };
  const save = async (/** @type {FormData} */ data) => {
    const n = Number(withLatinDigits(typed(data, "rounds")));
    if (!Number.isInteger(n) || n < range.min || n > range.max)
      throw new BadField("rounds", t("bad_number", range));
    return blaming("rounds", ["bad_request", "not_allowed"], change(subject, { rounds: n }));
  };
  const value = numberText(rounds || expected_rounds || range.min);
  const input = field(t("rounds"), textInput({ name: "rounds", inputmode: "numeric", value }));
  const note = h("p", { class: "note" }, t("more_rounds_note"));
  return { ...editing(t("change_rounds"), save, input, note), disabled: format !== "swiss" };
}

/** @type {(subject: Subject) => Action} From screens to real boards, or back. */
export function moving(subject) {
  const { real_boards, clock, status } = subject.event;
  const to = real_boards ? "screens" : "real_boards";
  const label = t(`use_${to}`);
  const run = () =>
    confirmFirst({
      question: t(`${to}_sure`),
      outcome: t(`${to}_outcome`, { clock: clockText(clock) }),
      yes: { label, look: "primary", run: () => change(subject, { real_boards: !real_boards }) },
    });
  return { label, disabled: status === "finished", run };
}

/** @type {(subject: Subject) => Action} */
export function pinning(subject) {
  const pinned = !subject.event.pinned;
  const run = async () => {
    await change(subject, { pinned });
    toast(t(pinned ? "pinned_done" : "unpinned_done"));
  };
  return { label: t(pinned ? "pin_event" : "unpin_event"), run };
}

/** @type {(subject: Subject) => Action} */
export function deleting({ session, event }) {
  const label = t("delete_event");
  const remove = async () => {
    await session.request("admin_event_delete", { event: event.event });
    go(routes.events);
  };
  const run = () =>
    confirmFirst({
      question: t("delete_event_sure", { event: isolated(event.name) }),
      outcome: t("delete_event_outcome"),
      yes: { label, look: "danger", run: remove },
    });
  return { label, run };
}
