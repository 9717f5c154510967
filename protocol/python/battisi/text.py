"""Text for people: short quotations, and the log."""

import re
import sys

LONGEST_EXCERPT = 64
# Control characters and direction overrides, with which a name could redraw a terminal.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def excerpt(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_EXCERPT else text[:LONGEST_EXCERPT] + "..."


def printable(text: str) -> str:
    return _UNSAFE.sub("?", text)


def log(line: str) -> None:
    # One write, so that the bot's own prints cannot land inside the line.
    sys.stderr.write(f"battisi: {printable(line)}\n")
    sys.stderr.flush()
