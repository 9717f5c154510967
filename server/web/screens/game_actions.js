// The buttons that a game's state calls for. The server still judges every request.
/** @import { OfferKind, State, StateRequest } from "../types" */
/** @import { Leaving } from "../net/leaving.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Action } from "../ui/controls.js" */
import { opponentOf } from "../board/geometry.js";
import { Refusal } from "../net/link.js";
import { otherPlayer } from "../net/players.js";
import { t } from "../text/language.js";
import {
  durationText,
  levelName,
  opponentName,
  ownSide,
  rulesText,
  seatName,
} from "../text/phrases.js";
import { h } from "../ui/dom.js";
import { go, openReview, routes, trials } from "../ui/routes.js";
import { confirmFirst, openMenu } from "../ui/sheet.js";
import { decline } from "./challenges.js";
import { languageSwitch } from "./fields.js";
import {
  canCallOff,
  canClaim,
  hasGuru,
  hasMoved,
  hostIsAway,
  isMyTurn,
  isStrictInPlay,
  offerToMe,
  sharesPhone,
} from "./game_status.js";
import { showInvite } from "./invite.js";
import { togetherAction } from "./people.js";
import { soundSwitch } from "./settings.js";
import { chooseGuru, setUpGame } from "./setup.js";

/**
 * @typedef {object} Context
 * @property {Session} session
 * @property {State} state The one that the buttons are shown for.
 * @property {() => State} now The one on the board by the time of a tap in a sheet.
 * @property {string} [nextLevel] The one to suggest.
 * @property {() => unknown} hint
 * @property {() => unknown} endChain
 * @property {() => void} flip
 * @property {() => void} redraw
 */

/** @type {(context: Context) => Context} */
const afresh = (context) => ({ ...context, state: context.now() });

/**
 * With its `seq`, the server refuses an offer or an answer that a move has overtaken.
 * @type {(context: Context, type: StateRequest, kind?: OfferKind) => () => Promise<State>}
 */
const asking =
  ({ session, state }, type, kind) =>
  () =>
    session
      .actorIn(state)
      .request(type, { game: state.game, ...(kind && { kind, seq: state.seq }) });

/** @type {(state: State, kind: OfferKind) => boolean} */
const isOffering = ({ offer, you }, kind) => offer?.kind === kind && offer.by === you;

/** @type {(context: Context, kind: OfferKind) => Action} */
const offering = (context, kind) => ({
  label: t(`offer_${kind}`),
  about: String(context.state.seq),
  run: asking(context, "offer", kind),
  disabled: isOffering(context.state, kind),
});

/** @type {(state: State, usual: string) => string} In a knockout, somebody wins even so. */
function afterDraw({ event }, usual) {
  if (event?.tie_break) return t("draw_in_tie_break");
  return event?.round_of ? t("draw_in_knockout") : usual;
}

/** @type {(context: Context) => Action} An offer cannot be withdrawn, and may be taken at once. */
function offeringDraw(context) {
  const run = () => {
    const asked = afresh(context);
    const alone = asked.state.you === "both";
    const name = opponentName(asked.state);
    confirmFirst({
      question: alone ? t("draw_both_sure") : t("draw_sure", { name }),
      outcome: afterDraw(asked.state, alone ? t("draw_both_outcome") : t("draw_outcome", { name })),
      yes: { label: t(alone ? "draw_both" : "offer_draw"), run: asking(asked, "offer", "draw") },
      no: t("keep_playing"),
    });
  };
  return { label: t("offer_draw"), run, disabled: context.state.offer?.kind === "draw" };
}

/** @type {(context: Context, how: Leaving) => () => Promise<void>} */
const leave = (context, how) => async () => {
  const { session, state, now, redraw } = context;
  // A table is not to be closed on someone who has sat down meanwhile.
  if (now().result || (state.status === "waiting" && now().status !== "waiting"))
    throw new Refusal({ code: "stale_seq" });
  await session.actorIn(state).leave(how, state.game).finally(redraw);
  if (state.status === "waiting") go(routes.lobby);
};

/** @type {(context: Context, label: string) => Action} */
function aborting(context, label) {
  const { status, kept_for } = context.state;
  const what = status !== "waiting" ? "abort" : kept_for ? "withdraw" : "close_table";
  const run = () =>
    confirmFirst({
      question: t(`${what}_sure`),
      outcome: t(`${what}_outcome`, { name: opponentName(context.state) }),
      yes: { label, look: "danger", run: leave(context, "abort") },
      no: t(status === "playing" ? "keep_playing" : "keep_waiting"),
    });
  return { label, look: "danger", run };
}

