// Answering a challenge.
/** @import { Challenge } from "../types" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { otherPlayer } from "../net/players.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import { oddities, rulesText } from "../text/phrases.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { closeSheet, menu, openSheet } from "../ui/sheet.js";

/** @type {(session: Session, game: string) => Promise<unknown>} */
export const decline = (session, game) => session.request("decline_challenge", { game });

/** @param {Challenge} challenge */
export const challengeText = ({ from }) => t("challenges_you", { name: nameOf(from) });

/** @type {(session: Session, challenge: Challenge) => Action[]} */
function answers(session, { game, from }) {
  const join = async () => go(routes.game((await session.request("join", { game })).game));
  // Whoever made it on this phone is away, or would be once the game began. The table offers a way.
  const accept = otherPlayer(from.id) ? () => go(routes.game(game)) : join;
  return [
    { label: t("accept"), about: game, look: "primary", run: accept },
    { label: t("decline"), about: game, run: () => decline(session, game) },
  ];
}

/** @type {(session: Session, challenge: Challenge) => void} With all its terms. */
export function showChallenge(session, challenge) {
  const isClosed = () => !session.inbox.challenges.has(challenge.game);
  if (isClosed()) return toast(t("challenge_over"));
  const shown = openSheet(
    challengeText(challenge),
    h("p", {}, t(`you_play_${challenge.side}`)),
    h("p", {}, rulesText(challenge)),
    challenge.rated && h("p", { class: "note" }, `${t("rated")}: ${t("rated_note")}`),
    challenge.strict && h("p", { class: "note" }, `${t("strict")}: ${t("strict_note")}`),
    menu(answers(session, challenge)),
  );
  session.on("inbox", () => isClosed() && (closeSheet(), toast(t("challenge_over"))), shown);
}

/** @type {(session: Session, challenge: Challenge) => Action[]} The bar has room for a clock alone. */
export function quickAnswers(session, challenge) {
  const [accept, refuse] = answers(session, challenge);
  const showTerms = () => showChallenge(session, challenge);
  return [oddities(challenge) ? { ...accept, run: showTerms } : accept, refuse];
}
