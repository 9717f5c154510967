// The wall screen, for a television or projector. Once it is in, it needs no touch.
/** @import { Announcement } from "../types" */
import { wasUpgraded } from "../net/parts.js";
import { door } from "../screens/door.js";
import { pinField, typedPin } from "../screens/fields.js";
import { askInvitation, qrPicture } from "../screens/invite.js";
import { t } from "../text/language.js";
import { forgetNames } from "../text/names.js";
import { failureText } from "../text/phrases.js";
import { form } from "../ui/controls.js";
import { byId, fill, h, setText } from "../ui/dom.js";
import { logo } from "../ui/icons.js";
import { rewriteAddress } from "../ui/routes.js";
import { stayAwake } from "./awake.js";
import { CurrentEvents } from "./current.js";
import { WallEvent } from "./event.js";
import { keep, kept, WallLine } from "./line.js";

const PAGE_MS = 10000;
const ANNOUNCEMENT_MS = 600000;
const MOST_ANNOUNCEMENTS = 3;

const recent = () =>
  (kept().announcements ?? []).filter(({ received }) => Date.now() - received < ANNOUNCEMENT_MS);

class Wall {
  /** @type {WallEvent | null} */
  #shown = null;
  #visit = new AbortController();
  /** Which announcement is shown, counted back from the newest. */
  #told = 0;
  /** @type {string | undefined} The PIN that the QR code was made for. */
  #invited;
  #joining = h("div", { class: "joining" });
  #announcement = h("p", { class: "announcement", role: "status", dir: "auto" });
  #trouble = h("p", { class: "trouble", role: "status" });
  #main = h("div", { class: "wall-main" });
  #element = h("section", { class: "wall" }, this.#main, this.#announcement, this.#trouble);
  #keepAwake = stayAwake();
  #line;
  #events;

  /** @param {WallLine} line */
  constructor(line) {
    this.#line = line;
    this.#events = new CurrentEvents(line, new AbortController().signal, () => this.#follow());
    line.on("phase", () => this.#showPhase());
    line.on("notice", () => this.#invite());
    line.on("announcement", (announcement) => this.#hear(announcement));
    addEventListener("resize", () => this.#shown?.show());
    setInterval(() => this.#turn(), PAGE_MS);
    this.#put(undefined);
    this.#announce();
  }

  async #showPhase() {
    const { isOnline, failure, welcome } = this.#line;
    const needsPin = failure?.code === "pin_required" || failure?.code === "wrong_pin";
    setText(
      this.#trouble,
      isOnline ? "" : failure ? failureText(failure) : t(welcome ? "reconnecting" : "connecting"),
    );
    // The trouble takes its room from the lists.
    this.#shown?.show();
    if (needsPin) return this.#askForPin(failureText(failure));
    if (!this.#element.isConnected) fill(byId("screen"), this.#element);
    if (!isOnline) return;
    this.#invited = undefined;
    this.#invite();
    if (await wasUpgraded()) location.reload();
  }

  /** @param {string} why */
  #askForPin(why) {
    const enter = (/** @type {FormData} */ data) => this.#line.start(typedPin(data));
    const asking = form(enter, pinField(t("pin")), h("button", { class: "primary" }, t("enter")));
    fill(byId("screen"), door(h("h2", {}, t("wall_name")), h("p", {}, why), asking));
    asking.querySelector("input")?.focus();
  }

  async #invite() {
    const { pin = "", stamp } = kept();
    if (pin === this.#invited || !this.#line.isOnline) return;
    const invitation = await askInvitation({ k: pin }).catch(() => null);
    if (!invitation || pin !== (kept().pin ?? "")) return;
    this.#invited = pin;
    fill(
      this.#joining,
      qrPicture(invitation.qr),
      h(
        "div",
        {},
        h("b", {}, t("wall_join")),
        h("p", { class: "address" }, invitation.address.replace(/^http:\/\/|\/(#.*)?$/g, "")),
        pin
          ? h("p", { class: "pin" }, h("small", {}, t("pin")), pin)
          : !!stamp && h("p", {}, t("error_pin_required")),
      ),
    );
  }

  /** @param {Announcement} announcement */
  #hear({ text, received }) {
    const others = recent().filter((each) => each.text !== text);
    keep({ announcements: [{ text, received }, ...others].slice(0, MOST_ANNOUNCEMENTS) });
    // It stays for the rest of this page, and for all of the next.
    this.#told = -1;
    this.#announce();
  }

  #announce() {
    const all = recent();
    setText(this.#announcement, all[Math.max(0, this.#told) % all.length]?.text ?? "");
    // It takes its room from the lists.
    this.#shown?.show();
  }

  #turn() {
    const { ids } = this.#events;
    this.#keepAwake();
    this.#told++;
    this.#shown?.turn();
    if (ids.length > 1 && this.#shown?.isShownWhole)
      this.#put(ids[(ids.indexOf(this.#shown.id) + 1) % ids.length]);
    this.#announce();
    this.#invite();
  }

  #follow() {
    const { ids } = this.#events;
    if (ids.includes(this.#shown?.id ?? "")) return;
    this.#put(ids.find((id) => id === kept().shown) ?? ids[0]);
  }

  /** @param {string | undefined} id */
  #put(id) {
    this.#visit.abort();
    const { signal } = (this.#visit = new AbortController());
    const shown = (this.#shown = id ? new WallEvent(this.#line, signal, id) : null);
    if (id) keep({ shown: id });
    forgetNames();
    fill(
      this.#main,
      shown?.heading ?? h("header", {}, logo(88), h("h1", {}, t("title"))),
      h(
        "div",
        { class: "columns" },
        shown?.element,
        h("aside", {}, shown?.live.element, this.#joining),
      ),
    );
  }
}

export function showWall() {
  const line = new WallLine();
  const begin = () => {
    const pin = /^#k=(\d{4})$/.exec(location.hash)?.[1];
    // A reload must not try a wrong PIN again.
    rewriteAddress("/wall");
    line.start(pin);
  };
  byId("bar-place").hidden = true;
  document.title = `${t("wall_name")} · ${t("title")}`;
  new Wall(line);
  addEventListener("hashchange", begin);
  begin();
}
