// A live game, played or watched.
/** @import { Hop, State } from "../messages" */
/** @import { Session } from "../net/session.js" */
import { Board } from "../board/board.js";
import { opponentOf, pointName } from "../board/geometry.js";
import { Refusal } from "../net/link.js";
import { t } from "../text/language.js";
import { failureText, seatName, turnText } from "../text/phrases.js";
import { announce, attempt, toast } from "../ui/notices.js";
import { go, routes } from "../ui/routes.js";
import { closeSheet } from "../ui/sheet.js";
import { actionsFor } from "./game_actions.js";
import { isMyTurn, statusOf } from "./game_status.js";
import { Plate, Table } from "./table.js";

const TICK_MS = 250;

class GameScreen {
  /** @type {State | null} The newest from the server. */
  #latest = null;
  /** @type {State | null} The one that the board has caught up with. */
  #shown = null;
  /** @type {Promise<unknown>} */
  #moving = Promise.resolve();
  #flipped = false;
  #far = new Plate();
  #near = new Plate();
  #board = new Board((hop) => (this.#moving = attempt(() => this.#move(hop))));
  #session;
  table = new Table({
    kind: "game",
    back: routes.lobby,
    top: this.#far.element,
    board: this.#board.element,
    bottom: this.#near.element,
  });

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {State} state */
  async update(state) {
    const before = this.#latest;
    this.#latest = state;
    if (before && !before.rematch && state.rematch)
      return location.replace(routes.game(state.rematch));
    if (before) this.#tellChanges(before, state);
    const own = state.you === "blue" ? "blue" : "red";
    const mine = isMyTurn(state);
    await this.#board.show({
      ...state,
      bottom: this.#flipped ? opponentOf(own) : own,
      legal: mine ? state.legal : [],
      chain: mine ? state.chain : null,
    });
    this.#shown = state;
    this.render();
  }

  /** @param {string} why The game is unknown, or was called off while the player was away. */
  async withdraw(why) {
    if (this.#latest) await this.update({ ...this.#latest, legal: [] });
    this.#shown = null;
    this.table.say(why);
    this.table.offer([{ label: t("lobby"), look: "primary", run: () => go(routes.lobby) }]);
  }

  render() {
    const [session, state] = [this.#session, this.#shown];
    if (!state) return;
    this.#near.showLive(state, this.#board.bottom);
    this.#far.showLive(state, opponentOf(this.#board.bottom));
    const resigning = !state.result && session.isResigning(state.game);
    if (resigning) this.table.say(t("resigning"), t("resigning_detail"));
    else this.table.say(...statusOf(state));
    const context = {
      session,
      state,
      hint: () => this.#hint(state),
      flip: () => this.#flip(),
      endChain: () => this.#endChain(),
    };
    this.table.offer(resigning ? [] : actionsFor(context));
  }

  /** @type {(before: State, state: State) => void} */
  #tellChanges(before, state) {
    const { last, you } = state;
    if (before.status !== state.status) closeSheet();
    if (state.ply < before.ply) toast(t("taken_back"));
    if (state.ply > before.ply && last && state.chain === null)
      announce(turnText(seatName(state, last.side), last));
    const unanswered = before.offer?.by === you && !state.offer;
    if (unanswered && before.seq === state.seq && before.status === state.status)
      toast(t("not_accepted"));
  }

  /** @param {Hop} hop The board offers hops only once it has caught up with the newest state. */
  #move([from, to]) {
    return this.#session.request("move", {
      game: this.#latest?.game,
      seq: this.#latest?.seq,
      from,
      to,
    });
  }

  /** Ends it after the hop that was just tapped, even if the board is still showing that. */
  async #endChain() {
    await this.#moving;
    const state = this.#latest;
    if (!state?.can_end_chain || !isMyTurn(state)) return;
    await this.#session.request("end_chain", { game: state.game, seq: state.seq });
  }

  /** @param {State} state */
  async #hint({ game }) {
    const hint = await this.#session.request("hint", { game });
    if (hint.seq !== this.#latest?.seq) return;
    this.#board.advise(hint);
    announce(`${t("hint")}: ${hint.path.map(pointName).join(", ")}`);
    if (hint.path.length < 2) toast(t("hint_stop"));
    else if (hint.threatened.length) toast(t("hint_danger"));
  }

  #flip() {
    this.#flipped = !this.#flipped;
    if (this.#latest) this.update(this.#latest);
  }
}

/** @type {import("../main.js").Screen} */
export function gameScreen(session, signal, id) {
  const game = id.toUpperCase();
  const screen = new GameScreen(session);
  const known = session.games.get(game);
  if (known) screen.update(known);
  const failed = (/** @type {unknown} */ error) => {
    if (error instanceof Refusal && error.failure.code !== "offline")
      screen.withdraw(failureText(error.failure));
  };
  session.on("state", (state) => state.game === game && screen.update(state), signal);
  session.whenOnline(() => session.request("watch", { game }).catch(failed), signal);
  const ticker = setInterval(() => screen.render(), TICK_MS);
  signal.addEventListener("abort", () => {
    clearInterval(ticker);
    session.request("unwatch", { game }).catch(() => {});
  });
  return screen.table.element;
}
