// A player's card, on the screen and on paper.
import { loadStyle } from "../net/parts.js";
import { t } from "../text/language.js";
import { h } from "../ui/dom.js";
import { askInvitation, qrPicture } from "./invite.js";
import { grouped } from "./secrets.js";

/** @type {(holder: {id: string, name: string, card: string}, club?: string) => Promise<HTMLElement>} */
export async function drawCard({ id, name, card }, club) {
  const [{ address, qr }] = await Promise.all([
    askInvitation({}, { "Battisi-Card": card }),
    loadStyle("cards"),
  ]);
  return h(
    "article",
    { class: "player-card" },
    h("b", { class: "told" }, h("bdi", {}, name), " ", h("span", { class: "id" }, `#${id}`)),
    qrPicture(qr),
    h(
      "div",
      {},
      h("p", {}, grouped(card)),
      h("small", { class: "told" }, h("bdi", {}, club)),
      h("small", { class: "address" }, address.split("#")[0]),
      h("small", {}, t("card_how")),
    ),
  );
}
