"""`battisi contest`, with the example engines and with unruly ones."""

import json
import os
import re
import signal
from pathlib import Path

from support.checks import Checks, check, eventually, same
from support.engines import RANDOM, entrant, processes_of, unruly
from support.python_package import EXAMPLES, PYTHON, Pupil
from support.server import BIN, ROOT, run
from support.teacher import GOOD, SHORT, Teacher, check_each_game_is_there_once, points

load_tests = checks = Checks()


def named(*habits):
    return [entrant(habit, unruly(habit)) for habit in habits]


@checks.plain
def the_examples_and_the_guru_play_a_whole_contest():
    entrants = [
        entrant("<b>C++", RANDOM),
        entrant("Python", [PYTHON, "-I", "-S", EXAMPLES / "random_engine.py"]),
        entrant("JavaScript", ["node", EXAMPLES / "random_engine.mjs"]),
        entrant("Five lines", [PYTHON, "-S", EXAMPLES / "five_lines.py"]),
        entrant("Engine", [BIN / "battisi", "engine", "--level", "master", "--nodes", "2000"]),
        "guru:medium,nodes=2000",
    ]
    with Teacher() as teacher:
        result, _ = teacher.contest(*SHORT, *entrants)
        same((result["status"], teacher.faults()), ("finished", {}))
        check_each_game_is_there_once(teacher, result, len(entrants))
        check(min(points(result)[name] for name in ("Engine", "Guru (medium)")) > 5, result)
        table = result["standings"]
        check(all(each["elo_low"] < each["elo"] < each["elo_high"] for each in table), table)
        check(table[0]["elo"] > 0 > table[-1]["elo"], table)
        page = teacher.page()
        check("&#60;b&#62;C++" in page and "Elo" in page and "<b>C++" not in page, page)
        script = (ROOT / "server/cli/contest/replay.js").read_text()
        check("<script" not in page.replace(f"<script>{script}</script>", ""), page)
        again, said = teacher.contest(*SHORT, *entrants)
        same((again, "Nothing was played" in said), (result, True))
        same(processes_of(teacher), {})


@checks.plain
def the_search_example_keeps_to_its_budget_and_beats_chance():
    search = entrant("Search", [PYTHON, "-S", EXAMPLES / "alpha_beta.py"])
    with Teacher() as teacher:
        flags = ("--clock", "10s+0", "--rules", "capture_target=3")
        result, _ = teacher.contest(*flags, search, GOOD)
        same((points(result)["Search"] > 1, teacher.faults()), (True, {}))


@checks.plain
def levels_of_the_guru_need_no_engine_beside_them():
    with Teacher() as teacher:
        result, _ = teacher.contest(*SHORT, "guru:easy", "guru:greedy")
        check_each_game_is_there_once(teacher, result, 2)


@checks.plain
def a_python_bots_error_is_named():
    with Teacher() as teacher, Pupil("def choose(position): return 1 / 0") as pupil:
        _, said = teacher.contest(*SHORT, entrant("Riya", pupil.command), GOOD)
        check("choose raised ZeroDivisionError" in said, said)


@checks.plain
def an_engine_that_fails_loses_and_is_told_why():
    blamed = {
        "crashes": "crashed",
        "segfaults": "crashed",
        "exits": "exited",
        "cheats": "answered illegally",
        "closes_output": "closed its output",
        "missing": "was not found",
    }
    entrants = [*named(*list(blamed)[:-1]), "missing=./no_such_bot", GOOD]
    with Teacher() as teacher:
        result, said = teacher.contest(*SHORT, *entrants)
        among_them = len(blamed) * (len(blamed) - 1)
        check_each_game_is_there_once(teacher, result, len(entrants), 1, among_them)
        same(points(result)["Good"], 2 * len(blamed))
        same({name: {*what} for name, what in teacher.faults().items()},
             {name: {what} for name, what in blamed.items()})
        for name, what in blamed.items():
            check(re.search(f"{name} lost .* engine {what}; see .*/logs/{name}.log", said), said)
            check(re.search(r"is lost in the position \S{45} [rb] ", teacher.log(name)), name)
        check("Traceback" in teacher.log("crashes") and "ValueError: no idea" in said, said)
        check(re.search(r"illegally: .\[(\d+), \1\]", teacher.log("cheats")), teacher.log("cheats"))
        same({game["ruling"] for game in teacher.archived()}, {"engine_failed"})
        same(processes_of(teacher), {})


@checks.plain
def an_engine_that_closes_its_input_is_started_afresh_for_its_next_game():
    with Teacher() as teacher:
        result, _ = teacher.contest("--startup-ms", "0", *named("closes_input"), GOOD)
        same(points(result)["Good"], 2)
        same(teacher.faults(), {"closes_input": ["closed its input"] * 2})
        same(sorted(len(game["turns"]) for game in teacher.archived()), [2, 3])


@checks.plain
def a_silent_engine_loses_on_time_and_a_late_answer_is_never_played():
    flags = ("--turn-ms", "2000", "--startup-ms", "0")
    with Teacher() as one, Teacher() as two, Teacher() as three:
        teachers = {"hangs": one, "never_flushes": two, "is_late": three}
        runs = [each.begin(*flags, *named(habit), GOOD) for habit, each in teachers.items()]
        for (habit, teacher), contest in zip(teachers.items(), runs):
            # A quicker contest may be over before it has anything to say of its progress.
            contest.says("1 of 2 games played, about", " left").finish()
            what = "ran out of time" if habit == "is_late" else "was silent"
            same(teacher.faults(), {habit: [what] * 2})
            check("flush" in teacher.log(habit), teacher.log(habit))
            turns = sorted(len(game["turns"]) for game in teacher.archived())
            same(turns, [2, 3] if habit == "is_late" else [0, 1])
            same(processes_of(teacher), {})


