// Asks for a game's review, page by page, until it is whole or the screen is left.
/** @import { Failure, KeyTurns, Verdict } from "../types" */
/** @import { Session } from "../net/session.js" */
import { EMPTY_REVIEW_WAIT_MS } from "../../../protocol/js/facts.js";
import { Refusal } from "../net/link.js";
import { sleep } from "../net/paced.js";

/** A quarter of the usual rate limit, at most. */
const AFTER_TURNS_MS = 200;
const AFTER_REFUSAL_MS = 2000;
/** Refusals that end by themselves. */
const PASSING = ["player_reviews", "address_reviews", "server_reviews", "in_strict_game"];
/** The session mends these, and says so itself. */
const NO_LINK = ["offline", "shutting_down"];

export class Reading {
  /** @type {Verdict[]} One for each turn so far. It only grows. */
  verdicts = [];
  isWhole = false;
  /** @type {KeyTurns | undefined} Once it is whole. */
  keyTurns;
  /** @type {Failure | null} Why the server makes it wait. */
  obstacle = null;
  #session;
  #game;

  /**
   * @param {Session} session
   * @param {string} game
   */
  constructor(session, game) {
    this.#session = session;
    this.#game = game;
  }

  /**
   * Throws a refusal that waiting will not mend. Called again, it goes on from where it was.
   * @type {(changed: () => void, signal: AbortSignal) => Promise<void>}
   */
  async follow(changed, signal) {
    while (!this.isWhole && !signal.aborted) {
      const wait = await this.#askOnce();
      changed();
      await sleep(wait);
    }
  }

  /** Returns how long to wait. */
  async #askOnce() {
    try {
      const from = this.verdicts.length;
      const page = await this.#session.request("review", { game: this.#game, from });
      const { turns, next } = page;
      this.verdicts.push(...turns);
      this.isWhole = next === null;
      if (this.isWhole) this.keyTurns = page.key_turns;
      this.obstacle = null;
      return turns.length ? AFTER_TURNS_MS : EMPTY_REVIEW_WAIT_MS;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (NO_LINK.includes(error.failure.code)) return EMPTY_REVIEW_WAIT_MS;
      if (!PASSING.includes(error.failure.cause ?? "")) throw error;
      this.obstacle = error.failure;
      return AFTER_REFUSAL_MS;
    }
  }
}
