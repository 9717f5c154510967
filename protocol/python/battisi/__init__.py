"""The rules of Sholo Guti, and one call that makes a bot of a function.

    import random
    import battisi

    def choose(position):
        return random.choice(position.turns())

    battisi.run(choose)
"""

from .board import POINTS, neighbours, point_name
from .command_line import run
from .game import Clock, Game
from .position import IllegalTurn, Position, Result, perft
from .rules import Rules
from .turn import Turn

__all__ = [
    "POINTS",
    "Clock",
    "Game",
    "IllegalTurn",
    "Position",
    "Result",
    "Rules",
    "Turn",
    "neighbours",
    "perft",
    "point_name",
    "run",
]
