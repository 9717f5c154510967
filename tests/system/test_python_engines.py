"""The example engines, and the Python package's bots as engines, fed the runner's lines."""

import json
import random
import subprocess

from support.checks import Checks, check, same
from support.python_package import ENV, EXAMPLES, PYTHON, Pupil, battisi, engine_line

load_tests = checks = Checks()

OPENING = battisi.Position()
CROWDED = battisi.Position("_.r.__..r_.b.b.bbbbb.brb.bbbbb.b.b._.r.__..._ r 0")  # 317,906 turns


def fed(command, lines, env=ENV, status=0):
    """Its lines of output, and its log."""
    done = subprocess.run(
        command, input="".join(lines), env=env, capture_output=True, text=True, timeout=60
    )
    check(done.returncode == status, f"exit status {done.returncode}: {done.stderr}")
    return [line for line in done.stdout.splitlines() if line], done.stderr


def pupil_fed(source, lines, status=0):
    with Pupil(source) as pupil:
        return fed(pupil.command, lines, status=status)


@checks.plain
def each_example_answers_each_line_at_once_with_a_legal_turn():
    for command in (
        [PYTHON, "-I", "-S", EXAMPLES / "random_engine.py"],
        ["node", EXAMPLES / "random_engine.mjs"],
        [PYTHON, "-S", EXAMPLES / "five_lines.py"],
        [PYTHON, "-S", EXAMPLES / "alpha_beta.py"],
    ):
        dice, played = random.Random(3), []
        start = position = battisi.Position(rules="forced_capture,forced_chain")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(["timeout", "60", *command], env=ENV, text=True, **pipes) as engine:
            for _ in range(10):
                print(engine_line(position, start, played), end="", file=engine.stdin, flush=True)
                answer = engine.stdout.readline().strip() or engine.stdout.readline()
                check(tuple(json.loads(answer)) in position.turns(), f"{command}: {answer}")
                played.append(dice.choice(position.turns()))
                position = position.play(played[-1])
            engine.stdin.close()
            same((engine.stdout.read(), engine.wait()), ("", 0))


@checks.plain
def alpha_beta_finishes_a_winning_chain_and_stops_when_its_time_is_up():
    chain = battisi.Position("_...__..._..........rb.b..........._...__..._ r 0")
    lines = [engine_line(chain, budget_ms=300)]
    lines += [engine_line(CROWDED, budget_ms=ms) for ms in (20, 0)]
    answers, _ = fed([PYTHON, "-S", EXAMPLES / "alpha_beta.py"], lines)
    same(answers[0], "[20,22,24]")
    same([CROWDED.play(json.loads(answer)).side for answer in answers[1:]], ["blue", "blue"])


@checks.plain
def the_function_learns_its_time_and_the_history():
    source = """
        def choose(position, game):
            assert game.positions()[-1] == position and 0 < game.time_left() <= game.budget
            print(game.id, game.budget, game.clock, game.start.side, game.played, position.rules)
            return "c6xc4"
    """
    start = battisi.Position(rules="forced_chain")
    clock = {"base_ms": 60000, "increment_ms": 500, "red_ms": 9000, "blue_ms": 8000}
    line = engine_line(start.play("c4-c5"), start, [[17, 22]], clock=clock, budget_ms=30000, new=1)
    told = "K7QM2X 30.0 Clock(mine=8.0, theirs=9.0, increment=0.5) red (<c4-c5>,) forced_chain\n"
    same(pupil_fed(source, ["\n", line]), (["[27,17]"], told))


@checks.plain
def whatever_is_printed_goes_to_the_log():
    source = """
        import os, sys
        print("[15,20]")
        def choose(position, depth=3):
            print("[16,20]", depth)
            sys.__stdout__.write("[16,21]\\n")
            os.system("echo [16,22]; cat")
            return [17, 22]
    """
    answers, log = pupil_fed(source, [engine_line(OPENING)] * 40)
    same(answers, ["[17,22]"] * 40)
    same(set(log.splitlines()), {"[15,20]", "[16,20] 3", "[16,21]", "[16,22]"})
    source = 'print("loading", end="", flush=True)\ndef choose(position): return "c4-c5"'
    same(pupil_fed(source, [engine_line(OPENING)])[0], ["loading", "[17,22]"])


@checks.plain
def a_failure_ends_the_engine_and_is_explained():
    for body, *told in [
        ("return 1 / 0", "Traceback", 'bot.py", line 2, in choose', "raised ZeroDivisionError"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("input()", "EOFError"),
        ("pass", "choose returned None"),
        ("return [17, 23]", "returned [17, 23], but c4 to d5 is not one step"),
        ("return position.turns()", "is not a point"),
    ]:
        answers, log = pupil_fed(f"def choose(position): {body}", [engine_line(OPENING)] * 2, 1)
        same(answers, [])
        for text in *told, "game K7QM2X is lost", repr(OPENING), OPENING.picture():
            check(text in log, f"no {text!r} in {log}")
    _, log = pupil_fed("def choose(): pass", [], 1)
    check("a bot takes (position) or (position, game)" in log, log)


@checks.plain
def a_bad_line_is_explained():
    for line, told in [
        ("hello\x1b\n", "cannot read the engine's line b'hello\\x1b"),
        ("{}\n", "has no 'rules'"),
        (engine_line(OPENING, start="rrr r 0"), "45 cells"),
        ("[" * (2 << 20), "longer than 1048576 bytes"),
    ]:
        answers, log = fed([PYTHON, "-S", EXAMPLES / "five_lines.py"], [line], status=1)
        check(told in log and "Traceback" not in log and not answers, log)
