"""Reading the games of a file of JSON Lines."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .game import Played
from .position import Position, Result
from .rules import rules_from_json
from .turn import Turn

LONGEST_LINE = 1 << 20
_TEXT_RECORDS = (
    "this looks like text records. Read a contest's games.jsonl, or what "
    "`battisi archive export --format jsonl` writes"
)


@dataclass(frozen=True)
class RecordedGame(Played):
    """`result` is None while unfinished or if aborted, and `fields` has all of the line."""

    red: str | None
    blue: str | None
    result: Result | None
    fields: dict[str, Any] = field(repr=False)


def read_games(path: str | os.PathLike[str]) -> Iterator[RecordedGame]:
    """One at a time. A line that is no game raises ValueError, with its number and the cause."""
    with open(path, "rb") as file:
        # PowerShell's > writes UTF-16, and Notepad a byte-order mark.
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors="replace")
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            if line.isspace():
                continue
            try:
                yield _read(line)
            except KeyError as error:
                raise ValueError(f"{path}, line {number}: the game has no {error}") from None
            except (ValueError, TypeError, AttributeError, RecursionError) as error:
                raise ValueError(f"{path}, line {number}: {error}") from None


def _read(line: str) -> RecordedGame:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is longer than {LONGEST_LINE} characters")
    if not line.lstrip().startswith("{"):
        raise ValueError(_TEXT_RECORDS if '"]' in line else "each line must be one JSON object")
    fields = json.loads(line)
    red, blue = (fields["players"][side] for side in ("red", "blue"))
    ending = fields["result"]
    counts = ending and ending["reason"] != "aborted"
    return RecordedGame(
        id=fields["game"],
        start=Position(fields["start"], rules_from_json(fields["rules"])),
        # A chain that was still open is no turn yet.
        played=tuple(Turn.parse(turn["path"]) for turn in fields["turns"] if not turn.get("open")),
        red=_name(red),
        blue=_name(blue),
        result=Result(ending["winner"], ending["reason"]) if counts else None,
        fields=fields,
    )


def _name(seat: dict[str, str] | None) -> str | None:
    if seat is None:
        return None
    return f"{seat['name']} ({seat['guru']})" if seat["guru"] else seat["name"]
