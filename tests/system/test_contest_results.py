"""What `battisi contest` tells of its entrants: who cannot play, and who is the stronger."""

import re
import signal

from support.checks import Checks, check, eventually, same
from support.engines import RANDOM, entrant, processes_of, unruly
from support.python_package import EXAMPLES, battisi
from support.server import BIN, ROOT, run
from support.teacher import GOOD, PLAYS, SHORT, Teacher, check_each_game_is_there_once, points

load_tests = checks = Checks()

QUICK = ("--rules", "capture_target=1,draw_turns=4", "--startup-ms", "0")
STRONG = entrant("Strong", [BIN / "battisi", "engine", "--level", "greedy"])
FIRST_TURN = PLAYS.replace("random.choice(", "min(") + "play()"


def broken_class(teacher):
    teacher.hand_in("Riya", {"Bot.PY": PLAYS + "play()"})
    teacher.hand_in("Asif", {"bot.mjs": (EXAMPLES / "random_engine.mjs").read_text()})
    teacher.hand_in("Typo", {"bot.py": "def choose(:"})
    teacher.hand_in("Slip", {"bot.js": "throw new Error('<b>')"})
    teacher.hand_in("Misnamed", {"mybot.py": PLAYS + "play()"})
    teacher.hand_in("__MACOSX", {"._bot.py": ""})
    return (*SHORT, "--entrants", teacher.pupils)


@checks.plain
def a_file_with_a_syntax_error_is_named_first_and_gets_no_point_and_no_elo():
    with Teacher() as teacher:
        result, said = teacher.contest(*broken_class(teacher))
        before_games = said.split("A contest of 4 entrants")[0]
        check(re.search("Typo cannot answer.*SyntaxError.*Typo.log", before_games), said)
        check(re.search('Slip cannot answer.*after "Error: <b>"', before_games), said)
        check("--leave-out-failed" in before_games, said)
        failed = {each["name"]: each["left_out"] for each in result["failed"]}
        same(failed, {"Misnamed": True, "Slip": False, "Typo": False})
        same((points(result)["Typo"], points(result)["Slip"]), (0, 0))
        same({each["name"] for each in result["standings"] if "elo" in each}, {"Riya", "Asif"})
        for told in "SyntaxError", "Typo lost 5 games because the engine crashed", "has no bot.py":
            check(told in teacher.page(), told)


@checks.plain
def entrants_that_fail_can_be_left_out_for_good():
    with Teacher() as teacher:
        arguments = (*broken_class(teacher), "--leave-out-failed")
        result, said = teacher.contest(*arguments)
        check_each_game_is_there_once(teacher, result, 2)
        same((set(points(result)), teacher.faults()), ({"Riya", "Asif"}, {}))
        check("Typo cannot answer, and is left out" in said, said)
        check("SyntaxError" in teacher.log("Typo") and "SyntaxError" in teacher.page(), "why")
        teacher.hand_in("Typo", {"bot.py": PLAYS + "play()"})
        same(teacher.contest(*arguments)[0], result)

        teacher.out = teacher.folder / "few"
        _, said = teacher.contest("--leave-out-failed", GOOD, "Bad=false", status=1)
        check("fewer than two entrants can play" in said, said)
        same(teacher.contest(*SHORT, GOOD, "guru:easy")[0]["status"], "finished")


@checks.plain
def a_long_match_has_fresh_openings_and_one_sentence():
    with Teacher() as teacher:
        arguments = (*QUICK, "--games", "104", "--concurrency", "3", GOOD, STRONG)
        result, said = teacher.contest(*arguments)
        check("3 games at a time" in said, said)
        check_each_game_is_there_once(teacher, result, 2, openings=52)
        games = teacher.games()
        same(len({game["start"] for game in games}), 52)
        same({game["players"]["red"]["id"] for game in games}, {"p1", "p2"})
        found = result["difference"]
        same((found["first"], found["games"], found["repeats"]), ("p1", 104, 0))
        check(found["elo_low"] < found["elo"] < found["elo_high"] < 0, found)
        printed, _ = teacher.reads(*arguments)
        sentence = f"Good is weaker than Strong: {found['elo']} Elo (95% interval: "
        check(sentence in printed and sentence in teacher.page() and "wins" not in printed, printed)


@checks.plain
def a_big_machine_runs_more_copies_than_a_club_may_have_events():
    with Teacher() as teacher:
        arguments = (*QUICK, "--games", "80", "--concurrency", "20", GOOD, "guru:easy")
        result, said = teacher.contest(*arguments)
        check("20 games at a time" in said, said)
        check_each_game_is_there_once(teacher, result, 2, openings=40)


@checks.plain
def the_python_package_reads_a_contests_games():
    with Teacher() as teacher:
        result, _ = teacher.contest(*SHORT, GOOD, "Bad=false", "guru:easy")
        games = list(battisi.read_games(teacher.out / "games.jsonl"))
        same([game.id for game in games], [pairing["game"] for pairing in result["pairings"]])
        played = [game for game in games if "Bad" not in (game.red, game.blue)]
        same(sorted(game.red for game in played), ["Good", "Guru (easy)"])
        same([game.positions()[-1].result for game in played], [game.result for game in played])


@checks.plain
def two_games_that_are_repeated_count_as_two_and_end_a_test():
    with Teacher() as teacher:
        for name in "One", "Two":
            teacher.hand_in(name, {"bot.py": FIRST_TURN})
        openings = teacher.folder / "openings.txt"
        openings.write_text("_rrr__rrr_rrrrr.rrrrr...bbbbb.bbbbb_bbb__bbb_ r 0\n")
        arguments = (*QUICK, "--entrants", "class", "--openings", openings)
        result, _ = teacher.contest(*arguments, "--games", "20")
        same((result["difference"]["games"], result["difference"]["repeats"]), (2, 18))
        check(re.match("It is too close to tell.*18 repeats", result["verdict"]), result["verdict"])
        teacher.out = teacher.folder / "test"
        result, _ = teacher.contest(*arguments, "--sprt", "20", "--concurrency", "1")
        same((result["sprt"]["stronger"], len(result["pairings"])), (None, 42))


