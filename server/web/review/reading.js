// Asks for a game's review, page by page, until it is whole or the screen is left.
/** @import { Failure, KeyTurns, Verdict } from "../types" */
/** @import { Session } from "../net/session.js" */
import { pagesOf, sleep } from "../../../protocol/js/pages.js";
import { failureOf } from "../net/link.js";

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
      try {
        await this.#readOn(changed, signal);
      } catch (error) {
        const failure = failureOf(error);
        if (PASSING.includes(failure.cause ?? "")) this.obstacle = failure;
        else if (!NO_LINK.includes(failure.code)) throw error;
        changed();
        await sleep(AFTER_REFUSAL_MS);
      }
    }
  }

  /** @type {(changed: () => void, signal: AbortSignal) => Promise<void>} */
  async #readOn(changed, signal) {
    const fields = { game: this.#game, from: this.verdicts.length };
    for await (const page of pagesOf(this.#session, "review", fields, signal)) {
      this.verdicts.push(...page.turns);
      this.isWhole = page.next === null;
      if (this.isWhole) this.keyTurns = page.key_turns;
      this.obstacle = null;
      changed();
    }
  }
}
