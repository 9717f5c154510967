"""Makes protocol/python importable, here and in the bots that a test starts."""

import json
import os
import sys
import tempfile
import textwrap
from pathlib import Path

from .programs import PYTHON, Program
from .server import PIN, ROOT

PACKAGE = ROOT / "protocol/python"
EXAMPLES = ROOT / "protocol/examples"
sys.path.insert(0, str(PACKAGE))

import battisi  # noqa: E402

_bytecode = tempfile.TemporaryDirectory()  # Shared, and outside the checkout.
ENV = {"PATH": os.environ["PATH"], "PYTHONPATH": str(PACKAGE), "LANG": "C.UTF-8"}
ENV["PYTHONPYCACHEPREFIX"] = _bytecode.name


def engine_line(position, start=None, played=(), **fields):
    turns = [turn for turn, _ in zip(position.iter_turns(), range(1001))]
    line = {
        "game": "K7QM2X",
        "position": str(position),
        "rules": vars(position.rules),
        "start": str(start or position),
        "played": played,
        "turns": turns[:1000],
        "more": len(turns) > 1000,
        "clock": None,
        "budget_ms": 20,
    }
    return json.dumps(line | fields) + "\n"


class Pupil:
    """A folder with a bot.py, in which the tokens are kept too."""

    def __init__(self, source="def choose(position): return position.turns()[0]"):
        self.home = tempfile.TemporaryDirectory()
        self.folder = Path(self.home.name)
        self.command = [PYTHON, "-S", str(self.folder / "bot.py")]  # Without any site package.
        self.env = ENV | {"HOME": self.home.name}
        self.programs = []
        source = textwrap.dedent(source)
        (self.folder / "bot.py").write_text(f"import battisi\n{source}\nbattisi.run(choose)\n")

    def start(self, *arguments):
        self.programs.append(Program(*self.command, *arguments, env=self.env, cwd=self.folder))
        return self.programs[-1]

    def play(self, server, *flags):
        return self.start(f"127.0.0.1:{server.port}", "--pin", PIN, *flags)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self.programs:
            program.__exit__()
        self.home.cleanup()


__all__ = ["ENV", "EXAMPLES", "PACKAGE", "PYTHON", "Pupil", "battisi", "engine_line"]
