"""Whole turns, from sets of points that are held as one bit a point.

They are made one at a time, because one position has 317,906.
"""

from __future__ import annotations

from collections.abc import Iterator

from .board import BEADS_PER_SIDE, OVER, POINTS, neighbours, points_in
from .rules import Rules
from .turn import Turn

ALL = sum(1 << point for point in POINTS)
_STEPS = {start: [(1 << to, Turn((start, to))) for to in neighbours(start)] for start in POINTS}
_JUMPS = {
    start: sorted((1 << over, 1 << to, to) for (at, to), over in OVER.items() if at == start)
    for start in POINTS
}


def count(mask: int) -> int:
    return bin(mask).count("1")


def captures_to_win(enemy: int, rules: Rules) -> int:
    return count(enemy) - (BEADS_PER_SIDE - rules.capture_target)


def can_jump(point: int, prey: int, empty: int) -> bool:
    for over, landing, _ in _JUMPS[point]:
        if prey & over and empty & landing:
            return True
    return False


def _chains(
    path: tuple[int, ...], prey: int, empty: int, to_win: int, forced: bool
) -> Iterator[Turn]:
    """`empty` includes the bead's own point, since a chain may cross or end on its start."""
    for over, landing, to in _JUMPS[path[-1]]:
        if prey & over and empty & landing:
            longer = Turn((*path, to))
            goes_on = to_win > 1 and can_jump(to, prey ^ over, empty | over)
            if not (goes_on and forced):
                yield longer
            if goes_on:
                yield from _chains(longer, prey ^ over, empty | over, to_win - 1, forced)


def whole_turns(mover: int, enemy: int, rules: Rules) -> Iterator[Turn]:
    """Jumps, and then steps. It does not look at whether the game is over."""
    empty = ALL ^ mover ^ enemy
    beads = points_in(mover)
    may_step = True
    for start in beads:
        if can_jump(start, enemy, empty):
            may_step = not rules.forced_capture
            to_win = captures_to_win(enemy, rules)
            yield from _chains((start,), enemy, empty | 1 << start, to_win, rules.forced_chain)
    if may_step:
        for start in beads:
            for landing, step in _STEPS[start]:
                if empty & landing:
                    yield step
