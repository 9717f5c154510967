"""A bot as an engine: one line of JSON in, and one line out, for each turn."""

from __future__ import annotations

import json
import time
from typing import BinaryIO, TextIO

from .bot import Bot
from .game import Game, clock_from_json
from .position import Position
from .rules import rules_from_json
from .text import excerpt, log
from .turn import Turn

LONGEST_LINE = 1 << 20


def serve(bot: Bot, questions: BinaryIO | TextIO, answers: TextIO) -> bool:
    """Until the input ends. False if the bot failed, or a line made no sense."""
    # A print that was flushed before run() may have left a line open.
    answers.write("\n")
    while line := questions.readline(LONGEST_LINE + 1):
        if line.isspace():
            continue
        try:
            position, game = _read(line)
        except KeyError as error:
            log(f"the engine's line has no {error}: {excerpt(line)}")
            return False
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            log(f"cannot read the engine's line {excerpt(line)}: {error}")
            return False
        turn = bot.ask(position, game)
        if turn is None:
            return False
        answers.write(json.dumps(turn, separators=(",", ":")) + "\n")
    return True


def _read(line: bytes | str) -> tuple[Position, Game]:
    began = time.monotonic()
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is longer than {LONGEST_LINE} bytes")
    fields = json.loads(line)
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")
    rules = rules_from_json(fields["rules"])
    position = Position(fields["position"], rules)
    if position.result:
        raise ValueError("its game is over")
    return position, Game(
        id=fields["game"],
        start=Position(fields["start"], rules),
        played=tuple(map(Turn.parse, fields["played"])),
        budget=fields["budget_ms"] / 1000,
        clock=clock_from_json(fields.get("clock"), position),
        began=began,
    )
