"""The options of a game, and their notation."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from .board import BEADS_PER_SIDE
from .text import excerpt

MAX_DRAW_TURNS = 200
# Each option's values, and how to name them.
_OPTIONS: dict[str, tuple[Any, str]] = {
    "forced_capture": ((False, True), "true or false"),
    "forced_chain": ((False, True), "true or false"),
    "first": (("red", "blue", "toss"), "red, blue or toss"),
    "capture_target": (range(1, BEADS_PER_SIDE + 1), f"a number from 1 to {BEADS_PER_SIDE}"),
    "draw_turns": (range(2, MAX_DRAW_TURNS + 1), f"a number from 2 to {MAX_DRAW_TURNS}"),
    "stall": (("draw", "count"), "draw or count"),
}


@dataclass(frozen=True)
class Rules:
    """It prints as the options that differ from the standard ones."""

    forced_capture: bool = False
    forced_chain: bool = False
    first: str = "red"
    capture_target: int = BEADS_PER_SIDE
    draw_turns: int = 50
    stall: str = "draw"

    def __post_init__(self) -> None:
        for name, (values, wanted) in _OPTIONS.items():
            value = getattr(self, name)
            if repr(value) not in map(repr, values):  # Since True == 1 == 1.0.
                raise ValueError(f"{name} must be {wanted}, not {excerpt(value)}")

    @staticmethod
    def parse(text: str) -> Rules:
        """From text such as "forced_capture,capture_target=8"."""
        options: dict[str, Any] = {}
        for option in filter(str.strip, text.lower().split(",")):
            name, equals, value = map(str.strip, option.partition("="))
            if name not in _OPTIONS:
                raise ValueError(f"{excerpt(name)} is not a rule; expected {', '.join(_OPTIONS)}")
            if not equals or value in ("true", "false"):
                options[name] = value != "false"
            else:
                options[name] = int(value) if re.fullmatch("[0-9]{1,9}", value) else value
        return Rules(**options)

    def __str__(self) -> str:
        return ",".join(
            name if value is True else f"{name}={value}"
            for name, value in asdict(self).items()
            if value != getattr(STANDARD, name)
        )


STANDARD = Rules()


def rules_from_json(fields: Mapping[str, Any]) -> Rules:
    return Rules(**{name: fields[name] for name in _OPTIONS if name in fields})
