"""A position at the start of a turn: its turns, what follows them, and its result."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .board import BEADS_PER_SIDE, CELLS, OVER, POINTS, STEPS
from .board import checked_point, draw, point_name, points_in
from .generator import ALL, can_jump, captures_to_win, count, whole_turns
from .picture import svg
from .rules import MAX_DRAW_TURNS, STANDARD, Rules
from .text import excerpt
from .turn import Turn, TurnLike

_OPENING = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_"
_OTHER = {"red": "blue", "blue": "red"}


class IllegalTurn(ValueError):
    """A turn that the rules refuse. The message says which rule."""


class Result(NamedTuple):
    """`winner` is None for a draw. It prints as 1-0, 0-1 or 1/2-1/2."""

    winner: str | None
    reason: str

    def __str__(self) -> str:
        return {"red": "1-0", "blue": "0-1", None: "1/2-1/2"}[self.winner]


class Position:
    """The beads, the side to move, `quiet` and the rules. It never changes, so it can be a key."""

    __slots__ = ("_mover", "_enemy", "_side", "_quiet", "_rules")

    def __init__(self, text: str | None = None, rules: Rules | str = STANDARD) -> None:
        """From a position's text, or else the opening."""
        self._rules = Rules.parse(rules) if isinstance(rules, str) else rules
        if text is None:
            if self._rules.first == "toss":
                raise ValueError("under first=toss the opening has no side to move; give a text")
            text = f"{_OPENING} {self._rules.first[0]} 0"
        beads, self._side, self._quiet = _read(text)
        self._mover, self._enemy = beads[self._side], beads[_OTHER[self._side]]

    @property
    def side(self) -> str:
        """Who is to move: "red" or "blue"."""
        return self._side

    @property
    def opponent(self) -> str:
        return _OTHER[self._side]

    @property
    def quiet(self) -> int:
        """Turns in a row without a capture."""
        return self._quiet

    @property
    def rules(self) -> Rules:
        return self._rules

    def beads(self, side: str) -> list[int]:
        """The points on which that side stands."""
        return points_in(self._mask(side))

    def count(self, side: str) -> int:
        return count(self._mask(side))

    def at(self, point: int) -> str | None:
        """The side whose bead is there, if any."""
        mask = 1 << checked_point(point)
        return self._side if self._mover & mask else self.opponent if self._enemy & mask else None

    @property
    def result(self) -> Result | None:
        """None while the game goes on."""
        if captures_to_win(self._mover, self._rules) <= 0:
            return Result(self.opponent, "capture_target" if self._mover else "captured_all")
        if not any(whole_turns(self._mover, self._enemy, self._rules)):
            return Result(self.opponent, "blocked")
        if self._quiet < self._rules.draw_turns:
            return None
        lead = count(self._mover) - count(self._enemy)
        if lead and self._rules.stall == "count":
            return Result(self._side if lead > 0 else self.opponent, "more_beads")
        return Result(None, "no_captures")

    def turns(self) -> list[Turn]:
        """Every legal whole turn, jumps first. A finished game has none."""
        return list(self.iter_turns())

    def iter_turns(self) -> Iterator[Turn]:
        """The same, one at a time, for a search that may stop early."""
        if self._is_decided():
            return iter(())
        return whole_turns(self._mover, self._enemy, self._rules)

    def play(self, turn: TurnLike) -> Position:
        """The position after a whole turn. Raises IllegalTurn."""
        try:
            path = turn if type(turn) is Turn else Turn.parse(turn)
        except ValueError as error:
            raise IllegalTurn(error) from None
        if self._is_decided():
            raise IllegalTurn("the game is over")
        start = path[0]
        if not self._mover >> start & 1:
            raise IllegalTurn(f"{self._side} has no bead on {point_name(start)}")
        after = Position.__new__(Position)
        if path[:2] in STEPS:
            self._check_step(path)
            after._mover, after._quiet = self._enemy, self._quiet + 1
        else:
            after._mover, after._quiet = self._left_by_jumps(path), 0
        after._enemy = self._mover ^ 1 << start | 1 << path[-1]
        after._side, after._rules = _OTHER[self._side], self._rules
        return after

    def picture(self) -> str:
        """The board, drawn in text."""
        return draw(str(self))

    def _repr_svg_(self) -> str:
        """A notebook shows this."""
        result = self.result
        return svg(str(self), str(result) if result else f"{self._side.title()} to move")

    def _mask(self, side: str) -> int:
        if side not in _OTHER:
            raise ValueError(f"a side is 'red' or 'blue', not {excerpt(side)}")
        return self._mover if side == self._side else self._enemy

    def _is_decided(self) -> bool:
        """Over for any reason but being blocked, which costs more to see and allows no turn."""
        rules = self._rules
        return self._quiet >= rules.draw_turns or captures_to_win(self._mover, rules) <= 0

    def _check_step(self, path: Turn) -> None:
        empty = ALL ^ self._mover ^ self._enemy
        if not empty >> path[1] & 1:
            raise IllegalTurn(f"{point_name(path[1])} is not empty")
        if len(path) > 2:
            raise IllegalTurn(f"the step to {point_name(path[1])} ends the turn")
        if self._rules.forced_capture:
            for point in points_in(self._mover):
                if can_jump(point, self._enemy, empty):
                    raise IllegalTurn(f"under forced_capture, {point_name(point)} must jump")

    def _left_by_jumps(self, path: Turn) -> int:
        """The enemy's beads after these jumps."""
        prey = self._enemy
        empty = ALL ^ self._mover ^ prey | 1 << path[0]
        to_win = max(1, captures_to_win(prey, self._rules))
        for at, to in zip(path, path[1:]):
            over = OVER.get((at, to))
            if not to_win:
                raise IllegalTurn(f"the jump to {point_name(at)} wins, and ends the turn")
            if over is None:
                wanted = "a jump" if prey != self._enemy else "one step or jump along a line"
                raise IllegalTurn(f"{point_name(at)} to {point_name(to)} is not {wanted}")
            if not empty >> to & 1:
                raise IllegalTurn(f"{point_name(to)} is not empty")
            if not prey >> over & 1:
                raise IllegalTurn(f"there is no enemy bead on {point_name(over)} to jump")
            prey, empty, to_win = prey ^ 1 << over, empty | 1 << over, to_win - 1
        if self._rules.forced_chain and to_win and can_jump(path[-1], prey, empty):
            raise IllegalTurn(f"under forced_chain, {point_name(path[-1])} must jump again")
        return prey

    def _key(self) -> tuple[int, int, str, int]:
        return self._mover, self._enemy, self._side, self._quiet

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._key() == other._key() and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        cells = ["_"] * CELLS
        for point in POINTS:
            cells[point] = (self.at(point) or ".")[0]
        return f"{''.join(cells)} {self._side[0]} {self._quiet}"

    def __repr__(self) -> str:
        return f"Position({str(self)!r}, {str(self._rules)!r})"


