// The QR code with which one player brings in the next.
/** @import { Session } from "../net/session.js" */
import { offline } from "../net/link.js";
import { recall } from "../net/memory.js";
import { needsPin, trustPin } from "../net/pin.js";
import { t } from "../text/language.js";
import { button, form } from "../ui/controls.js";
import { h, svg } from "../ui/dom.js";
import { attempt, toast } from "../ui/notices.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { blaming, pinField, typedPin } from "./fields.js";

/** @param {string[]} rows "1" for a dark module; the quiet zone is included. */
export function qrPicture(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `0 0 ${rows.length} ${rows.length}`,
      role: "img",
      "aria-label": t("qr_code"),
    },
    svg("path", { d: squares.join("") }),
  );
}

/** @typedef {Record<string, string | null | undefined>} Values */

/** @type {(values: Values, headers?: Record<string, string>) => Promise<{address: string, qr: string[]}>} */
export function askInvitation(values, headers) {
  const query = new URLSearchParams(
    Object.entries(values).flatMap(([key, value]) => (value ? [[key, value]] : [])),
  );
  return fetch(`invite?${query}`, { cache: "no-store", headers })
    .then((response) => response.json())
    .catch(() => Promise.reject(offline()));
}

/** @param {string} address */
export function addressLine(address) {
  // A line breaks before the PIN, not within it.
  const [place, ...rest] = address.split(/(?=#)/);
  const text = h("p", { class: "address" }, place, h("wbr"), ...rest);
  const copying = button({ label: t("copy"), run: () => copy(text) });
  return h("div", { class: "inline" }, text, copying);
}

/** @param {Values} values The server's address with these, as a picture and as text. */
export async function fetchInvitation(values) {
  const { address, qr } = await askInvitation(values);
  return [qrPicture(qr), addressLine(address)];
}

/** @param {HTMLElement} address Plain HTTP has no clipboard, but a selection can be copied. */
function copy(address) {
  getSelection()?.selectAllChildren(address);
  toast(t(document.execCommand("copy") ? "copied" : "copy_by_hand"));
}

/** @type {(session: Session, reopen: () => unknown) => HTMLElement} */
function newPinForm(session, reopen) {
  const use = async (/** @type {FormData} */ data) => {
    const pin = typedPin(data);
    await blaming("pin", ["wrong_pin", "locked"], session.request("check_pin", { pin }));
    trustPin(pin);
    // Only a welcome brings the stamp by which the next change is noticed.
    if (!recall("pinStamp")) session.start();
    return reopen();
  };
  const title = recall("pin") ? "pin_changed" : recall("pinChanged") ? "pin_is_new" : "pin_needed";
  return h(
    "details",
    { open: !recall("pin") },
    h("summary", {}, t(title)),
    form(use, pinField(t("new_pin")), h("button", {}, t("save"))),
  );
}

/**
 * @param {Session} session
 * @param {object} [to]
 * @param {string} [to.game] The table that the guest should land at.
 * @param {number} [to.turn] The turn of its replay, instead.
 * @param {string} [to.note]
 */
export async function showInvite(session, to = {}) {
  const asked = location.hash;
  const reopen = () => showInvite(session, to);
  // Only an organiser is told the PIN: anyone else passes on the one that they came in with.
  const door = session.isOrganiser ? await session.request("admin_door") : null;
  const known = recall("pin");
  const pin = door ? door.pin : needsPin() ? known : null;
  const invitation = await fetchInvitation({ k: pin, g: to.game, t: to.turn?.toString() });
  if (location.hash !== asked) return;
  if (!door && known !== recall("pin")) return void (await reopen());
  const shown = openSheet(
    t(to.turn === undefined ? "invite" : "share"),
    h("p", { class: "note" }, [t("invite_how"), to.note].join(" ")),
    door?.open === false && h("p", { class: "problem" }, t("cause_door_closed")),
    ...invitation,
    to.game && h("p", { class: "code" }, t("table_code", { code: to.game })),
    pin && h("p", { class: "pin" }, h("small", {}, t(door ? "pin" : "last_pin")), pin),
    !door && needsPin() && newPinForm(session, reopen),
  );
  session.on("pin", () => (closeSheet(), attempt(reopen)), shown);
}
