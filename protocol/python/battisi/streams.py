"""Keeping an engine's standard streams from the bot's own code.

It is done to the descriptors, so it also holds for C libraries and child processes.
"""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from typing import BinaryIO, TextIO


@contextlib.contextmanager
def private_output() -> Iterator[TextIO]:
    """Gives standard output, while all else that is printed goes to standard error."""
    before = sys.stdout
    with open(os.dup(1), "w", errors="backslashreplace", buffering=1) as private:
        os.dup2(2, 1)
        before.flush()  # Only now, so that earlier prints that are still buffered go there too.
        sys.stdout = sys.stderr
        try:
            yield private
        finally:
            before.flush()
            sys.stdout = before
            os.dup2(private.fileno(), 1)


@contextlib.contextmanager
def private_input() -> Iterator[BinaryIO]:
    """Gives standard input, while input() finds its end and so cannot swallow a turn."""
    with open(os.dup(0), "rb") as private, open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
        try:
            yield private
        finally:
            os.dup2(private.fileno(), 0)