def _read(text: str) -> tuple[dict[str, int], str, int]:
    """Each side's beads, the side to move and `quiet`."""
    parts = text.lower().split()
    if len(parts) != 3:
        raise ValueError("a position has three parts: 45 cells, the side to move and quiet")
    cells, letter, quiet = parts
    if len(cells) != CELLS:
        raise ValueError(f"a position has {CELLS} cells, not {len(cells)}")
    for cell, mark in enumerate(cells):
        if mark not in ("rb." if ALL >> cell & 1 else "_"):
            wanted = "r, b or ." if ALL >> cell & 1 else "_"
            raise ValueError(f"cell {cell} of the position must be {wanted}, not {mark!r}")
    beads = {side: sum(1 << at for at in POINTS if cells[at] == side[0]) for side in _OTHER}
    for side, mask in beads.items():
        if count(mask) > BEADS_PER_SIDE:
            raise ValueError(f"{side} has {count(mask)} beads, and may have {BEADS_PER_SIDE}")
    if letter not in ("r", "b"):
        raise ValueError(f"the side to move must be r or b, not {excerpt(letter)}")
    if not re.fullmatch("[0-9]{1,9}", quiet) or int(quiet) > MAX_DRAW_TURNS:
        raise ValueError(f"quiet must be from 0 to {MAX_DRAW_TURNS}, not {excerpt(quiet)}")
    return beads, "red" if letter == "r" else "blue", int(quiet)


def perft(position: Position, depth: int) -> int:
    """The number of ways to play `depth` whole turns."""
    if depth < 0:
        raise ValueError(f"the depth must be 0 or more, not {depth}")
    if depth <= 1:
        return sum(1 for _ in position.iter_turns()) if depth else 1
    return sum(perft(position.play(turn), depth - 1) for turn in position.iter_turns())