/** @type {(context: Context) => Action} */
function resigning(context) {
  const { state } = context;
  const side = state.you === "both" ? state.turn : ownSide(state);
  const names = { loser: seatName(state, side), name: seatName(state, opponentOf(side)) };
  const outcome = t(sharesPhone(state) ? "resign_both_outcome" : "resign_outcome", names);
  /** @type {Action} */
  const yes = { label: t("resign"), look: "danger", run: leave(context, "resign") };
  const no = t("keep_playing");
  return { ...yes, run: () => confirmFirst({ question: t("resign_sure"), outcome, yes, no }) };
}

/** @type {(context: Context) => Action[]} */
function waysOut(context) {
  const { state } = context;
  if (!state.you || state.result) return [];
  if (state.status === "waiting")
    return [aborting(context, t(state.kept_for ? "withdraw" : "close_table"))];
  const mustResign = state.strict || state.paused_by_organiser || hasMoved(state, state.you);
  return [mustResign ? resigning(context) : aborting(context, t("abort"))];
}

/** @type {(context: Context, usual?: boolean) => Action | null} With `usual`, only for one of this phone's players. */
function sharing({ session, state }, usual = false) {
  const { you, players, kept_for, game, result, together } = state;
  const seat = you ? players[opponentOf(ownSide(state))] : (players.red ?? players.blue);
  const other = seat ? !seat.connected && seat.id && { id: seat.id, name: seat.name } : kept_for;
  if (!other || result || together || (usual && !otherPlayer(other.id))) return null;
  const sitDown = () => (you ? session.partner : session).request("join", { game });
  return togetherAction(session, other, state.status === "waiting" ? sitDown : undefined);
}

/** @type {(state: State) => Action} */
const replaying = ({ game }) => ({ label: t("replay"), run: () => go(routes.replay(game)) });

/** @param {Context} context */
function showMore(context) {
  const { session, state, flip } = context;
  const { you, status, game, strict } = state;
  const pause = () => asking(afresh(context), "offer", "pause")();
  const share = you && sharing(context);
  const entries = [
    ...(share ? [share] : []),
    ...(you && (status === "playing" || status === "paused") ? [offeringDraw(context)] : []),
    ...(you && status === "playing" && !strict
      ? [{ ...offering(context, "pause"), run: pause }]
      : []),
    ...(state.result && state.ply > 0 && session.has("review") ? [replaying(state)] : []),
    { label: t("flip"), run: flip },
    { label: t("rules"), run: () => go(routes.rules(game)) },
    ...(status === "waiting"
      ? []
      : [{ label: t("invite_watcher"), run: () => showInvite(session, { game }) }]),
    ...(session.isOrganiser
      ? [{ label: t("organiser"), run: () => go(routes.organiser("game", game)) }]
      : []),
    ...waysOut(context),
  ];
  openMenu(
    t("table_code", { code: game }),
    entries,
    h("p", { class: "note" }, rulesText(state)),
    languageSwitch(),
    soundSwitch(),
  );
}

/** @type {(context: Context) => (Action | null)[]} */
function whileWaiting(context) {
  const { session, state } = context;
  const { game, you, kept_for } = state;
  if (!you) {
    /** @type {Action} */
    const join = {
      label: t("join"),
      look: "primary",
      run: asking(context, "join"),
      disabled: hostIsAway(state),
    };
    if (!kept_for) return [sharing(context, true) ?? join, null];
    if (kept_for.id !== session.welcome?.player.id) return [null, null];
    return [
      sharing(context, true) ?? { ...join, label: t("accept") },
      { label: t("decline"), run: () => decline(session, game) },
    ];
  }
  if (kept_for) return [sharing(context, true), aborting(context, t("withdraw"))];
  const invite = () => showInvite(session, { game, note: absenceNote(context) });
  return [
    { label: t("invite"), icon: "invite", look: "primary", run: invite },
    state.rated ? null : { label: t("seat_guru"), run: () => chooseGuru(session, state) },
  ];
}

/** @param {Context} context A host is about to leave for another app, to send the address. */
function absenceNote({ session, state }) {
  const ms = session.welcome?.limits.reconnect_ms ?? 0;
  return state.patient ? t("table_waits") : t("table_closes", { time: durationText(ms) });
}

