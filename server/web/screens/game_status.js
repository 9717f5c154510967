// What a game's state means for this player, in a headline and a line below it.
/** @import { State, Summary } from "../types" */
import { beadsOf } from "../board/geometry.js";
import { t } from "../text/language.js";
import { nameOf } from "../text/names.js";
import {
  countdown,
  durationText,
  joined,
  kindText,
  outcomeText,
  reasonText,
  rulesText,
  seatName,
} from "../text/phrases.js";

/** @param {State} state */
export const isMyTurn = ({ status, you, turn }) =>
  status === "playing" && (you === turn || you === "both");

/** @param {State} state */
export const sharesPhone = ({ you, together }) => you === "both" || !!together;

/** @param {State} state */
export const canClaim = ({ claim_ms, received }) =>
  claim_ms !== null && Date.now() - received >= claim_ms;

/** @param {State} state How long until its player may give up waiting for the other. */
const timeToCallOff = ({ abort_ms, received }) => (abort_ms ?? Infinity) - (Date.now() - received);

/** @param {State} state */
export const canCallOff = (state) => timeToCallOff(state) <= 0;

/** @param {Summary} game */
export const hasGuru = ({ players }) => !!(players.red?.guru || players.blue?.guru);

/** @param {Summary} game */
export const hostIsAway = ({ status, players }) =>
  status === "waiting" && (players.red ?? players.blue)?.connected === false;

/** @type {(state: State, side: State["you"]) => boolean} */
export const hasMoved = ({ ply, unmoved }, side) =>
  side === "both" ? ply > 0 : !unmoved?.some((each) => each === side);

/** @param {State} state A finished one. One that was called off has no result to explain. */
const wentUnrated = ({ rated, result, unmoved }) =>
  rated && result?.reason !== "aborted" && unmoved;

/** @param {Summary} game Its players get no help from the Guru meanwhile, in any game. */
export const isStrictInPlay = ({ strict, status }) =>
  !!strict && (status === "playing" || status === "paused");

/** @param {State} state */
export const offerToMe = ({ offer, you }) => (offer && you && offer.by !== you ? offer : null);

/** @param {State} state */
export function headline(state) {
  if (state.status === "finished") return outcomeText(state, state.together ? null : state.you);
  if (hostIsAway(state)) return t("host_away");
  if (state.status === "waiting")
    return state.kept_for ? t("waiting_for", { name: nameOf(state.kept_for) }) : t("waiting");
  if (state.status === "paused") return t("paused");
  if (isMyTurn(state) && state.chain !== null)
    return t(state.can_end_chain ? "chain_open" : "chain_forced");
  if (state.you === state.turn && !state.together) return t("your_turn");
  return t(state.players[state.turn]?.guru ? "thinking" : "to_move", {
    name: seatName(state, state.turn),
  });
}

/** @param {State} state What comes of it if nobody captures any more. */
function stallText(state) {
  const n = state.rules.draw_turns - state.quiet;
  if (state.rules.stall === "draw") return t("turns_to_draw", { n });
  const lead = beadsOf(state.board, "red") - beadsOf(state.board, "blue");
  return t(lead ? "count_wins" : "count_draws", { n, name: t(lead > 0 ? "red" : "blue") });
}

/** @param {State} state */
function detail(state) {
  if (canClaim(state)) return t("may_claim");
  if (canCallOff(state)) return t("may_call_off");
  if (state.offer?.by === state.you) return t(`offered_${state.offer.kind}`);
  if (state.status === "finished")
    return reasonText(state) + (wentUnrated(state) ? ` ${t("not_rated")}` : "");
  if (state.status === "waiting") return rulesText(state);
  if (timeToCallOff(state) < Infinity && state.claim_ms === null)
    return t("call_off_in", { time: countdown(timeToCallOff(state)) });
  if (state.paused_by_organiser) return t("pause_organiser");
  if (state.pause === "restart" && state.strict && !state.event) return t("pause_restart_strict");
  if (state.pause) return t(`pause_${state.pause}`);
  if (state.no_show_ms && !hasMoved(state, state.turn))
    return joined(kindText(state), t("no_show_warning", { time: durationText(state.no_show_ms) }));
  const mustCapture = state.rules.forced_capture && state.legal[0]?.[2] !== undefined;
  if (isMyTurn(state) && state.chain === null && mustCapture) return t("must_capture");
  return joined(kindText(state), stallText(state));
}

/** @type {(state: State) => [headline: string, detail: string, tone: string]} */
export function statusOf(state) {
  const offer = offerToMe(state);
  if (offer)
    return [t(`asks_${offer.kind}`, { name: seatName(state, offer.by) }), headline(state), "call"];
  const tone = state.result ? "result" : isMyTurn(state) ? "call" : "";
  return [headline(state), detail(state), tone];
}
