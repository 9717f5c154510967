// A live game, played or watched.
/** @import { Hop, State } from "../types" */
/** @import { Session } from "../net/session.js" */
import { Board } from "../board/board.js";
import { opponentOf, pointName } from "../board/geometry.js";
import { codeOf, failureOf } from "../net/link.js";
import { t } from "../text/language.js";
import { boardName, failureText, joined, ownSide, seatName, turnText } from "../text/phrases.js";
import { every, isolated } from "../ui/dom.js";
import { announce, attempt } from "../ui/notices.js";
import { routes, trials } from "../ui/routes.js";
import { isSheetOpen } from "../ui/sheet.js";
import { actionsFor, answersFor } from "./game_actions.js";
import { isMyTurn, statusOf } from "./game_status.js";
import { levelAfter } from "./ladder.js";
import { Plate, Table } from "./table.js";

const TICK_MS = 250;
const REMARK_MS = 6000;

/**
 * Offers also lapse when their maker drops, so only an unbroken link shows that one was declined.
 * @type {(before: State, state: State) => boolean}
 */
const wasDeclined = (before, state) =>
  before.offer?.by === state.you &&
  !state.offer &&
  !state.rematch &&
  before.link === state.link &&
  before.seq === state.seq &&
  before.status === state.status;

class GameScreen {
  /** @type {State | null} The newest from the server, as the player's own link has it. */
  #heard = null;
  /** @type {State | null} The same, for whoever is to act on this phone. */
  #latest = null;
  /** @type {State | null} The one that the board has caught up with. */
  #shown = null;
  /** @type {string | null} The board that the game began with. */
  #start = null;
  /** @type {Promise<unknown>} */
  #moving = Promise.resolve();
  #remark = { text: "", seq: 0, until: 0 };
  #flipped = false;
  /** @type {{level?: string} | null} Null until it has been asked for. */
  #stepUp = null;
  #far = new Plate();
  #near = new Plate();
  #board = new Board((hop) => (this.#moving = attempt(() => this.#move(hop))));
  #session;
  #game;

  /**
   * @param {Session} session
   * @param {string} game
   */
  constructor(session, game) {
    this.#session = session;
    this.#game = game;
    const origin = trials.get(game);
    this.table = new Table({
      kind: "game",
      back: origin ? routes.review(...origin) : routes.lobby,
      top: this.#far.element,
      board: this.#board.element,
      bottom: this.#near.element,
    });
    this.table.say(t("loading"));
  }

