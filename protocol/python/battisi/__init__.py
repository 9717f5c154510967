"""The rules of Sholo Guti, a client for its server, and one call that makes a bot of a function.

    import random
    import battisi

    def choose(position):
        return random.choice(position.turns())

    battisi.run(choose)
"""

from typing import TYPE_CHECKING

from .board import POINTS, neighbours, point_name
from .command_line import run
from .game import Clock, Game
from .position import IllegalTurn, Position, Result, perft
from .records import RecordedGame, read_games
from .refused import Refused
from .rules import Rules
from .turn import Turn

if TYPE_CHECKING:
    from .client import Client, connect
else:

    def __getattr__(name):
        """The client is loaded on first use, since an engine's clock may run while it starts."""
        if name not in ("Client", "connect"):
            raise AttributeError(f"module 'battisi' has no attribute {name!r}")
        from . import client

        return getattr(client, name)


__all__ = [
    "POINTS",
    "Client",
    "Clock",
    "Game",
    "IllegalTurn",
    "Position",
    "RecordedGame",
    "Refused",
    "Result",
    "Rules",
    "Turn",
    "connect",
    "neighbours",
    "perft",
    "point_name",
    "read_games",
    "run",
]
