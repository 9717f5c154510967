// Being the same player on another phone: the card or code that this phone shows, and coming in
// with one, with the organiser's key, or with a box's secret.
/** @import { Session } from "../net/session.js" */
import { recall, remember } from "../net/memory.js";
import { hasPlayer, hasRoom, MOST_PLAYERS, otherPlayers } from "../net/players.js";
import { t } from "../text/language.js";
import { bareName } from "../text/names.js";
import { button, form, toggle } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { routes, scanned } from "../ui/routes.js";
import { confirmFirst, openSheet } from "../ui/sheet.js";
import { setUpScreen } from "./box_setup.js";
import { drawCard } from "./card.js";
import { door } from "./door.js";
import { blaming, nameField, typedName } from "./fields.js";
import { AT_THE_DOOR, codeLines, LENGTHS, secretField, typedSecret } from "./secrets.js";

export { setUpTogether, showSharing } from "./together.js";

/** @type {(session: Session, fields?: {new?: true}) => Promise<void>} */
export async function showOwnCard(session, fields = {}) {
  const { welcome } = session;
  const { card } = await session.request("card", fields);
  const drawn = welcome && (await drawCard({ ...welcome.player, card }, welcome.server.name));
  if (welcome?.player.id !== session.welcome?.player.id) return;
  const replace = async () => {
    await showOwnCard(session, { new: true });
    // This phone may have come by the old card too, and then shares its token with the others.
    await session.request("recovery", { revoke: true });
  };
  const askFirst = () =>
    confirmFirst({
      question: t("new_card_sure"),
      outcome: t("new_card_outcome"),
      yes: { label: t("new_card"), look: "danger", run: replace },
    });
  remember("knowsCard", true);
  openSheet(
    t("your_card"),
    drawn,
    h("p", { class: "note" }, t("card_note"), " ", t("code_is_secret")),
    button({ label: t("new_card"), run: askFirst }),
  );
}

/** @type {(session: Session, data: FormData) => Promise<void>} The session keeps a new token. */
async function showOwnCode(session, data) {
  const [revoke, leave] = ["revoke", "leave"].map((name) => data.has(name) || undefined);
  const { code } = await session.request("recovery", { revoke, leave });
  openSheet(
    t("your_code"),
    revoke && h("p", {}, t("others_shut_out")),
    leave && h("p", {}, t("leave_phone_note")),
    ...(await codeLines(code)),
    h("p", { class: "note" }, t("code_is_secret")),
  );
}

/** @param {Session} session It makes no code until asked, since a new one voids the last. */
export function showOtherPhone(session) {
  const make = (/** @type {FormData} */ data) =>
    data.has("revoke")
      ? confirmFirst({
          question: t("shut_out_sure"),
          outcome: t("shut_out_outcome"),
          yes: { label: t("shut_out_yes"), look: "danger", run: () => showOwnCode(session, data) },
        })
      : showOwnCode(session, data);
  openSheet(
    t("other_phone"),
    h("p", {}, t("other_phone_note")),
    form(
      make,
      toggle("leave", t("leave_phone"), false),
      toggle("revoke", t("shut_out"), false),
      h("button", { class: "primary" }, t("make_code")),
    ),
  );
}

/** @param {Session} session */
function keyForm(session) {
  const enter = async (/** @type {FormData} */ data) => {
    const entering = session.enterWith({ name: typedName(data), key: typedSecret(data, "key") });
    await blaming("name", ["no_such_player", "bad_request"], blaming("key", AT_THE_DOOR, entering));
    location.replace(routes.lobby);
  };
  return form(
    enter,
    nameField(t("organiser_name"), { value: hasPlayer() ? undefined : recall("name") }),
    secretField("key", t("key")),
    h("button", { class: "primary" }, t("enter")),
  );
}

/** @type {(session: Session, linked: string) => HTMLFormElement} */
function codeForm(session, linked) {
  const enter = async (/** @type {FormData} */ data) => {
    const code = typedSecret(data, "code");
    await blaming("code", AT_THE_DOOR, session.enterWith({ code }));
    if (code.length === LENGTHS.card) remember("knowsCard", true);
    location.replace(routes.lobby);
  };
  return form(
    enter,
    secretField("code", t("card_or_code"), linked),
    h("button", { class: "primary" }, t("enter")),
  );
}

/** @type {import("./router.js").Screen} */
export function codeScreen(session, _, way = "") {
  const linked = scanned.code;
  scanned.code = "";
  const isHeld = hasPlayer() && !session.tokenIsDead;
  const back = h("a", { class: "button", href: routes.lobby }, t("back"));
  // A code works once, so this is found out before it is sent.
  if (isHeld ? !hasRoom() : otherPlayers().length >= MOST_PLAYERS)
    return door(
      h("p", { role: "alert" }, t("people_full", { n: MOST_PLAYERS }), " ", t("code_unused")),
      back,
    );
  if (way === "setup") return setUpScreen(session);
  if (way === "key")
    return door(h("p", { class: "note" }, t("key_brings_back")), keyForm(session), back);
  const holder = { name: bareName({ name: recall("name") ?? "" }) };
  const fields = codeForm(session, linked);
  // Anyone can send a link, so it takes a phone from its player only with a tap.
  if (linked && !isHeld)
    queueMicrotask(() => fields.dispatchEvent(new Event("submit", { cancelable: true })));
  return door(
    h("p", { class: "note" }, ...phrase(isHeld ? t("code_keeps", holder) : t("code_where"))),
    isHeld && session.isOrganiser && h("p", { class: "note" }, t("lend_outcome")),
    fields,
    h("a", { class: "button", href: routes.key }, t("have_key")),
    back,
  );
}
