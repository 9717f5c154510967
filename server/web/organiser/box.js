// The Box page: the card, the date, the Wi-Fi, backups and their sticks, and switching off.
/** @import { Box, Stick } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Child } from "../ui/dom.js" */
import { failureOf } from "../net/link.js";
import { t } from "../text/language.js";
import { dateText, failureText, joined } from "../text/phrases.js";
import { button } from "../ui/controls.js";
import { fill, h, isolated, phrase } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { confirmFirst, menu, openSheet } from "../ui/sheet.js";
import { settleAll } from "../ui/steady.js";
import { giveDate, troubleLines } from "./box_watch.js";
import { keepFresh, page } from "./page.js";

/** The phone's own clock may be out by less. */
const WRONG_DATE_MS = 5 * 60000;

/** @typedef {{session: Session, act(fields: object): Promise<void>}} Hands */

/** @param {{bytes: number, free_bytes: number}} disk */
function roomText({ bytes, free_bytes }) {
  const [free, all] = [free_bytes, bytes].map((n) => Math.floor(n / 1e8) / 10);
  return t("room_left", { free, all });
}

const dated = (day = "") => ({ date: dateText(Date.parse(day) || 0) });

/** @type {(title: string, ...notes: (string | false | undefined)[]) => HTMLElement} */
const fact = (title, ...notes) =>
  h(
    "div",
    { class: "row" },
    h(
      "div",
      { class: "told" },
      h("b", {}, ...phrase(title)),
      ...notes.map((note) => note && h("small", {}, ...phrase(note))),
    ),
  );

/** @param {Box} box The server's own sentences, in English, are for whoever is asked to help. */
const troublesInFull = (box) => [
  ...troubleLines(box),
  ...[box.damage, box.restore_error, box.backup_error].map(
    (sentence) => sentence && h("small", { class: "told", lang: "en" }, sentence),
  ),
];

/** @param {Box} box */
function factsOf(box) {
  const { backup_age_ms: age, wifi } = box;
  const phones =
    wifi?.phones !== undefined &&
    (wifi.most_phones
      ? t("phones_of", { n: wifi.phones, most: wifi.most_phones })
      : t("phones_on_wifi", { n: wifi.phones }));
  return [
    h("h2", {}, t("box")),
    fact(t("box_card"), roomText(box), !box.damage && t("no_damage")),
    fact(t("last_backup"), age === null ? t("no_backup_yet") : dateText(box.now - age)),
    fact(t("box_date"), dateText(box.now)),
    wifi && fact(t("wifi"), joined(isolated(wifi.name), phones)),
  ];
}

/** @param {Session} session The server stops meanwhile. If it worked, it then needs the secret. */
function awaitRestored(session) {
  const waiting = new AbortController();
  const follow = async (/** @type {string} */ phase) => {
    if (phase === "connecting") return;
    waiting.abort();
    const box = await session.request("admin_box").catch(() => null);
    if (box?.restore_error)
      openSheet(t("restore_failed"), h("p", { lang: "en" }, box.restore_error));
    else go(routes.setUp);
  };
  session.on("phase", follow, waiting.signal);
  openSheet(t("restoring"), h("p", { role: "status" }, t("restoring_note")));
}

/** @type {(hands: Hands, stick: Stick) => Action[]} */
function actionsOn({ session, act }, { id, chosen, club }) {
  if (chosen) return [];
  const use = () => act({ action: "use_stick", stick: id });
  const restore = () => act({ action: "restore", stick: id }).then(() => awaitRestored(session));
  /** @type {Action} */
  const restoring = {
    label: t("restore_club"),
    look: "primary",
    run: () =>
      confirmFirst({
        question: t("restore_sure"),
        outcome: t("restore_outcome", dated(club)),
        yes: { label: t("restore_club"), look: "danger", run: restore },
      }),
  };
  /** @type {Action} */
  const using = {
    label: t("use_stick"),
    run: () =>
      confirmFirst({
        question: t("use_stick_sure"),
        outcome: t("use_stick_outcome"),
        yes: { label: t("use_stick"), look: "primary", run: use },
      }),
  };
  return club ? [restoring, using] : [{ ...using, look: "primary" }];
}

/** @type {(hands: Hands, box: Box) => Child[]} */
function sticksOf(hands, { sticks, has_stick, damage }) {
  const isAway = has_stick && !sticks.some(({ chosen }) => chosen);
  const leave = { label: t("leave_stick"), run: () => hands.act({ action: "leave_stick" }) };
  return [
    h("h2", {}, t("sticks")),
    !has_stick && h("p", { class: "note" }, t("no_stick_chosen")),
    isAway && h("p", { class: "note" }, t("stick_is_away")),
    ...sticks.flatMap((stick) => [
      fact(
        stick.label ? isolated(stick.label) : t("unnamed_stick"),
        roomText(stick),
        stick.chosen && t("stick_is_chosen"),
        stick.club && t("stick_has_club", dated(stick.club)),
      ),
      menu(actionsOn(hands, stick)),
    ]),
    has_stick && damage && h("p", { class: "note" }, t("leave_to_restore")),
    has_stick && button(leave),
  ];
}

/** @param {Hands} hands */
function askToSwitchOff({ act }) {
  const run = async () => {
    await act({ action: "switch_off" });
    openSheet(t("switching_off"), h("p", { role: "status" }, t("switching_off_note")));
  };
  confirmFirst({
    question: t("switch_off_sure"),
    outcome: t("switch_off_outcome"),
    yes: { label: t("switch_off"), look: "danger", run },
  });
}

/** A part of the page that stands still unless its words change. */
function steadyPart() {
  const element = h("div", { class: "rows" });
  const show = (/** @type {Child[]} */ children, key = "") => {
    const next = h("div", {}, ...children);
    if (next.textContent === element.textContent && key === element.dataset.key) return;
    element.dataset.key = key;
    fill(element, ...next.childNodes);
    settleAll(element);
  };
  return { element, show };
}

/** @type {import("../screens/router.js").Screen} */
export function boxPage(session, signal) {
  const [facts, sticks] = [steadyPart(), steadyPart()];
  /** @type {Hands} */
  const hands = {
    session,
    act: async (fields) => show(await session.request("admin_box_change", fields)),
  };
  const setDate = { label: t("set_date"), run: async () => show(await giveDate(session)) };
  const show = (/** @type {Box} */ box) => {
    const isWrong = Math.abs(box.now - Date.now()) > WRONG_DATE_MS;
    facts.show([...factsOf(box), isWrong && button(setDate)]);
    sticks.show(
      [...troublesInFull(box), ...sticksOf(hands, box)],
      box.sticks.map(({ id }) => id).join(),
    );
  };
  const fail = (/** @type {unknown} */ error) => {
    facts.show([h("p", { class: "problem" }, failureText(failureOf(error)))]);
    sticks.show([]);
  };
  const recheck = () => session.request("admin_box").then(show, fail);
  facts.show([h("p", { class: "note" }, t("loading"))]);
  recheck();
  keepFresh(session, signal, { recheck });
  return page(
    { title: t("box") },
    menu([
      { label: t("room_sheet"), icon: "invite", run: () => go(routes.organiser("sheet")) },
      { label: t("switch_off"), icon: "power", run: () => askToSwitchOff(hands) },
    ]),
    sticks.element,
    facts.element,
  );
}
