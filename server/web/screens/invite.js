// The QR code with which one player brings in the next.
import { offline } from "../net/link.js";
import { recall } from "../net/memory.js";
import { t } from "../text/language.js";
import { h, svg } from "../ui/dom.js";
import { openSheet } from "../ui/sheet.js";

/** @param {string[]} rows "1" for a dark module; the quiet zone is included. */
function qrPicture(rows) {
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

/** @param {string} [game] The table that the guest should land at. */
export async function showInvite(game) {
  // The daemon never gives the PIN out: the page passes on the one it came in with.
  const pin = recall("pin");
  const query = new URLSearchParams({ ...(pin && { k: pin }), ...(game && { g: game }) });
  /** @type {{address: string, qr: string[]}} */
  const { address, qr } = await fetch(`invite?${query}`)
    .then((response) => response.json())
    .catch(() => Promise.reject(offline()));
  openSheet(
    t("invite"),
    h("p", { class: "note" }, t("invite_how")),
    qrPicture(qr),
    h("p", { class: "address" }, address),
    pin && h("p", { class: "pin" }, `${t("pin")} ${pin}`),
  );
}
