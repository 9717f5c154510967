"""Engines, Python bots and contests from the release keep working."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from support.admin import admin_list
from support.checks import Checks, check, eventually, same
from support.programs import User
from support.python_package import ENV, EXAMPLES, PYTHON, Pupil
from support.release import LATEST, UpgradedServer, kept, python_token_file, text_records
from support.server import BIN, PIN, ROOT, UNLIMITED, run
from support.surface import contest_command, engine_question

load_tests = checks = Checks()
BOT = [PYTHON, "-S", ROOT / "tests/release/python_bot.py"]
(QUESTION,) = LATEST.fixture("engine_line.jsonl")


def run_bot(*arguments, env=ENV, **options):
    options |= {"capture_output": True, "text": True, "timeout": 60}
    done = subprocess.run([*BOT, *arguments], env=env, **options)
    check(done.returncode == 0, done.stderr)
    return done.stdout


@checks.with_server()
def an_engine_is_asked_as_the_release_asked_it(server):
    kept(QUESTION, engine_question(server), "an engine's line")


@checks.plain
def the_guru_and_the_python_package_answer_a_released_line():
    line = json.dumps(QUESTION) + "\n"
    guru = run("battisi", "engine", "--level", "medium", "--nodes", "100", input=line).stdout
    for answer in guru, run_bot(input=line):
        check(json.loads(answer) in QUESTION["turns"], answer)


@checks.with_server(*UNLIMITED, "--rules", "capture_target=1,draw_turns=4")
def the_python_bot_plays_on_a_server_and_keeps_its_flags(server):
    flags = {"--pin", "--name", "--level", "--join", "--event", "--games"}
    same(flags - set(re.findall(r"--\w+", run_bot("--help"))), set())
    with User() as user:
        arguments = [f"127.0.0.1:{server.port}", "--pin", PIN, "--level", "easy", "--games", "1"]
        same(len(run_bot(*arguments, env=ENV | user.env).splitlines()), 1)


def comes_back_as(server, name):
    """The door is closed and the bot has no PIN, so only its token can bring it in."""

    def present():
        return [each["name"] for each in admin_list(server, "players") if each["connected"]]

    same(eventually(present, f"{name} to return"), [name])


@checks.plain
def a_python_bot_remembers_its_player():
    with UpgradedServer(LATEST) as server, Pupil() as pupil:
        file = python_token_file(pupil.folder, server, "পাইথন")
        file.parent.mkdir(parents=True)
        file.write_text(LATEST.text("python_token"))
        pupil.start(f"127.0.0.1:{server.port}", "--name", "পাইথন")
        comes_back_as(server, "পাইথন")


@checks.plain
def the_runner_of_an_engine_remembers_its_player():
    with UpgradedServer(LATEST) as server, User() as user:
        file = Path(user.home.name, ".local/state/battisi-client/bots")
        file.parent.mkdir(parents=True)
        file.write_text(LATEST.text("terminal_bots").replace(":PORT", f":{server.port}"))
        flags = ["--name", "Engine", "--startup-ms", "0"]
        user.start("bot", f"127.0.0.1:{server.port}", *flags, "--", "cat")
        comes_back_as(server, "Engine")


@checks.plain
def a_half_played_contest_goes_on_to_its_end():
    with User() as user:
        home = Path(user.home.name)
        out = shutil.copytree(LATEST.folder / "contest", home / "out")
        plan = out / "data/contest.json"
        plan.write_text(plan.read_text("utf-8").replace("WORKING_FOLDER", str(home)), "utf-8")
        shutil.copy(EXAMPLES / "random_engine.py", home)
        options = {"cwd": home, "env": ENV | user.env, "capture_output": True, "text": True}
        done = subprocess.run([BIN / "battisi", *contest_command("out")], timeout=120, **options)
        check(done.returncode == 0, done.stderr)
        records = text_records((out / "games.txt").read_text("utf-8"))
        same((out / "faults.txt").read_text("utf-8"), LATEST.text("contest/faults.txt"))
        check("no idea" in (out / "logs/রিয়া.log").read_text("utf-8"), "the log was lost")
        check(all((out / f"standings.{kind}").stat().st_size for kind in ("csv", "html")), "empty")

    result, before = json.loads(done.stdout), LATEST.fixture("contest.json")["pairings"]
    check(any(each["game"] and not each["score"] for each in before), "no game was in play")
    begun = [{key: value for key, value in each.items() if value} for each in before]
    kept({"status": "finished", "pairings": begun}, result, "the contest")
    same(sum(each["points"] for each in result["standings"]), len(before))
    check(all(s["elo_low"] < s["elo"] < s["elo_high"] for s in result["standings"]), result)
    games = {each["tags"]["Game"]: each for each in records}
    same((len(records), set(games)), (len(before), {each["game"] for each in result["pairings"]}))
    for old in text_records(LATEST.text("contest/games.txt")):
        turns = games[old["tags"]["Game"]]["turns"]
        check(turns.startswith(old["turns"].removesuffix(" *")), f"{old} became {turns}")
