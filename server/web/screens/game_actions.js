// The buttons that a game's state calls for. The server still judges every request.
/** @import { OfferKind, State, StateRequest } from "../messages" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { codeOf } from "../net/link.js";
import { t } from "../text/language.js";
import { rulesText } from "../text/phrases.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { openMenu } from "../ui/sheet.js";
import { canClaim, isMyTurn, offerToMe } from "./game_status.js";
import { showInvite } from "./invite.js";
import { languageSwitch } from "./settings.js";
import { chooseGuru } from "./setup.js";

/** @typedef {{session: Session, state: State, hint(): unknown, endChain(): unknown, flip(): void}} Context */

/** @type {(context: Context, type: StateRequest, fields?: object) => () => Promise<State>} */
const asking =
  ({ session, state }, type, fields) =>
  () =>
    session.request(type, { game: state.game, ...fields });

/** @type {(context: Context, kind: OfferKind) => Action} */
function offering(context, kind) {
  const { offer, you, players } = context.state;
  const byGuru = kind === "draw" && (players.red?.guru || players.blue?.guru);
  const run = () =>
    asking(context, "offer", { kind })().catch((error) =>
      byGuru && codeOf(error) === "not_allowed" ? toast(t("guru_plays_on")) : Promise.reject(error),
    );
  return { label: t(`offer_${kind}`), run, disabled: offer?.kind === kind && offer.by === you };
}

/** @param {State} state */
const hasMoved = ({ ply, last, you }) =>
  ply > 1 || (ply === 1 && (you === "both" || last?.side === you));

/** @type {(context: Context) => Action} */
function leaving(context) {
  const { session, state } = context;
  if (!hasMoved(state) && session.phase === "online") {
    return { label: t("abort"), look: "danger", run: asking(context, "abort") };
  }
  /** @type {Action} */
  const resign = { label: t("resign"), look: "danger", run: () => session.resign(state.game) };
  const stay = { label: t("keep_playing"), run() {} };
  return { ...resign, run: () => openMenu(t("resign_sure"), [resign, stay]) };
}

/** @type {(context: Context) => Action} */
function more(context) {
  const { state, flip } = context;
  const offers =
    state.you && state.status === "playing"
      ? [offering(context, "draw"), offering(context, "pause")]
      : [];
  const entries = [
    ...offers,
    { label: t("flip"), run: flip },
    { label: t("invite_watcher"), run: () => showInvite(state.game) },
    ...(state.you ? [leaving(context)] : []),
  ];
  const title = t("table_code", { code: state.game });
  const run = () =>
    openMenu(title, entries, h("p", { class: "note" }, rulesText(state)), languageSwitch());
  return { label: t("more"), icon: "more", run };
}

/** @type {(context: Context) => Action[]} */
function whileWaiting(context) {
  const { session, state } = context;
  if (!state.you) return [{ label: t("join"), look: "primary", run: asking(context, "join") }];
  return [
    { label: t("invite"), icon: "invite", look: "primary", run: () => showInvite(state.game) },
    { label: t("seat_guru"), run: () => chooseGuru(session, state.game) },
    { label: t("cancel"), run: () => asking(context, "abort")().then(() => go(routes.lobby)) },
  ];
}

/** @type {(context: Context) => Action[]} */
function afterwards(context) {
  const { game, you, rematch, players, ply } = context.state;
  /** @type {Action[]} */
  const actions = [{ label: t("lobby"), run: () => go(routes.lobby) }];
  if (ply > 0) actions.unshift({ label: t("replay"), run: () => go(routes.replay(game)) });
  if (rematch)
    actions.unshift({
      label: t("next_game"),
      look: "primary",
      run: () => go(routes.game(rematch)),
    });
  else if (you && players.red && players.blue)
    actions.unshift({ ...offering(context, "rematch"), look: "primary" });
  return actions;
}

/** @type {(context: Context) => Action[]} */
function inPlay(context) {
  const { state, hint, endChain } = context;
  if (!state.you) return [];
  if (canClaim(state))
    return [{ label: t("claim"), look: "primary", run: asking(context, "claim") }];
  if (state.pause === "agreed")
    return [{ label: t("resume"), look: "primary", run: asking(context, "resume") }];
  if (state.pause) return [];
  if (isMyTurn(state) && state.can_end_chain) {
    return [{ label: t("end_chain"), icon: "check", look: "primary", run: endChain }];
  }
  const undo = offering(context, "takeback");
  const alone = state.you === "both" || state.players.red?.guru || state.players.blue?.guru;
  return [
    alone
      ? { label: t("hint"), icon: "hint", run: hint, disabled: !isMyTurn(state) }
      : offering(context, "draw"),
    { ...undo, icon: "undo", disabled: undo.disabled || !hasMoved(state) },
  ];
}

/** @type {(context: Context) => Action[]} */
export function actionsFor(context) {
  const { status } = context.state;
  const offer = offerToMe(context.state);
  if (offer) {
    return [
      { label: t("accept"), look: "primary", run: asking(context, "accept", { kind: offer.kind }) },
      { label: t("decline"), run: asking(context, "decline", { kind: offer.kind }) },
    ];
  }
  if (status === "waiting") return whileWaiting(context);
  return status === "finished" ? afterwards(context) : [...inPlay(context), more(context)];
}
