"""Calling someone's function for a turn, and telling them what went wrong with it."""

from __future__ import annotations

import inspect
import sys
import traceback
from typing import Callable, Optional, Union

from .game import Game
from .position import Position
from .text import excerpt, log
from .turn import Turn, TurnLike

# Optional, so that a search may start from `best = None` and still pass a type check.
Choose = Union[
    Callable[[Position], Optional[TurnLike]], Callable[[Position, Game], Optional[TurnLike]]
]


class Bot:
    def __init__(self, choose: Choose) -> None:
        if not callable(choose):
            raise TypeError(f"run() needs the function itself, not {excerpt(choose)}")
        self._choose: Callable[..., TurnLike | None] = choose
        self._name = getattr(choose, "__name__", "the bot")
        self._wants_game = _wants_game(inspect.signature(choose))

    def ask(self, position: Position, game: Game) -> Turn | None:
        """A legal turn, or None after saying in the log why there is none."""
        try:
            answer = self._choose(position, game) if self._wants_game else self._choose(position)
        except (Exception, SystemExit) as error:
            # The first frame is this one, which is no help to the bot's author.
            frames = error.__traceback__ and error.__traceback__.tb_next
            traceback.print_exception(type(error), error, frames)
            return self._give_up(f"raised {type(error).__name__}", position, game)
        if answer is None:
            return self._give_up("returned None instead of a turn", position, game)
        try:
            turn = Turn.parse(answer)
            position.play(turn)
        except ValueError as error:
            return self._give_up(f"returned {excerpt(answer)}, but {error}", position, game)
        return turn

    def _give_up(self, what: str, position: Position, game: Game) -> Turn | None:
        log(f"{position.side} was to move in battisi.{position!r}")
        print(position.picture(), file=sys.stderr, flush=True)
        log(f"game {game.id} is lost: {self._name} {what}")  # A runner quotes the last line.
        return None


def _wants_game(signature: inspect.Signature) -> bool:
    def takes(count: int) -> bool:
        try:
            signature.bind(*[None] * count)
        except TypeError:
            return False
        return True

    if not takes(1) and not takes(2):
        raise TypeError(f"a bot takes (position) or (position, game), not {signature}")
    # A second parameter with a default, such as depth=3, is the author's own.
    return takes(2) and (not takes(1) or list(signature.parameters)[1:2] == ["game"])
