// Any game, turn by turn, with an address to share and its record to download.
/** @import { State, Turn } from "../types" */
/** @import { Position } from "../net/history.js" */
/** @import { Session } from "../net/session.js" */
import { Board } from "../board/board.js";
import { opponentOf } from "../board/geometry.js";
import { allPages, positionsOf } from "../net/history.js";
import { failureOf } from "../net/link.js";
import { t } from "../text/language.js";
import {
  failureText,
  notation,
  outcomeText,
  ownSide,
  reasonText,
  seatName,
  turnText,
} from "../text/phrases.js";
import { onArrows } from "../ui/arrows.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { announce } from "../ui/notices.js";
import { lastSeen, openReview, rewriteAddress, routes } from "../ui/routes.js";
import { Slots } from "../ui/slots.js";
import { showInvite } from "./invite.js";
import { Plate, Table } from "./table.js";

const AUTOPLAY_MS = 700;

/** @type {(session: Session, game: string) => Promise<void>} */
async function saveRecord(session, game) {
  const pieces = (await allPages(session, "record", game)).map((page) => page.text);
  download(`battisi-${game}.txt`, "text/plain", pieces);
}

class Replay {
  /** @type {State | null} */
  state = null;
  /** @type {Position[]} */
  #frames = [];
  #index = 0;
  #playing = false;
  #flipped = false;
  #timer = 0;
  #far = new Plate();
  #near = new Plate();
  #board = new Board();
  #beside = new Slots("answers");
  /** @type {HTMLInputElement} */
  #slider = h("input", {
    type: "range",
    "aria-label": t("turn"),
    oninput: () => this.seek(this.#slider.valueAsNumber),
  });
  #session;
  table = new Table({
    kind: "replay",
    back: lastSeen.archive,
    top: h("div", { class: "inline" }, this.#far.element, this.#beside.element),
    board: this.#board.element,
    bottom: h("div", {}, this.#near.element, this.#slider),
    flip: () => ((this.#flipped = !this.#flipped), this.seek(this.#index, this.#playing)),
  });

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.table.say(t("loading"));
  }

  /** @type {(game: string, turn: number) => Promise<void>} */
  async load(game, turn) {
    const state = await this.#session.request("sync", { game });
    this.#frames = await positionsOf(this.#session, game);
    this.state = state;
    this.#slider.max = String(this.#frames.length - 1);
    if (state.result && state.ply > 0 && this.#session.has("review"))
      this.#beside.show([{ label: t("review"), run: () => openReview(state.game, this.#index) }]);
    this.table.carryOn();
    this.seek(turn);
  }

  /** @param {number} turns */
  step(turns) {
    this.seek(this.#index + turns);
  }

  /** @type {(index: number, playing?: boolean) => Promise<void>} */
  async seek(index, playing = false) {
    const { state } = this;
    if (!state || !this.table.element.isConnected) return;
    const end = this.#frames.length - 1;
    clearTimeout(this.#timer);
    const here = (this.#index = Math.max(0, Math.min(end, index)));
    this.#playing = playing && here < end;
    this.#slider.value = String(here);
    const bottom = this.#flipped ? opponentOf(ownSide(state)) : ownSide(state);
    const frame = this.#frames[here];
    this.#near.show(state, bottom, frame.board, this.#frames[0].board);
    this.#far.show(state, opponentOf(bottom), frame.board, this.#frames[0].board);
    rewriteAddress(routes.replay(state.game, here));
    this.#describe(state, frame.last, end);
    this.#offerControls(state, end);
    await this.#board.show({ ...frame, bottom });
    if (!this.#playing || here !== this.#index || !this.table.element.isConnected) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.seek(here + 1, true), AUTOPLAY_MS);
  }

  /** @type {(state: State, last: Turn | null, end: number) => void} */
  #describe(state, last, end) {
    if (last) announce(turnText(seatName(state, last.side), last));
    const played = last && notation(last.path, last.captured.length > 0);
    const turn = t("turn_of", { n: this.#index, of: end });
    if (this.#index < end)
      return this.table.say(turn, played ?? t("table_code", { code: state.game }));
    const detail = [reasonText(state), [turn, played].filter(Boolean).join(": ")];
    this.table.say(outcomeText(state), detail.join(" ").trim(), "result");
  }

  /** @type {(state: State, end: number) => void} */
  #offerControls({ game }, end) {
    const [index, playing] = [this.#index, this.#playing];
    const autoplay = () => void this.seek(playing ? index : index < end ? index + 1 : 0, !playing);
    const share = () => (this.seek(index), showInvite(this.#session, { game, turn: index }));
    const look = "round";
    const stepping = /** @type {const} */ ({ look, repeats: true });
    this.table.offer([
      { label: t("to_start"), icon: "first", ...stepping, run: () => void this.seek(0) },
      { label: t("previous"), icon: "back", ...stepping, run: () => this.step(-1) },
      {
        label: t(playing ? "offer_pause" : "autoplay"),
        icon: playing ? "pause" : "play",
        look,
        run: autoplay,
      },
      { label: t("next"), icon: "next", ...stepping, run: () => this.step(1) },
      { label: t("to_end"), icon: "last", ...stepping, run: () => void this.seek(end) },
      { label: t("share"), icon: "share", look, run: share },
      { label: t("download"), icon: "download", look, run: () => saveRecord(this.#session, game) },
    ]);
  }
}

/** @type {import("./router.js").Screen} */
export function replayScreen(session, signal, game = "", turn = "") {
  const replay = new Replay(session);
  const load = () =>
    replay.load(game, Math.floor(Number(turn)) || 0).catch((error) => {
      const failure = failureOf(error);
      replay.table.giveUp(failureText(failure), failure.code === "no_such_game" ? null : load);
    });
  load();
  session.on("phase", (phase) => phase === "online" && !replay.state && load(), signal);
  onArrows((turns) => replay.step(turns), signal);
  return replay.table.element;
}
