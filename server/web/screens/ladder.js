// When to suggest a stronger Guru. The server's list of games is the only memory of wins.
/** @import { State, Summary } from "../types" */
/** @import { Session } from "../net/session.js" */
import { itemsOf } from "../../../protocol/js/pages.js";
import { opponentOf } from "../board/geometry.js";

const WINS_TO_MOVE_UP = 3;
const GAMES_THAT_COUNT = 8;

/** @type {(game: Summary, player: string) => string | null | undefined} */
function levelBeaten({ result, players }, player) {
  const winner = result?.winner;
  return winner && players[winner]?.id === player ? players[opponentOf(winner)]?.guru : null;
}

/** @type {(session: Session, player: string) => Promise<Summary[]>} */
async function latestGames(session, player) {
  const games = [];
  for await (const game of itemsOf(session, "list", { player, status: "finished" })) {
    if (games.push(game) === GAMES_THAT_COUNT) break;
  }
  return games;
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
  const games = await latestGames(session, player);
  const wins = games.filter((game) => !game.start && levelBeaten(game, player) === level);
  return wins.length >= WINS_TO_MOVE_UP && wins.some(({ game }) => game === state.game)
    ? next
    : undefined;
}
