// The people who share this phone: switching between them, adding one and removing one.
/** @import { Player } from "../net/memory.js" */
/** @import { Session } from "../net/session.js" */
import { recall } from "../net/memory.js";
import { forgetPlayer, MOST_PLAYERS, otherPlayers } from "../net/players.js";
import { loadScreens, t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { button } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { rewriteAddress, routes } from "../ui/routes.js";
import { confirmFirst, openSheet } from "../ui/sheet.js";

/** @param {Partial<Player>} player */
const named = ({ id, name = "", looks }) => ({
  name: nameOf({ id: id?.split(" ")[1] ?? null, name, looks }),
});

const current = () => ({ id: recall("id"), name: recall("name"), looks: recall("looks") });

/** Namesakes must all be known before the first of them is put into words. */
function everyoneElse() {
  if (recall("token")) named(current());
  otherPlayers().forEach(named);
  return otherPlayers();
}

/** @param {Session} session */
export const otherPhoneButton = (session) =>
  session.has("people") &&
  session.phase !== "elsewhere" &&
  button({
    label: t("other_phone"),
    icon: "phone",
    run: async () => {
      const from = document.querySelector("dialog");
      const { showOtherPhone } = await loadScreens("recovery", "club");
      if (from?.isConnected) showOtherPhone(session);
    },
  });

/** @type {(session: Session, player: Partial<Player>) => void} */
function handOver(session, player) {
  const run = () => {
    rewriteAddress(routes.lobby);
    session.switchTo(player);
  };
  if (session.phase === "elsewhere" || !session.games.unfinished.length) return run();
  confirmFirst({
    question: t("switch_sure"),
    outcome: t("switch_outcome", named(current())),
    yes: { label: t("switch_player"), look: "primary", run },
  });
}

/** @type {(session: Session, player: Partial<Player>) => HTMLElement} */
const playAs = (session, player) =>
  button({ label: t("play_as", named(player)), run: () => handOver(session, player) });

/** @param {Session} session For the doors, where whoever is current may not get in. */
export const returnButtons = (session) => everyoneElse().map((other) => playAs(session, other));

/** @type {(session: Session, player: Partial<Player>) => HTMLElement} */
function otherRow(session, player) {
  const forget = () => (forgetPlayer(player), showPeople(session));
  const run = () =>
    confirmFirst({
      question: t("remove_sure", named(player)),
      outcome: t("remove_outcome"),
      yes: { label: t("remove"), look: "danger", run: forget },
    });
  const label = t("remove_named", named(player));
  const remove = button({ label, icon: "close", look: "round", run });
  return h("div", { class: "inline" }, playAs(session, player), remove);
}

/** @param {Session} session */
export function showPeople(session) {
  const others = everyoneElse();
  openSheet(
    t("switch_player"),
    h("p", {}, ...phrase(t("playing_as", named(current())))),
    h("p", { class: "note" }, t("people_note")),
    ...others.map((other) => otherRow(session, other)),
    others.length + 1 < MOST_PLAYERS
      ? button({ label: t("add_player"), look: "primary", run: () => handOver(session, {}) })
      : h("p", { class: "note" }, t("people_full", { n: MOST_PLAYERS })),
    otherPhoneButton(session),
  );
}
