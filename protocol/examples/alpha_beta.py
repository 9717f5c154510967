"""Looks one turn further ahead at a time, until its budget is spent."""
import itertools

import battisi
from battisi import Game, Position, Turn

WIN = 1000


def score(position: Position) -> int:
    """For the side to move. Start here to make it stronger."""
    return position.count(position.side) - position.count(position.opponent)


def search(position: Position, depth: int, alpha: int, beta: int, game: Game) -> int:
    if not game.time_left():
        raise TimeoutError
    if result := position.result:  # A nearer win scores higher.
        return {position.side: WIN + depth, None: 0}.get(result.winner, -WIN - depth)
    if depth == 0:
        return score(position)
    for turn in position.iter_turns():
        alpha = max(alpha, -search(position.play(turn), depth - 1, -beta, -alpha, game))
        if alpha >= beta:
            break
    return alpha


def choose(position: Position, game: Game) -> Turn:
    best = next(position.iter_turns())
    try:
        for depth in range(30):
            alpha = -2 * WIN
            # The best so far goes first, so that a search which is cut short still counts.
            for turn in itertools.chain([best], position.iter_turns()):
                value = -search(position.play(turn), depth, -2 * WIN, -alpha, game)
                if value > alpha:
                    alpha, best = value, turn
    except TimeoutError:
        pass
    return best


if __name__ == "__main__":
    battisi.run(choose)
