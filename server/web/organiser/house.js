// What an organiser does for the whole room: the door, its PIN, announcements, the wall screen and
// the season.
/** @import { Door } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { MAX_ANNOUNCEMENT_CODE_POINTS } from "../../../protocol/js/facts.js";
import { trustPin } from "../net/pin.js";
import { addressLine, askInvitation, showInvite } from "../screens/invite.js";
import { t } from "../text/language.js";
import { BadField, form, textInput, typed } from "../ui/controls.js";
import { h, isolated } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { confirmFirst, menu, openSheet } from "../ui/sheet.js";

/** Kept until it is sent, so that second thoughts or a dead link cost no typing. */
let draft = "";

/** @type {(session: Session, door: Door) => void} */
function showDoorAs(session, { open, pin }) {
  if (!session.isOrganiser) return;
  // Whoever is added on this phone needs it too.
  if (pin) trustPin(pin);
  const swing = async () =>
    showDoorAs(session, await session.request("admin_door", { open: !open }));
  const renew = async () => showDoorAs(session, await session.request("admin_pin"));
  /** @type {Action} */
  const yes = { label: t("make_pin"), look: "danger", run: renew };
  const askFirst = () => confirmFirst({ question: t("pin_sure"), outcome: t("pin_outcome"), yes });
  openSheet(
    t("door"),
    h("p", {}, t(open ? "door_is_open" : "door_is_closed")),
    pin
      ? h("p", { class: "pin" }, h("small", {}, t("pin")), pin)
      : h("p", { class: "note" }, t("no_pin")),
    menu([
      { label: t(open ? "close_door" : "open_door"), look: "primary", run: swing },
      { label: t("make_pin"), disabled: !pin, run: askFirst },
      { label: t("invite"), icon: "invite", run: () => showInvite(session) },
    ]),
  );
}

/** @param {Session} session */
export const showDoor = async (session) => showDoorAs(session, await session.request("admin_door"));

/** @param {Session} session */
export function showAnnouncing(session) {
  const check = (/** @type {FormData} */ data) => {
    const text = typed(data, "text").replace(/\s+/g, " ");
    if (!text || [...text].length > MAX_ANNOUNCEMENT_CODE_POINTS)
      throw new BadField("text", t("cause_text_length", { n: MAX_ANNOUNCEMENT_CODE_POINTS }));
    const run = async () => {
      await session.request("admin_announce", { text });
      draft = "";
      toast(t("announce_done"));
    };
    confirmFirst({
      question: t("announce_sure"),
      outcome: t("announce_outcome", { text: isolated(text) }),
      yes: { label: t("announce_yes"), look: "primary", run },
    });
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (draft = target.value);
  openSheet(
    t("announce"),
    form(
      check,
      h(
        "label",
        { class: "entry" },
        t("announce_what"),
        textInput({ name: "text", value: draft, dir: "auto", oninput }),
      ),
      h("button", { class: "primary" }, t("announce")),
    ),
  );
}

/** @param {Session} session */
export async function explainWall(session) {
  const asked = location.hash;
  const [door, { address }] = await Promise.all([session.request("admin_door"), askInvitation({})]);
  if (location.hash !== asked) return;
  const route = door.pin ? `/wall#k=${door.pin}` : "/wall";
  openSheet(
    t("wall"),
    h("p", {}, t("wall_how")),
    addressLine(new URL(route, address).href),
    !!door.pin && h("p", { class: "note" }, t("wall_pin")),
    h("p", { class: "note" }, t("wall_then")),
    !door.open && h("p", { class: "problem" }, t("wall_door")),
    h("a", { class: "button", href: route, target: "_blank" }, t("wall_here")),
  );
}

/** @param {Session} session */
export function askForSeason(session) {
  const run = async () => {
    await session.request("admin_season");
    toast(t("notice_season"));
  };
  confirmFirst({
    question: t("season_sure"),
    outcome: t("season_outcome"),
    yes: { label: t("season_yes"), look: "danger", run },
  });
}
