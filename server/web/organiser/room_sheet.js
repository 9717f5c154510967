// The sheet for a box's wall: one code joins its Wi-Fi, and the other opens the board.
/** @import { Wifi } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { failureOf } from "../net/link.js";
import { loadStyle } from "../net/parts.js";
import { askInvitation, qrPicture } from "../screens/invite.js";
import { t } from "../text/language.js";
import { failureText } from "../text/phrases.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { routes } from "../ui/routes.js";
import { page } from "./page.js";

/** @param {Wifi} wifi */
const modulesOf = ({ qr }) =>
  qr.map((row) =>
    row
      .replace(/./g, (digit) => parseInt(digit, 16).toString(2).padStart(4, "0"))
      .slice(0, qr.length),
  );

/** @type {(label: string, value: string) => HTMLElement} */
const toType = (label, value) =>
  h("p", { class: "told" }, h("small", {}, label), h("bdi", { class: "secret" }, value));

/** @type {(title: string, modules: string[], ...lines: Child[]) => HTMLElement} */
const step = (title, modules, ...lines) =>
  h("li", {}, h("h3", {}, title), qrPicture(modules), ...lines);

/** @param {Session} session */
async function drawSheet(session) {
  const [{ wifi }, { pin }] = await Promise.all([
    session.request("admin_box"),
    session.request("admin_door"),
    loadStyle("cards"),
  ]);
  const { address, qr } = await askInvitation({ k: pin });
  const joining =
    wifi &&
    step(
      t("join_wifi"),
      modulesOf(wifi),
      toType(t("wifi"), wifi.name),
      toType(t("wifi_password"), wifi.password),
      h("small", {}, t("stay_on_wifi")),
    );
  const opening = step(
    t("open_board"),
    qr,
    toType(t("or_in_browser"), address.split("#")[0]),
    pin && toType(t("pin"), pin),
  );
  return h(
    "article",
    { class: "room-sheet" },
    h("h2", { class: "told" }, h("bdi", {}, session.welcome?.server.name)),
    h("p", {}, t("play_here_sheet")),
    h("ol", {}, joining, opening),
  );
}

/** @type {import("../screens/router.js").Screen} */
export function roomSheetPage(session, signal) {
  const controls = h("div", { class: "menu" }, h("p", { class: "note" }, t("loading")));
  const sheet = h("div", { class: "cards" });
  const draw = async () => {
    try {
      fill(sheet, await drawSheet(session));
      fill(controls, button({ label: t("print"), look: "primary", run: () => print() }));
    } catch (error) {
      const problem = h("p", { class: "problem" }, failureText(failureOf(error)));
      fill(controls, problem, button({ label: t("try_again"), run: draw }));
    }
  };
  session.whenOnline(draw, signal);
  session.on("pin", draw, signal);
  const head = { title: t("room_sheet"), back: routes.organiser("box") };
  const element = page(head, controls, h("small", {}, t("room_sheet_how")), sheet);
  element.classList.add("to-print");
  return element;
}
