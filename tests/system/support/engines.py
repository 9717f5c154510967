"""Engines to run, and the processes that a runner of them leaves."""

import contextlib
import shlex
from pathlib import Path

from .python_package import PYTHON
from .server import BIN

RANDOM = [str(BIN / "example_engine")]


def unruly(habit):
    return [PYTHON, "-I", "-S", str(Path(__file__).with_name("unruly_engine.py")), habit]


def entrant(name, command):
    return f"{name}=exec {shlex.join(map(str, command))}"


def processes_of(user):
    """The command lines of all that have this user's home folder, by id."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if f"HOME={user.home.name}\0".encode() in (process / "environ").read_bytes():
                found[int(process.name)] = (process / "cmdline").read_text().replace("\0", " ")
    return found
