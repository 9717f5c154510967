"""What a bot may know beyond the position: its time, and how the game got here."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .position import Position
from .turn import Turn


class Clock(NamedTuple):
    """In seconds, as of the start of the turn."""

    mine: float
    theirs: float
    increment: float


@dataclass(frozen=True)
class Played:
    """A game from its start."""

    id: str
    start: Position
    played: tuple[Turn, ...]

    def positions(self) -> list[Position]:
        """From the start to the latest."""
        positions = [self.start]
        for turn in self.played:
            positions.append(positions[-1].play(turn))
        return positions


@dataclass(frozen=True)
class Game(Played):
    """One turn's view of a game. `budget` is a safe time to think, in seconds from `began`."""

    budget: float
    clock: Clock | None = None
    began: float = field(default_factory=time.monotonic, repr=False)

    def time_left(self) -> float:
        """What remains of the budget, in seconds."""
        return max(0.0, self.began + self.budget - time.monotonic())


def clock_from_json(fields: Mapping[str, Any] | None, position: Position) -> Clock | None:
    if fields is None:
        return None
    names = (position.side, position.opponent, "increment")
    return Clock(*(fields[f"{name}_ms"] / 1000 for name in names))
