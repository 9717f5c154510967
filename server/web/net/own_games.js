// The player's games as last heard of, and which of them began or ended without being looked at.
/** @import { Notice, Side, State } from "../types" */
import { recall, remember } from "./memory.js";

/** Twice the unfinished games that a player may have. */
const MOST_FOLLOWED = 32;
const MOST_FINISHED = 16;

/** A smaller difference between two states' clocks may be the network's. */
const LEAST_SHIFT_MS = 800;

const followed = () => recall("following") ?? [];

/** @type {(state: State, side: Side, when: number) => number} */
export const clockAt = ({ clock, received }, side, when) =>
  clock ? clock[`${side}_ms`] - (clock.running === side ? when - received : 0) : 0;

/** @param {State} state Nobody sat down, and nobody but its host can have closed it. */
const wentUnanswered = ({ players, declined, ruling }) =>
  !(players.red && players.blue) && !declined && !ruling;

export class OwnGames {
  /** @type {Map<string, State>} Oldest first. */
  #states = new Map();
  /** @type {Set<string>} */
  #begun = new Set();
  /** @type {State | undefined} The one that the latest state replaced. */
  #replaced;

  get all() {
    return [...this.#states.values()];
  }

  get unfinished() {
    return this.all.filter(({ result }) => !result);
  }

  /** @param {string} game */
  get(game) {
    return this.#states.get(game);
  }

  /** @param {State} state */
  beganUnseen({ game, result }) {
    return !result && this.#begun.has(game);
  }

  /** @param {State} state This outlasts a reload, which a sleeping phone may do by itself. */
  endedUnseen({ game, result }) {
    return !!result && followed().includes(game);
  }

  /** @type {(game: string) => Notice["shift"]} What the latest state did to a clock. */
  clockShift(game) {
    const [before, state] = [this.#replaced, this.get(game)];
    if (!state || before?.game !== game || before.seq !== state.seq) return;
    for (const side of /** @type {const} */ (["red", "blue"])) {
      const ms = clockAt(state, side, state.received) - clockAt(before, side, state.received);
      if (Math.abs(ms) >= LEAST_SHIFT_MS) return { side, added: ms > 0 };
    }
  }

  /** An organiser closed them, which the player is told in other words. */
  forgetTables() {
    for (const { game, players } of this.all) if (!(players.red && players.blue)) this.forget(game);
  }

  /** @param {State} state */
  markSeen(state) {
    this.#begun.delete(state.game);
    if (this.endedUnseen(state)) this.#unfollow(state.game);
  }

  /** @param {string} game */
  forget(game) {
    this.#states.delete(game);
    this.#begun.delete(game);
    this.#unfollow(game);
  }

  /**
   * Drops what a new connection will not be told of. Returns the games to ask after.
   * @param {string[]} welcomed
   */
  keepOnly(welcomed) {
    const wanted = [...welcomed, ...followed()];
    for (const game of this.#states.keys()) if (!wanted.includes(game)) this.forget(game);
    return followed().filter((game) => !welcomed.includes(game));
  }

  /** @type {(state: State, isLeaving: boolean) => void} */
  track(state, isLeaving) {
    const { game, you, result, status, rematch } = state;
    if (!you) return;
    const before = (this.#replaced = this.#states.get(game));
    this.#states.set(game, state);
    if (before?.status === "waiting" && status !== "waiting") this.#begun.add(game);
    if (before && !before.rematch && rematch) this.#begun.add(rematch);
    if (!result) return this.#follow(game);

    this.#begun.delete(game);
    // With both seats, only the clock or a ruling can end a game without the player's hand.
    const byHand = you === "both" && result.reason !== "timeout" && !state.ruling;
    if (isLeaving || byHand) this.#unfollow(game);
    state.lapsed = before?.lapsed || (wentUnanswered(state) && this.endedUnseen(state));
    const finished = this.all.filter((each) => each.result && each !== state);
    if (finished.length >= MOST_FINISHED) this.forget(finished[0].game);
  }

  /** @param {string} game */
  #follow(game) {
    if (followed().includes(game)) return;
    remember("following", [...followed(), game].slice(-MOST_FOLLOWED));
  }

  /** @param {string} game */
  #unfollow(game) {
    remember(
      "following",
      followed().filter((id) => id !== game),
    );
  }
}