@checks.plain
def a_sequential_test_stops_when_it_knows():
    for first, second, is_stronger in (STRONG, GOOD, True), (GOOD, STRONG, False):
        with Teacher() as teacher:
            arguments = (*SHORT, "--sprt", "50", "--clock", "10s+0.1", first, second)
            result, _ = teacher.contest(*arguments)
            same(result["sprt"], {"elo": 50, "stronger": is_stronger})
            claim = "Strong is stronger than Good" if is_stronger else "Good is not 50 Elo stronger"
            check(claim in result["verdict"] and len(result["pairings"]) < 200, result["verdict"])
            same(teacher.games()[0]["clock"]["increment_ms"], 100)
            check("clock 0:10+0.1" in teacher.page(), "the clock")
            again, said = teacher.contest(*arguments)
            same((again, "Nothing was played" in said), (result, True))


@checks.plain
def copies_play_at_once_and_go_on_after_any_stop_with_each_game_once():
    entrants = [entrant(name, unruly("dawdles")) for name in ("One", "Two")]
    arguments = (*QUICK, "--games", "40", "--concurrency", "2", *entrants, "guru:easy")
    with Teacher() as teacher:

        def in_play():
            games = run("battisi", "admin", "games", "--json", "--data-dir", teacher.out / "data")
            return len(games.stdout.splitlines())

        for stop in signal.SIGKILL, signal.SIGINT:
            contest = teacher.begin(*arguments).says("2 games at a time")
            eventually(lambda: in_play() == 2, "two games at once", 60)
            contest.process.send_signal(stop)
            eventually(lambda: not processes_of(teacher), "all to end")
        result, _ = teacher.contest(*arguments)
        check_each_game_is_there_once(teacher, result, 3, openings=20)
        same(teacher.faults(), {})


@checks.plain
def a_place_on_the_ladder_is_under_the_contests_rules():
    for stall in "count", "draw":
        with Teacher() as teacher:
            rules = "draw_turns=4" + (",stall=draw" if stall == "draw" else "")
            arguments = ("--rules", rules, "--startup-ms", "0", "--games", "6", GOOD, "guru:greedy")
            result, _ = teacher.contest(*arguments)
            same(teacher.games()[0]["rules"]["stall"], stall)
            (place,) = result["ladder"]
            greedy = place["rating"] - result["difference"]["elo"]
            printed, _ = teacher.reads(*arguments)
            told = f"ladder under stall={stall}, roughly.*\n  Good is at {place['rating']} "
            check(re.search(told, printed) and "Good is at" in teacher.page(), printed)
            same(greedy, rating_of_greedy(stall))


@checks.plain
def a_bound_that_the_games_do_not_set_is_left_open():
    flags = ("--startup-ms", "0", "--rules", "capture_target=8")
    for entrants in (GOOD, "guru:greedy"), ("guru:greedy", GOOD):
        with Teacher() as teacher:
            result, _ = teacher.contest(*flags, "--games", "8", *entrants)
            (place,) = result["ladder"]
            check(place["low"] is None and place["rating"] < rating_of_greedy("count"), place)
            check(f"({place['high']} or less)" in teacher.page(), place)
            open_bound = "elo_low" if entrants[0] == GOOD else "elo_high"
            same(result["difference"][open_bound], None)


def rating_of_greedy(stall):
    ladder = "count_level_ratings" if stall == "count" else "level_ratings"
    source = (ROOT / "ai/level.hpp").read_text()
    return int(re.search(rf" {ladder}{{(.*?)}}", source, re.S)[1].split(",")[3])


@checks.plain
def a_swiss_that_runs_out_of_pairings_says_so_and_fails():
    entrants = [entrant(name, RANDOM) for name in "AB"]
    with Teacher() as teacher:
        flags = (*QUICK, "--format", "swiss", "--games", "1", "--no-show-ms", "1000", *entrants)
        others = [entrant(name, unruly("hangs")) for name in "CDE"]
        _, said = teacher.contest(*flags, *others, "--rounds", "6", status=1)
        check("cannot begin" in said and "can play 5 rounds" in said, said)
        result, said = teacher.contest(*flags, *others, "--rounds", "5", status=1)
        told = f"It ended after {result['round']} of its 5 rounds"
        check(told in said and told in teacher.page(), said)


@checks.plain
def what_is_wrong_with_the_new_flags_is_named():
    with Teacher() as teacher:
        teacher.flags = []
        teacher.hand_in("Empty", {"notes.txt": ""})
        for arguments, status, told in [
            (["--sprt", "20", GOOD, STRONG, "guru:easy"], 2, "a round robin of two"),
            (["--games", "7000", GOOD, STRONG, "guru:easy"], 2, "6666 at most"),
            (["--format", "knockout", "--games", "101", GOOD, STRONG], 2, "100 at most"),
            (["--memory-mb", "64", "--no-sandbox", GOOD, STRONG], 2, "needs the sandbox"),
            (["--entrants", "nowhere"], 1, "cannot read the entrants in nowhere"),
            (["--entrants", "class", GOOD], 2, "not 1; Empty was not found"),
            (["--sprt", "20", "Bad=false", "guru:easy"], 1, "needs both to answer"),
        ]:
            said = teacher.contest(*arguments, status=status)[1]
            check(told in said, said)