  async watch() {
    try {
      await this.#session.request("watch", { game: this.#game });
      if (this.#start === null) this.#findStart().catch(() => {});
    } catch (error) {
      // A player's own game needs no watching, and the session finds out what became of it.
      const { code } = failureOf(error);
      const isGone = code === "no_such_game";
      if (code === "offline" || (this.#latest?.you && (!isGone || this.#latest.ply === 0))) return;
      this.#shown = null;
      this.table.giveUp(failureText(failureOf(error)), isGone ? null : () => this.watch());
    }
  }

  async #findStart() {
    const { start } = await this.#session.request("history", { game: this.#game });
    this.#start = start.split(" ")[0];
    this.render();
  }

  /** @param {State} heard */
  async update(heard) {
    const [before, state] = [this.#latest, this.#session.partner.view(heard)];
    this.#heard = heard;
    this.#latest = state;
    if (state.ply === 0) this.#start = state.board;
    if (before && !before.rematch && state.rematch && !isSheetOpen())
      return location.replace(routes.game(state.rematch));
    if (state.event) {
      const { id, name, tie_break } = state.event;
      // Both would not fit a phone.
      const caption = joined(!tie_break && isolated(name), boardName(state.event));
      this.table.place(caption, routes.event(id));
    }
    if (before) this.#tellChanges(before, state);
    const mine = isMyTurn(state) && !this.#session.leaving(state.game);
    this.table.carryOn();
    this.#holdIfBehind();
    await this.#board.show({
      ...state,
      bottom: this.#flipped ? opponentOf(ownSide(heard)) : ownSide(heard),
      legal: mine ? state.legal : [],
      chain: mine ? state.chain : null,
    });
    this.#shown = state;
    this.render();
  }

  render() {
    const [session, state] = [this.#session, this.#shown];
    if (!state) return;
    this.#near.showLive(state, this.#board.bottom, this.#start);
    this.#far.showLive(state, opponentOf(this.#board.bottom), this.#start);
    const leaving = !state.result && session.leaving(state.game);
    const nextLevel = this.#nextLevel(state);
    const [headline, why, tone] = statusOf(state);
    const detail = nextLevel ? t("move_up") : why;
    const { text, seq, until } = this.#remark;
    if (leaving) this.table.say(t(`sending_${leaving}`), t("sending_detail"));
    else this.table.say(headline, seq === state.seq && Date.now() < until ? text : detail, tone);
    const context = {
      session,
      state,
      nextLevel,
      now: () => this.#shown ?? state,
      hint: () => this.#hint(state),
      flip: () => ((this.#flipped = !this.#flipped), this.redraw()),
      redraw: () => this.redraw(),
      endChain: () => this.#endChain(),
    };
    this.table.offer(leaving ? [] : actionsFor(context));
    this.table.ask(leaving ? [] : answersFor(context));
    this.#holdIfBehind();
  }

  /** @param {State} state The level to suggest after it, once that is known. */
  #nextLevel(state) {
    const isWon = state.you && state.result?.winner === state.you;
    if (!isWon || trials.has(state.game)) return;
    if (!this.#stepUp && this.#session.phase === "online") {
      this.#stepUp = {};
      levelAfter(this.#session, state).then(
        (level) => (this.#stepUp = { level }),
        (error) => codeOf(error) === "offline" && (this.#stepUp = null),
      );
    }
    return this.#stepUp?.level;
  }

  #holdIfBehind() {
    if (this.#latest?.seq !== this.#shown?.seq) this.table.hold();
  }

  /** @type {(before: State, state: State) => void} */
  #tellChanges(before, state) {
    const { last } = state;
    if (before.status !== state.status || state.offer) this.#remark.until = 0;
    if (state.ply < before.ply) this.#mention(t("taken_back"), state);
    if (state.ply > before.ply && last && state.chain === null)
      announce(turnText(seatName(state, last.side), last));
    if (wasDeclined(before, state)) this.#mention(t("not_accepted"), state);
  }

  /** @type {(text: string, about: {seq: number}) => void} Below the headline, for a moment. */
  #mention(text, { seq }) {
    this.#remark = { text, seq, until: Date.now() + REMARK_MS };
  }

  /** @param {Hop} hop The board offers hops only once it has caught up with the newest state. */
  #move([from, to]) {
    const state = /** @type {State} */ (this.#latest);
    return this.#session
      .actorIn(state)
      .request("move", { game: state.game, seq: state.seq, from, to });
  }

  /** Ends it after the hop that was just tapped, even if the board is still showing that. */
  async #endChain() {
    await this.#moving;
    const state = this.#latest;
    if (!state?.can_end_chain || !isMyTurn(state)) return;
    await this.#session.actorIn(state).request("end_chain", { game: state.game, seq: state.seq });
  }

  /** @param {State} state */
  async #hint({ game }) {
    const hint = await this.#session.request("hint", { game });
    if (hint.seq !== this.#latest?.seq) return;
    this.#board.advise(hint);
    announce(`${t("hint")}: ${hint.path.map(pointName).join(", ")}`);
    if (hint.path.length < 2) this.#mention(t("hint_stop"), hint);
    else if (hint.threatened.length) this.#mention(t("hint_danger"), hint);
  }

  redraw() {
    if (this.#heard) this.update(this.#heard);
  }
}

/** @type {import("./router.js").Screen} */
export function gameScreen(session, signal, id = "", reviewed = "", turn = "") {
  const game = id.toUpperCase();
  if (reviewed) trials.set(game, [reviewed, Number(turn) || 0]);
  const screen = new GameScreen(session, game);
  const known = session.games.get(game);
  if (known) screen.update(known);
  session.on("state", (state) => state.game === game && screen.update(state), signal);
  session.on("partner", () => screen.redraw(), signal);
  session.whenOnline(() => screen.watch(), signal);
  every(TICK_MS, () => screen.render(), signal);
  signal.addEventListener("abort", () => session.request("unwatch", { game }).catch(() => {}));
  return screen.table.element;
}
