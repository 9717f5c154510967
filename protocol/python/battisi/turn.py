"""A whole turn, and its notation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Union

from .board import BEADS_PER_SIDE, OVER, POINTS, point_name
from .text import excerpt

LONGEST_TURN = BEADS_PER_SIDE + 1
_POINT_BY_WORD = {word: point for point in POINTS for word in (point_name(point), str(point))}

TurnLike = Union[Sequence[int], str]


class Turn(tuple[int, ...]):
    """Every point that the bead stands on. It prints as c4-c5 or c6xc4xe4."""

    __slots__ = ()

    @staticmethod
    def parse(turn: TurnLike) -> Turn:
        """From text such as "c4-c5", or a list or tuple of point numbers."""
        if isinstance(turn, str):
            words = re.findall(r"[a-e]?[0-9]+|[^-x:,\s]+", turn.lower())
            points = [_POINT_BY_WORD.get(word, word) for word in words]
        elif isinstance(turn, (list, tuple)):
            points = list(turn)
        else:
            raise ValueError(f"{excerpt(turn)} is not a turn, such as [17, 22] or 'c4-c5'")
        path = []
        for point in points:
            if type(point) is not int or point not in POINTS:
                raise ValueError(f"{excerpt(point)} is not a point of the board, such as 17")
            path.append(point)
        if not 2 <= len(path) <= LONGEST_TURN:
            raise ValueError(f"a turn has 2 to {LONGEST_TURN} points, not {len(path)}")
        return Turn(path)

    @property
    def captured(self) -> tuple[int, ...]:
        """The points that it jumps over, in order."""
        return tuple(OVER[hop] for hop in zip(self, self[1:]) if hop in OVER)

    def __str__(self) -> str:
        return point_name(self[0]) + "".join(
            ("x" if hop in OVER else "-") + point_name(hop[1]) for hop in zip(self, self[1:])
        )

    def __repr__(self) -> str:
        return f"<{self}>"
