// The end of the practice game that "Try from here" made.
/** @import { Session } from "../net/session.js" */
import { recall } from "../net/memory.js";

/**
 * Left open, it would call for a move and count towards the limit. Its id is remembered, since an
 * address could call any game a trial.
 * @type {(session: Session, signal: AbortSignal) => void} For a screen that it does not outlive.
 */
export function dropTrial(session, signal) {
  const drop = (/** @type {{game: string, result: unknown}} */ { game, result }) => {
    if (game === doomed && !result) session.leave("resign", game).catch(() => {});
  };
  const doomed = recall("trialGame");
  session.games.unfinished.forEach(drop);
  // After a reload, the player's games come later than the screen.
  session.on("state", (state) => state.you && drop(state), signal);
}
