"""Text for people: short quotations, and the log."""

from __future__ import annotations

import re
import sys
from typing import TextIO

LONGEST_EXCERPT = 64
# Control characters and direction overrides, with which a name could redraw a terminal.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def excerpt(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_EXCERPT else text[:LONGEST_EXCERPT] + "..."


def printable(text: str) -> str:
    return _UNSAFE.sub("?", text)


def write_line(stream: TextIO | None, line: str) -> None:
    """A program without a console has None for its streams."""
    if stream is None:
        return
    encoding = getattr(stream, "encoding", None) or "utf-8"
    # One write, so that the bot's own prints cannot land inside the line.
    stream.write(printable(line).encode(encoding, "backslashreplace").decode(encoding) + "\n")
    stream.flush()


def log(line: str) -> None:
    write_line(sys.stderr, f"battisi: {line}")
