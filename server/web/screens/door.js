// What shows while the page has no place on the server: the name and PIN form, or why it waits.
/** @import { Failure } from "../types" */
/** @import { Screen } from "./router.js" */
import { recall, remember } from "../net/memory.js";
import { notePin, pinToTry } from "../net/pin.js";
import { MOST_PLAYERS, otherPlayers } from "../net/players.js";
import { t } from "../text/language.js";
import { bareName } from "../text/names.js";
import { failureText } from "../text/phrases.js";
import { button, form, typed } from "../ui/controls.js";
import { every, h, phrase, setText } from "../ui/dom.js";
import { logo } from "../ui/icons.js";
import { announce } from "../ui/notices.js";
import { routes } from "../ui/routes.js";
import { menu, openSheet } from "../ui/sheet.js";
import { languageSwitch, ownNameField, pinField, typedName, typedPin } from "./fields.js";
import { returnButtons, showPeople } from "./people.js";

const TICK_MS = 250;
const ABOUT_THE_PIN = ["pin_required", "wrong_pin", "locked"];

/** @param {import("../ui/dom.js").Child[]} content */
export const door = (...content) =>
  h("section", { class: "door" }, logo(88), h("h1", {}, t("title")), ...content);

const codeLink = () => h("a", { class: "button", href: routes.code }, t("have_code"));

/** @param {Failure} failure */
function doorText(failure) {
  return failure.code === "bad_request" && !failure.cause ? t("bad_name") : failureText(failure);
}

/** @type {(failure: Failure, signal: AbortSignal) => HTMLElement} A wait in it counts down. */
function problem(failure, signal) {
  const element = h("p", { class: "problem" }, doorText(failure));
  announce(doorText(failure));
  every(TICK_MS, () => setText(element, doorText(failure)), signal);
  return element;
}

/** @type {Screen} The newcomer's name is a player's already. */
function namesakeScreen(session) {
  const name = recall("name") ?? "";
  const values = { name: bareName({ name }) };
  const comeIn = () => ((session.namesake = name), session.start());
  const explain = () =>
    openSheet(
      t("no_card"),
      h("p", {}, t("no_card_note")),
      menu([{ label: t("come_in_meanwhile"), run: comeIn }]),
      h("a", { class: "button", href: routes.key }, t("have_key")),
    );
  return door(
    h("p", { class: "told", role: "alert" }, ...phrase(t("played_before", values))),
    h("a", { class: "button primary", href: routes.code }, t("yes_card")),
    button({ label: t("no_card"), run: explain }),
    button({ label: t("someone_else", values), run: comeIn }),
    ...returnButtons(session),
    button({ label: t("other_name"), run: () => session.switchTo({}) }),
  );
}

/** @type {Screen} Nobody is signed in, on a phone that has players. */
const choosingScreen = (session) =>
  door(
    h("p", {}, t("who_plays")),
    ...returnButtons(session),
    otherPlayers().length < MOST_PLAYERS &&
      button({ label: t("add_player"), run: () => session.switchTo({}) }),
    codeLink(),
    languageSwitch(),
  );

/** @param {HTMLElement} fields Players of a club whose card has a new secret still know its PIN. */
const offerOfSetUp = (fields) => [
  h("p", { role: "alert" }, t("cause_not_set_up")),
  h("a", { class: "button primary", href: routes.setUp }, t("set_up_box")),
  h("details", {}, h("summary", {}, t("have_pin")), fields),
];

/** @type {Screen} */
export function askingScreen(session, signal) {
  const { failure } = session;
  if (failure?.cause === "name_taken") return namesakeScreen(session, signal);
  if (recall("choosing") && otherPlayers().length) return choosingScreen(session, signal);
  const needsPin = ABOUT_THE_PIN.includes(failure?.code ?? "");
  const enter = (/** @type {FormData} */ data) => {
    const name = typedName(data);
    if (needsPin && (typed(data, "pin") || !pinToTry())) notePin(typedPin(data));
    if (session.tokenIsDead) session.dropToken();
    remember("name", name);
    session.start();
  };
  const isNewBox = failure?.cause === "not_set_up";
  const fields = form(
    enter,
    ownNameField(),
    needsPin && pinField(t("pin")),
    failure && !isNewBox && problem(failure, signal),
    h("button", { class: "primary" }, t(session.tokenIsDead ? "enter_anew" : "enter")),
  );
  return door(
    h("p", { class: "note" }, t("tagline")),
    ...(isNewBox ? offerOfSetUp(fields) : [fields]),
    codeLink(),
    ...returnButtons(session),
    languageSwitch(),
  );
}

/** @type {Screen} */
export const elsewhereScreen = (session) =>
  door(
    h("p", {}, t("elsewhere")),
    button({ label: t("play_here"), look: "primary", run: () => session.start() }),
    button({ label: t("switch_player"), run: () => showPeople(session) }),
  );

/** @type {Screen} An organiser kicked, banned, merged or removed the player. */
export function sentOutScreen(session) {
  const cause = /** @type {"kicked" | "banned" | "merged" | "removed"} */ (session.failure?.cause);
  const values = { name: bareName({ name: recall("name") ?? "" }) };
  const label = t(
    cause === "banned" ? "try_again" : cause === "merged" ? "play_as" : "come_back",
    values,
  );
  return door(
    h("p", { role: "alert" }, ...phrase(t(`out_${cause}`, values))),
    button({ label, look: "primary", run: () => session.start() }),
    cause === "banned" && codeLink(),
    ...returnButtons(session),
  );
}

/** @type {Screen} */
export function connectingScreen(session, signal) {
  const note = h("p", { class: "note wait" }, t("connecting"));
  const tell = () =>
    setText(note, session.failure ? failureText(session.failure) : t("connecting"));
  every(TICK_MS, tell, signal);
  return door(note, ...returnButtons(session));
}
