// Two people play each other as themselves, on one phone.
/** @import { Named } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Child } from "../ui/dom.js" */
import { forgetOnServer, hasRoom, MOST_PLAYERS, noteOther, otherPlayer } from "../net/players.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { BadField, form } from "../ui/controls.js";
import { h, phrase } from "../ui/dom.js";
import { go, routes } from "../ui/routes.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { blaming } from "./fields.js";
import { AT_THE_DOOR, secretField, typedSecret } from "./secrets.js";
import { chosenTerms, sideChips, termFields } from "./setup.js";

/** @type {(session: Session, data: FormData, wanted?: Named) => Promise<Named>} */
async function addByCard(session, data, wanted) {
  const me = session.welcome?.player.id;
  const entering = session.helloAside({ code: typedSecret(data, "code") });
  const welcome = await blaming("code", AT_THE_DOOR, entering);
  const { player } = welcome;
  if (player.id !== me && player.id === (wanted ?? player).id) return (noteOther(welcome), player);
  if (player.id !== me && !otherPlayer(player.id)) await forgetOnServer(player.id);
  throw new BadField("code", t("card_is_for", { name: nameOf(player) }));
}

/** @type {(session: Session, data: FormData, other?: Named) => Promise<Named>} */
async function seat(session, data, other) {
  const partner = other && otherPlayer(other.id) ? other : await addByCard(session, data, other);
  if (session.isOrganiser) await session.role.stepDown();
  await session.partner.seat(partner.id);
  return partner;
}

/** @type {(session: Session, other: Named | undefined, submit: (data: FormData) => unknown, ...fields: Child[]) => void} */
function ask(session, other, submit, ...fields) {
  const needsCard = !otherPlayer(other?.id);
  const title = other ? t("against", { name: nameOf(other) }) : t("against_card");
  if (needsCard && !hasRoom())
    return void openSheet(title, h("p", {}, t("people_full", { n: MOST_PLAYERS })));
  openSheet(
    title,
    form(
      submit,
      h("p", {}, ...phrase(t("together_note"))),
      session.isOrganiser && h("p", { class: "note" }, t("lend_outcome")),
      needsCard && secretField("code", t("their_card")),
      needsCard && h("small", {}, t("their_card_note")),
      ...fields,
      h("button", { class: "primary" }, t("start")),
    ),
  );
}

/** @type {(session: Session, other: Named, begin?: () => unknown) => void} For a game or board that they have. */
export const showSharing = (session, other, begin) =>
  ask(session, other, async (data) => {
    await seat(session, data, other);
    closeSheet();
    await begin?.();
  });

/** @type {(session: Session, other?: Named) => void} */
export function setUpTogether(session, other) {
  const start = async (/** @type {FormData} */ data) => {
    const terms = { ...chosenTerms(data), patient: true };
    const { id } = await seat(session, data, other);
    const { game } = await session.request("challenge", { player: id, ...terms });
    await session.partner.request("join", { game }).finally(() => go(routes.game(game)));
  };
  if (!session.welcome) return;
  const offer = { hidden: true, rated: session.has("ratings"), open: true };
  ask(session, other, start, sideChips(), termFields(session.welcome, offer));
}