@checks.plain
def noise_costs_nobody_a_game_and_logs_stay_small():
    habits = ("repeats", "floods_output", "floods_errors", "garbles", "uses_notation")
    with Teacher() as teacher:
        result, _ = teacher.contest(*SHORT, *named(*habits))
        same(teacher.faults(), {})
        check_each_game_is_there_once(teacher, result, len(habits))
        for habit in "floods_output", "floods_errors":
            log = teacher.log(habit)
            check("the log is full" in log and len(log) <= 1 << 20 and "\x1b" not in log, len(log))
        same(teacher.log("repeats").count("none was due"), 1)
        check(" caf" in teacher.log("garbles"), teacher.log("garbles"))
        same(teacher.log("uses_notation"), "")


@checks.plain
def a_plan_that_has_lost_a_token_is_named_as_damaged():
    arguments = (*SHORT, entrant("One", unruly("dawdles")), "guru:easy")
    with Teacher() as teacher:
        contest = teacher.begin(*arguments).says("the same command goes on")
        contest.process.terminate()
        contest.process.wait(60)
        plan = teacher.out / "data/contest.json"
        plan.write_text(json.dumps(json.loads(plan.read_text()) | {"tokens": {}}))
        _, said = teacher.contest(*arguments, status=1)
        check("damaged" in said and "has no token" in said, said)


@checks.plain
def nothing_outlives_a_run_and_the_next_goes_on_with_each_game_once():
    slow = [entrant(name, unruly("dawdles")) for name in ("One", "Two", "Three")]
    entrants = (*named("clings"), *slow)
    arguments = ("--concurrency", "1", *SHORT, *entrants)
    with Teacher() as teacher:
        for stop in "Ctrl-C", "kill -9", "the server's end":
            before = len(teacher.archived())
            contest = teacher.begin(*arguments).says("the same command goes on")
            eventually(lambda: len(teacher.archived()) > before, "a game to end", 60)
            running = processes_of(teacher)
            check(sum("clings" in each for each in running.values()) >= 4, running)
            games = run("battisi", "admin", "games", "--json", "--data-dir", teacher.out / "data")
            check(games.returncode == 0 and len(games.stdout.splitlines()) <= 1, games)
            if stop == "Ctrl-C":
                _, said = teacher.contest(*arguments, status=1)
                check("another contest is running" in said, said)
                contest.process.send_signal(signal.SIGINT)
                contest.says("Stopped").finish(status=130)
                same(processes_of(teacher), {})
            elif stop == "kill -9":
                contest.process.kill()
            else:
                (server,) = [id for id, each in running.items() if re.match(r"\S*battisid ", each)]
                os.kill(server, signal.SIGKILL)
                contest.says("its server has stopped", "run the same command").finish(status=1)
            eventually(lambda: not processes_of(teacher), f"all to end after {stop}")
        result, said = teacher.contest(*SHORT, *entrants)
        check("Going on with the contest" in said, said)
        check_each_game_is_there_once(teacher, result, 4)
        same((teacher.faults(), processes_of(teacher)), ({}, {}))


@checks.plain
def a_swiss_and_a_knockout_run_from_a_file_of_openings():
    entrants = [entrant(name, RANDOM) for name in "ABCDE"]
    start = "_rrr__rrr_rrrrr.rrrrr...bbbbb.bbbbb_bbb__bbb_ r 0"
    for flags, rounds in (("swiss", "--rounds", "4"), 4), (("knockout",), 3):
        with Teacher() as teacher:
            openings = Path(teacher.home.name, "openings.txt")
            openings.write_text(start + "\n")
            flags = (*SHORT, "--openings", openings, "--format", *flags)
            result, _ = teacher.contest(*flags, *entrants)
            same((result["status"], result["round"]), ("finished", rounds))
            same(teacher.archived()[0]["start"], start)


@checks.plain
def what_is_wrong_with_the_command_is_named():
    other = entrant("Other", RANDOM)
    with Teacher() as teacher:
        for arguments, told in [
            ([GOOD], "2 to 64 entrants, not 1"),
            ([GOOD, "python3 riya.py"], "expected NAME=COMMAND"),
            ([GOOD, "good=true"], "two entrants have the name"),
            ([GOOD, "guru:best"], "for the Guru's level"),
            ([GOOD, "guru:easy,nodes=0"], "N from 1 to"),
            (["guru:easy", "guru:easy,nodes=9"], "can be entered once"),
        ]:
            said = teacher.contest(*arguments, status=2)[1]
            check(told in said, said)
        teacher.out.mkdir()
        (teacher.out / "games.txt").write_text("mine")
        said = teacher.contest(GOOD, other, status=1)[1]
        check("would be overwritten" in said, said)
        (teacher.out / "games.txt").unlink()
        teacher.contest(*SHORT, GOOD, other)
        said = teacher.contest(*SHORT, "--clock", "2+0", GOOD, "guru:easy", status=1)[1]
        for told in "--clock was 60s+0 and is now 120s+0", "Other is missing", "guru:easy is new":
            check(told in said, said)
