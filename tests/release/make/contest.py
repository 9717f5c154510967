"""A contest that is stopped in the middle of a game, after its engine has lost one by a crash."""

import shutil
import signal
import tempfile
from pathlib import Path

from support.checks import eventually
from support.programs import Program
from support.server import BIN
from support.surface import contest_command, output

ENGINE = """
import json, pathlib, sys, time
if not pathlib.Path("crashed").exists():
    pathlib.Path("crashed").touch()
    input()
    sys.exit("no idea")
games = set()
for line in map(json.loads, sys.stdin):
    games.add(line["game"])
    if len(games) == 2 and len(line["played"]) >= 2:
        pathlib.Path("stalled").touch()
        time.sleep(60)
    print(json.dumps(line["turns"][0]), flush=True)
"""


def stop_a_contest(target):
    """Gives what `battisi event show` says of it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "random_engine.py").write_text(ENGINE)
        with Program(BIN / "battisi", *contest_command("out"), cwd=folder) as contest:
            eventually(Path(folder, "stalled").exists, "the third game", 60)
            contest.process.send_signal(signal.SIGINT)
            contest.finish(status=130)
        shutil.rmtree(target, ignore_errors=True)
        # The reserve only takes up room, and each start makes it anew.
        shutil.copytree(Path(folder, "out"), target, ignore=shutil.ignore_patterns("reserve"))
        plan = target / "data/contest.json"
        plan.write_text(plan.read_text("utf-8").replace(folder, "WORKING_FOLDER"), "utf-8")
        show = ["event", "show", "e1", "--json", "--data-dir", "DATA/out/data"]
        return output(folder, show)["lines"][0]
