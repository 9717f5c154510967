// The people who share this phone: switching between them, adding one and taking one off it.
/** @import { Named } from "../types" */
/** @import { Player } from "../net/memory.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { recall } from "../net/memory.js";
import {
  asNamed,
  currentPlayer,
  forgetOnServer,
  forgetPlayer,
  hasPlayer,
  hasRoom,
  idOf,
  MOST_PLAYERS,
  otherPlayers,
} from "../net/players.js";
import { loadScreens, t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { button } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { rewriteAddress, routes } from "../ui/routes.js";
import { confirmFirst, menu, openSheet } from "../ui/sheet.js";

/** @param {Partial<Player>} player */
const named = (player) => ({ name: nameOf(asNamed(player)) });

/** Namesakes must all be known before the first of them is put into words. */
function everyoneElse() {
  if (hasPlayer()) named(currentPlayer());
  otherPlayers().forEach(named);
  return otherPlayers();
}

/**
 * Opens a sheet that must first be fetched, unless the player has moved on by then.
 * @param {(sheets: typeof import("./recovery.js")) => unknown} open
 */
export async function withRecovery(open) {
  const place = () => document.querySelector("dialog") ?? location.hash;
  const from = place();
  const sheets = await loadScreens("recovery", "club");
  if (from === place()) await open(sheets);
}

/** @param {Session} session The ways to be the same player elsewhere. */
export const awayButtons = (session) =>
  session.phase === "elsewhere"
    ? []
    : [
        button({
          label: t("your_card"),
          icon: "card",
          run: () => withRecovery(({ showOwnCard }) => showOwnCard(session)),
        }),
        button({
          label: t("other_phone"),
          icon: "phone",
          run: () => withRecovery(({ showOtherPhone }) => showOtherPhone(session)),
        }),
      ];

/** @type {(session: Session, other: Named, begin?: () => unknown) => Action} */
export const togetherAction = (session, other, begin) => ({
  label: t("together"),
  look: "primary",
  run: () => withRecovery(({ showSharing }) => showSharing(session, other, begin)),
});

/** @param {Session} session Whom the player can play on this phone, as themselves. */
export function partnerButtons(session) {
  /** @type {(label: string, other?: Named) => HTMLElement} */
  const against = (label, other) =>
    button({
      label,
      run: () => withRecovery(({ setUpTogether }) => setUpTogether(session, other)),
    });
  const known = everyoneElse().flatMap((other) => {
    const [id, name = ""] = [idOf(other), other.name];
    return id ? [against(t("against", named(other)), { id, name })] : [];
  });
  return h(
    "div",
    { class: "menu" },
    h("b", {}, t("as_yourselves")),
    ...known,
    against(t("against_card")),
  );
}

/** @type {(session: Session, next?: Partial<Player>) => Promise<void>} */
async function takeOff(session, next) {
  await forgetOnServer(idOf(currentPlayer()));
  rewriteAddress(routes.lobby);
  // Without a token or an id, they are not put by.
  session.dropToken();
  session.switchTo(next);
}

/** @type {(session: Session, player: Partial<Player>) => void} */
function handOver(session, player) {
  const run = () => {
    rewriteAddress(routes.lobby);
    session.switchTo(player);
  };
  const isPlaying = session.phase !== "elsewhere" && session.games.unfinished.length > 0;
  if (!isPlaying && !session.isOrganiser) return run();
  const me = named(currentPlayer());
  openSheet(
    t(isPlaying ? "switch_sure" : "lend_sure"),
    isPlaying && h("p", { class: "told" }, ...phrase(t("switch_outcome", me))),
    session.isOrganiser && h("p", {}, t("lend_outcome")),
    menu([
      { label: t("switch_player"), look: "primary", run },
      ...(isPlaying
        ? [{ label: t("switch_and_go"), run: () => askToTakeOff(session, player) }]
        : []),
      { label: t("cancel"), run() {} },
    ]),
  );
}

/** @type {(session: Session, next?: Partial<Player>) => void} */
const askToTakeOff = (session, next) =>
  confirmRemoval(currentPlayer(), () => takeOff(session, next));

/** @type {(player: Partial<Player>, run: () => unknown) => void} */
const confirmRemoval = (player, run) =>
  confirmFirst({
    question: t("remove_sure", named(player)),
    outcome: t("remove_outcome"),
    yes: { label: t("remove"), look: "danger", run },
  });

/** @type {(session: Session, player: Partial<Player>) => HTMLElement} */
const playAs = (session, player) =>
  button({ label: t("play_as", named(player)), run: () => handOver(session, player) });

/** @param {Session} session For the doors, where whoever is current may not get in. */
export const returnButtons = (session) => everyoneElse().map((other) => playAs(session, other));

/** @type {(session: Session, player: Partial<Player>) => HTMLElement} */
function otherRow(session, player) {
  const forget = async () => {
    await forgetOnServer(idOf(player));
    forgetPlayer(player);
    // Their link must go with them.
    if (idOf(player) === recall("partner")) session.partner.part();
    showPeople(session);
  };
  const label = t("remove_named", named(player));
  const remove = button({
    label,
    icon: "close",
    look: "round",
    run: () => confirmRemoval(player, forget),
  });
  return h("div", { class: "inline" }, playAs(session, player), remove);
}

/** @param {Session} session */
export function showPeople(session) {
  const others = everyoneElse();
  openSheet(
    t("switch_player"),
    h("p", {}, ...phrase(t("playing_as", named(currentPlayer())))),
    h("p", { class: "note" }, t("people_note")),
    ...others.map((other) => otherRow(session, other)),
    hasRoom()
      ? button({ label: t("add_player"), look: "primary", run: () => handOver(session, {}) })
      : h("p", { class: "note" }, t("people_full", { n: MOST_PLAYERS })),
    ...awayButtons(session),
    hasPlayer() && button({ label: t("take_me_off"), run: () => askToTakeOff(session) }),
  );
}
