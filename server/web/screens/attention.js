// The bar at the top of every screen, the tab's title and the chime: what needs the player now.
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
/** @import { Call } from "./calls.js" */
import { asNamed, otherPlayer } from "../net/players.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { failureText } from "../text/phrases.js";
import { chime } from "../ui/chime.js";
import { byId, setPhrase, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { isSheetOpen, openMenu } from "../ui/sheet.js";
import { Slots } from "../ui/slots.js";
import { callsOf, isAboutScreen } from "./calls.js";

/** A link that is back within this time is not worth a sound. */
const BLIP_MS = 3000;
/** These make no sound when the player is looking at their game. */
const ROUTINE = ["turn", "result", "guru"];

/** @param {Call} call */
const isOnScreen = (call) => isAboutScreen(call) && !isSheetOpen();

/** @type {(player: import("../types").Named, partner?: string) => string} */
function signedIn(player, partner) {
  if (!partner) return t("playing_as", { name: nameOf(player) });
  const other = nameOf(asNamed(otherPlayer(partner) ?? {}));
  return t("playing_as_two", { name: nameOf(player), other });
}

export class Attention {
  #buttons = new Slots("answers");
  /** @type {Map<string, {dismissed: boolean}>} The calls that have had their chime. */
  #known = new Map();
  #outage = 0;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  start() {
    const render = () => this.#render();
    byId("attention").append(this.#buttons.element);
    for (const name of /** @type {const} */ (["phase", "doubt", "state", "inbox", "partner"]))
      this.#session.on(name, render);
    for (const name of ["viewchange", "namesakes"]) addEventListener(name, render);
    document.addEventListener("visibilitychange", render);
  }

  #render() {
    const { welcome, phase } = this.#session;
    const present = welcome && (phase === "online" || phase === "connecting");
    const calls = present ? this.#standingCalls() : [];
    const elsewhere = calls.filter((call) => !isOnScreen(call));
    const trouble = present ? this.#linkTrouble() : "";
    const toasting = byId("toasts").textContent !== "";
    this.#noteOutage(trouble !== "");
    setText(byId("link"), trouble);
    setPhrase(byId("news"), elsewhere[0]?.text ?? "");
    setText(byId("terms"), elsewhere[0]?.terms ?? "");
    byId("call").dataset.kind = elsewhere[0]?.kind;
    setPhrase(byId("who"), present ? signedIn(welcome.player, this.#session.partner.id) : "");
    const bar = byId("attention");
    bar.dataset.shows = toasting ? "toasts" : trouble ? "link" : elsewhere.length ? "call" : "who";
    bar.setAttribute("aria-label", t("notices"));
    const close = this.#closing(() => toast(""), "toast");
    this.#buttons.show(toasting ? [null, null, close] : trouble ? [] : this.#answers(elsewhere));
    const news = trouble || calls[0]?.text;
    document.title = news ? `● ${news} · ${t("title")}` : t("title");
  }

  /** Also sounds for those that are new, and counts what is on the screen as seen. */
  #standingCalls() {
    const before = this.#known;
    for (const call of callsOf(this.#session)) {
      const plainToSee = isOnScreen(call) && !document.hidden;
      const isRoutine = call.quiet || (plainToSee && ROUTINE.includes(call.kind));
      if (!before.has(call.key) && !isRoutine) chime();
      if (plainToSee) call.settle?.();
    }
    const calls = callsOf(this.#session);
    this.#known = new Map(calls.map(({ key }) => [key, before.get(key) ?? { dismissed: false }]));
    return calls.filter(({ key }) => !this.#known.get(key)?.dismissed);
  }

  #linkTrouble() {
    const { phase, failure, inDoubt } = this.#session;
    if (phase === "online") return inDoubt ? t("no_answer") : "";
    return failure ? failureText(failure) : t("reconnecting");
  }

  /** @param {boolean} down */
  #noteOutage(down) {
    if (down && this.#session.games.unfinished.length) this.#outage ||= setTimeout(chime, BLIP_MS);
    if (down) return;
    clearTimeout(this.#outage);
    this.#outage = 0;
  }

  /** @type {(calls: Call[]) => (Action | null)[]} */
  #answers(calls) {
    const [first] = calls;
    if (!first) return [];
    const entries = calls.map((call) => ({ label: call.text, run: call.open.run }));
    const others = t("plus", { n: calls.length - 1 });
    return [
      calls.length > 1 ? { label: others, run: () => openMenu(t("notices"), entries) } : null,
      ...(first.answers ?? [
        { ...first.open, about: first.key, look: "primary" },
        this.#closing(() => this.#dismiss(first), first.key),
      ]),
    ];
  }

  /** @type {(run: () => void, about: string) => Action} */
  #closing(run, about) {
    return { label: t("dismiss"), icon: "close", look: "round", about, run };
  }

  /** @param {Call} call */
  #dismiss({ key, settle }) {
    this.#known.set(key, { dismissed: true });
    settle?.();
    this.#render();
  }
}