/** @type {(context: Context) => (Action | null)[]} */
function afterwards(context) {
  const { session, state } = context;
  const { game, you, rematch, players, ply, event } = state;
  const review = { label: t("review"), run: () => openReview(game) };
  const study = ply === 0 ? null : session.has("review") ? review : replaying(state);
  const look = "primary";
  const origin = trials.get(game);
  if (origin)
    return [{ label: t("back_to_review"), look, run: () => go(routes.review(...origin)) }, null];
  if (event)
    return [
      { label: t("standings"), look, run: () => go(routes.event(event.id, "standings")) },
      study,
    ];
  if (rematch) return [{ label: t("next_game"), look, run: () => go(routes.game(rematch)) }, study];
  if (you && players.red && players.blue) return [{ ...offering(context, "rematch"), look }, study];
  return [{ label: t("lobby"), look, run: () => go(routes.lobby) }, study];
}

/** @type {(context: Context) => (Action | null)[]} */
function inPlay(context) {
  const { session, state, hint, endChain } = context;
  if (!state.you) return [null, null];
  // It is the turn just played that two on one phone want back.
  const you = (state.together && state.last?.side) || state.you;
  const takeback = offering({ ...context, state: { ...state, you } }, "takeback");
  // Asking for what the opponent has asked for would grant their request, and undo their turn.
  const disabled =
    state.offer?.kind === "takeback" || !hasMoved(state, you) || state.pause !== null;
  /** @type {Action | null} */
  const undo = state.strict ? null : { ...takeback, icon: "undo", disabled };
  if (isMyTurn(state) && state.can_end_chain)
    return [{ label: t("end_chain"), look: "primary", run: endChain }, undo];
  if (state.strict || (state.you !== "both" && !hasGuru(state)))
    return [offeringDraw(context), undo];
  const unaided = !isMyTurn(state) || session.games.all.some(isStrictInPlay);
  return [{ label: t("hint"), icon: "hint", run: hint, disabled: unaided }, undo];
}

/** @type {(context: Context) => (Action | null)[]} The bottom row, which always has three places. */
export function actionsFor(context) {
  const { status } = context.state;
  const main = status === "waiting" ? whileWaiting : status === "finished" ? afterwards : inPlay;
  return [...main(context), { label: t("more"), icon: "more", run: () => showMore(context) }];
}

/** @type {(context: Context, kind: OfferKind) => Action[]} */
function answering(context, kind) {
  const about = `${kind} ${context.state.seq}`;
  const accept = asking(context, "accept", kind);
  const acceptDraw = () =>
    confirmFirst({
      question: t("accept_draw_sure", { name: opponentName(context.state) }),
      outcome: afterDraw(context.state, t("draw_both_outcome")),
      yes: { label: t("draw_both"), look: "primary", run: accept },
      no: t("keep_playing"),
    });
  return [
    { label: t("accept"), about, look: "primary", run: kind === "draw" ? acceptDraw : accept },
    { label: t("decline"), about, run: asking(context, "decline", kind) },
  ];
}

/** @type {(context: Context) => Action} */
function claiming(context) {
  /** @type {Action} */
  const yes = { label: t("claim"), look: "primary", run: asking(context, "claim") };
  const outcome = t("claim_outcome", { name: opponentName(context.state) });
  const no = t("keep_waiting");
  return { ...yes, run: () => confirmFirst({ question: t("claim_sure"), outcome, yes, no }) };
}

/** @type {(context: Context) => (Action | null)[]} The choices that come unasked, beside the message. */
export function answersFor(context) {
  const { session, state, nextLevel } = context;
  const offer = offerToMe(state);
  if (offer) return answering(context, offer.kind);
  if (nextLevel) {
    const label = t("play_level", { level: levelName(nextLevel) });
    return [null, { label, look: "primary", run: () => setUpGame(session, "guru", nextLevel) }];
  }
  /** @type {Action} */
  const resume = { label: t("resume"), look: "primary", run: asking(context, "resume") };
  const mayResume = state.you && state.pause === "agreed" && !state.paused_by_organiser;
  const share = state.you && state.status !== "waiting" ? sharing(context, true) : null;
  return [
    canCallOff(state) ? aborting(context, t("call_off")) : share,
    canClaim(state) ? claiming(context) : mayResume ? resume : null,
  ];
}
