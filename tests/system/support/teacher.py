"""Someone who runs `battisi contest`, and looks at what it leaves."""

import collections
import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from .checks import check, same
from .engines import RANDOM, entrant
from .programs import Program, User
from .python_package import ENV, PYTHON
from .server import BIN, run

SHORT = ("--rules", "capture_target=2,draw_turns=20", "--startup-ms", "0")
GOOD = entrant("Good", RANDOM)
PLAYS = """
import json, random, sys
def play(each_turn=lambda number: None):
    for number, line in enumerate(sys.stdin):
        each_turn(number)
        print(random.choice(json.loads(line)["turns"]), flush=True)
"""


@functools.cache
def allows_sandbox(user=None):
    """Many containers do not, and a bubblewrap before 0.8 has no --size."""
    if not shutil.which("bwrap"):
        return False
    mounts = "--ro-bind / / --proc /proc --dev /dev --size 4096 --tmpfs /dev/shm".split()
    command = ["bwrap", "--unshare-all", *mounts, "true"]
    return subprocess.run(command, capture_output=True, user=user).returncode == 0


class Teacher(User):
    def __init__(self):
        super().__init__()
        self.env = ENV | self.env
        self.env["PATH"] = f"{Path(PYTHON).parent}:{self.env['PATH']}"
        self.folder = Path(self.home.name)
        self.out = self.folder / "out"
        self.pupils = self.folder / "class"
        self.battisi = BIN / "battisi"
        self.flags = [] if allows_sandbox() else ["--no-sandbox"]
        self.identity = {}

    def become(self, user):
        """Root hands the home over to that user, who may be unable to reach the build."""
        for name in "battisid", "battisi":
            self.battisi = shutil.copy(BIN / name, self.folder)
        for path in self.folder, *self.folder.rglob("*"):
            os.chown(path, user, user)
        self.identity = {"user": user, "group": user, "extra_groups": []}

    def hand_in(self, pupil, files):
        for name, text in files.items():
            (self.pupils / pupil).mkdir(parents=True, exist_ok=True)
            (self.pupils / pupil / name).write_text(text)
            (self.pupils / pupil / name).chmod(0o744)

    def command(self, arguments):
        return [self.battisi, "contest", "--out", self.out, *self.flags, *arguments]

    def begin(self, *arguments):
        self.programs.append(Program(*self.command(["--json", *arguments]), env=self.env))
        return self.programs[-1]

    def reads(self, *arguments, status=0):
        """What it prints, and what it says."""
        options = {"env": self.env, "cwd": self.folder, "timeout": 240, **self.identity}
        done = subprocess.run(self.command(arguments), capture_output=True, text=True, **options)
        check(done.returncode == status, f"exit status {done.returncode}: {done.stderr}")
        return done.stdout, done.stderr

    def contest(self, *arguments, status=0):
        printed, said = self.reads("--json", *arguments, status=status)
        return json.loads(printed or "null"), said

    def log(self, name):
        return (self.out / "logs" / f"{name}.log").read_text()

    def page(self):
        return (self.out / "standings.html").read_text()

    def faults(self):
        """What each entrant was blamed for."""
        blamed = collections.defaultdict(list)
        if (self.out / "faults.txt").exists():
            for line in (self.out / "faults.txt").read_text().splitlines():
                _game, name, what, _detail = line.split("\t")
                blamed[name].append(what)
        return dict(blamed)

    def archived(self):
        done = run("battisi", "archive", "export", "--json", "--data-dir", self.out / "data")
        return [json.loads(line) for line in done.stdout.splitlines()]

    def games(self):
        return [json.loads(line) for line in (self.out / "games.jsonl").read_text().splitlines()]


def points(result):
    return {standing["name"]: standing["points"] for standing in result["standings"]}


def check_each_game_is_there_once(teacher, result, entrants, openings=1, games_without_points=0):
    seats = collections.Counter((each["red"], each["blue"]) for each in result["pairings"])
    same(list(seats.values()), [openings] * (entrants * (entrants - 1)))
    same(sum(points(result).values()), len(result["pairings"]) - games_without_points)
    ids = [pairing["game"] for pairing in result["pairings"]]
    same(re.findall(r'^\[Game "(\w+)"\]', (teacher.out / "games.txt").read_text(), re.M), ids)
    same([game["game"] for game in teacher.games()], ids)
    same(sorted(game["game"] for game in teacher.archived()), sorted(ids))
