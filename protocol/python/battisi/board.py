"""The 37 points and the lines between them. A point's number is row * 5 + column."""

from __future__ import annotations

from .text import excerpt

CELLS = 45
BEADS_PER_SIDE = 16

_LINES = [
    *(range(row * 5, row * 5 + 5) for row in range(2, 7)),
    *(range(row * 5 + 1, row * 5 + 4) for row in (0, 1, 7, 8)),
    *(range(10 + column, 35, 5) for column in (0, 1, 3, 4)),
    range(2, CELLS, 5),
    range(10, 35, 6),
    range(14, 31, 4),
    # A wing's sides continue the square's short diagonals.
    (1, 6, 12, 18, 24),
    (3, 8, 12, 16, 20),
    (41, 36, 32, 28, 24),
    (43, 38, 32, 26, 20),
]
_BOTH_WAYS = [tuple(line)[::way] for line in _LINES for way in (1, -1)]

STEPS = frozenset(step for line in _BOTH_WAYS for step in zip(line, line[1:]))
# The point that is jumped over, by the points that the jump leaves and lands on.
OVER = {(a, c): b for line in _BOTH_WAYS for a, b, c in zip(line, line[1:], line[2:])}
POINTS = tuple(sorted({start for start, _ in STEPS}))
_NEIGHBOURS = {point: tuple(to for to in POINTS if (point, to) in STEPS) for point in POINTS}

_PICTURE = """\
   a     b     c     d     e
1        *-----*-----*
          \\    |    /
2           *--*--*
             \\ | /
3  *-----*-----*-----*-----*
   |  \\  |  /  |  \\  |  /  |
4  *-----*-----*-----*-----*
   |  /  |  \\  |  /  |  \\  |
5  *-----*-----*-----*-----*
   |  \\  |  /  |  \\  |  /  |
6  *-----*-----*-----*-----*
   |  /  |  \\  |  /  |  \\  |
7  *-----*-----*-----*-----*
             / | \\
8           *--*--*
          /    |    \\
9        *-----*-----*"""


def checked_point(point: int) -> int:
    if point not in _NEIGHBOURS:
        raise ValueError(f"{excerpt(point)} is not the number of a point of the board")
    return point


def neighbours(point: int) -> tuple[int, ...]:
    """The points that are one step away."""
    return _NEIGHBOURS[checked_point(point)]


def point_name(point: int) -> str:
    """c4 for 17."""
    row, column = divmod(checked_point(point), 5)
    return f"{'abcde'[column]}{row + 1}"


def place_of(point: int) -> tuple[int, int]:
    """Where to draw it: the centre is (0, 0), and y grows towards Blue."""
    row, column = divmod(checked_point(point), 5)
    y = (-6, -5, -4, -2, 0, 2, 4, 5, 6)[row]
    return (column - 2) * (1 if abs(y) == 5 else 2), y


def points_in(mask: int) -> list[int]:
    """The points of a set that is held as one bit a point."""
    points = []
    while mask:
        lowest = mask & -mask
        points.append(lowest.bit_length() - 1)
        mask ^= lowest
    return points


def draw(cells: str) -> str:
    """A picture of the 45 cells of a position's text."""
    marks = {"r": "R", "b": "B", ".": "+"}
    return _PICTURE.replace("*", "{}").format(*(marks[cells[point]] for point in POINTS))
