// When to suggest a stronger Guru. The server's list of games is the only memory of wins.
/** @import { State, Summary } from "../types" */
/** @import { Session } from "../net/session.js" */
import { opponentOf } from "../board/geometry.js";

const WINS_TO_MOVE_UP = 3;

/** @type {(game: Summary, player: string) => string | null | undefined} */
function levelBeaten({ result, players }, player) {
  const winner = result?.winner;
  return winner && players[winner]?.id === player ? players[opponentOf(winner)]?.guru : null;
}

/**
 * The level to suggest after this game, if any.
 * @type {(session: Session, state: State) => Promise<string | undefined>}
 */
export async function levelAfter(session, state) {
  if (!session.welcome) return;
  const { levels } = session.welcome.server;
  const player = session.welcome.player.id;
  const level = levelBeaten(state, player);
  const next = level && levels.includes(level) && levels[levels.indexOf(level) + 1];
  if (!next) return;
  const { games } = await session.request("list", { player, status: "finished" });
  const wins = games.filter((game) => !game.start && levelBeaten(game, player) === level);
  return wins.length >= WINS_TO_MOVE_UP && wins.some(({ game }) => game === state.game)
    ? next
    : undefined;
}
