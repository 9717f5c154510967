// When to suggest a stronger Guru. The server's list of games is the only memory of wins.
/** @import { State, Summary } from "../types" */
/** @import { Session } from "../net/session.js" */
import { opponentOf } from "../board/geometry.js";

const WINS_TO_MOVE_UP = 3;
const GAMES_THAT_COUNT = 8;

/** @type {(game: Summary, player: string) => string | null | undefined} */
function levelBeaten({ result, players }, player) {
  const winner = result?.winner;
  return winner && players[winner]?.id === player ? players[opponentOf(winner)]?.guru : null;
}

/**
 * A page holds as many games as fit a line, so it may take more than one.
 * @type {(session: Session, player: string) => Promise<Summary[]>}
 */
async function latestGames(session, player) {
  const games = [];
  /** @type {number | null | undefined} */
  let cursor;
  do {
    const page = await session.request("list", { player, status: "finished", cursor });
    games.push(...page.games);
    cursor = page.next;
  } while (cursor !== null && games.length < GAMES_THAT_COUNT);
  return games.slice(0, GAMES_THAT_COUNT);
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
