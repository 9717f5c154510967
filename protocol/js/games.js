// The games that a client sits in or watches, and when it is its player's move.
/** @import { State } from "./battisi.js" */

const MOST_FINISHED = 64;

export class Games {
  /** @type {Map<string, State>} The one heard of last is last. */
  states = new Map();
  /** @type {Set<string>} */
  watched = new Set();
  /** @type {Map<string, number>} The `seq` of the last turn that was taken from each. */
  #taken = new Map();

  get unfinished() {
    return [...this.states.values()].filter(({ result }) => !result);
  }

  /**
   * Says whether the state is of one of these games.
   * @param {State} state
   * @param {string} [asked] The type of the request that it answers.
   */
  hear(state, asked) {
    const { game, you } = state;
    if (asked === "watch") this.watched.add(game);
    if (asked === "unwatch") this.watched.delete(game);
    if (!you && !this.watched.has(game)) return (this.forget(game), false);
    this.states.delete(game);
    this.states.set(game, state);
    const finished = [...this.states.values()].filter(({ result }) => result);
    if (finished.length > MOST_FINISHED) this.forget(finished[0].game);
    return true;
  }

  /** The states in which the player can move, each `seq` once. */
  takeTurns() {
    const turns = this.unfinished.filter(
      ({ game, seq, legal, you, turn }) =>
        legal.length && (you === turn || you === "both") && this.#taken.get(game) !== seq,
    );
    for (const { game, seq } of turns) this.#taken.set(game, seq);
    return turns;
  }

  /** @param {string} game */
  giveTurnBack(game) {
    this.#taken.delete(game);
  }

  /** @param {string} game */
  forget(game) {
    for (const each of [this.states, this.watched, this.#taken]) each.delete(game);
  }
}
