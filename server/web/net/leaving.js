// Resignations and aborts, which wait in the browser until the server has answered them.
/** @import { Session } from "./session.js" */
import { codeOf } from "./link.js";
import { recall, remember } from "./memory.js";

/** Refusals that say nothing about the request itself. */
const PASSING = ["offline", "storage_unavailable", "shutting_down"];
const UNSENT = /** @type {const} */ ({ resign: "resignations", abort: "aborts" });
const WAYS = /** @type {Leaving[]} */ (Object.keys(UNSENT));

/** @typedef {keyof typeof UNSENT} Leaving */

/** @type {(line: Pick<Session, "request">, how: Leaving, game: string) => Promise<void>} */
export async function leaveBy(line, how, game) {
  const others = () => (recall(UNSENT[how]) ?? []).filter((id) => id !== game);
  remember(UNSENT[how], [...others(), game]);
  try {
    await line.request(how, { game });
  } catch (error) {
    if (PASSING.includes(codeOf(error))) return;
    remember(UNSENT[how], others());
    throw error;
  }
  remember(UNSENT[how], others());
}

/** @param {string} game */
export const unsentFor = (game) => WAYS.find((how) => recall(UNSENT[how])?.includes(game));

/** @param {Pick<Session, "request">} line A refusal means that the game has moved on, which its state shows. */
export function sendUnsent(line) {
  for (const how of WAYS)
    for (const game of recall(UNSENT[how]) ?? []) leaveBy(line, how, game).catch(() => {});
}
