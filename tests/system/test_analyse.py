"""`battisi analyse` on positions and on records."""

import json
import os
import subprocess
import tempfile
from xml.etree import ElementTree

from support.checks import Checks, check, same
from support.programs import Program
from support.rules import START
from support.server import BIN, run

load_tests = checks = Checks()

GIFT = """[Red "Riya"]
[Blue "Asif"]
[Position "_rrr__rrr_.........r..r.......bbbbb_bbb__..._ r 0"]

1. c5-c6 c7xc5 *
"""
WALKS_INTO_IT = """[Position "_...__..._..........r.b............_...__..._ r 0"]

1. a5-b5 c5xa5 0-1
"""
ASK = [BIN / "battisi", *"analyse --position - --level hard --nodes 5000 --json".split()]


@checks.plain
def each_line_is_answered_however_the_file_was_saved():
    lines = [START, "", "nonsense", "x" * 5000, START.upper()]
    for encoding, end in (("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r\n")):
        text = end.join(lines).encode(encoding)
        done = subprocess.run(ASK, input=text, capture_output=True, timeout=120)
        first, bad, long, second = map(json.loads, done.stdout.splitlines())
        same(list(first), ["path", "score", "depth", "nodes", "ms", "proven", "lines"])
        same((first | {"ms": 0}, done.returncode), (second | {"ms": 0}, 1))
        check("three parts" in bad["error"] and b"line 3" in done.stderr, done.stderr)
        same(long, {"error": "it is over 4096 bytes long"})


@checks.plain
def a_line_is_answered_before_the_next_comes():
    with Program(*ASK) as program:
        program.type(START).says('"path"').type(START + "\r").says('"path"').finish()


@checks.plain
def the_arena_seats_a_program_that_plays_as_the_level_does():
    def standing(player):
        match = f"first={player}", "second=hard,nodes=300", "pairs=2", "rules=forced_capture"
        done = run("battisi-lab", "arena", *match, "threads=1")
        same(done.returncode, 0)
        return done.stdout.splitlines()[:2]

    same(standing(f"hard,nodes=3000,program={BIN / 'battisi'}"), standing("hard,nodes=3000"))


@checks.plain
def the_lab_proves_the_draw_and_says_when_the_turns_are_too_few():
    done = run("battisi-lab", "prove", "turns=3")
    same((done.returncode, done.stdout), (1, ""))
    check("no seal for Red" in done.stderr, done.stderr)
    done = run("battisi-lab", "prove")
    same(done.returncode, 0)
    check("Blue seals a wing within 5 turns" in done.stdout, done.stdout)


def review(text, *flags):
    with tempfile.TemporaryDirectory() as cache:
        return run(
            "battisi", "analyse", "-", "--nodes", 5000, "--cache-dir", cache, *flags, input=text
        )


@checks.plain
def the_turns_that_lost_a_bead_or_the_game_are_marked():
    done = review(GIFT + "\n" + WALKS_INTO_IT, "--json")
    same(done.returncode, 0)
    marks = [json.loads(line) for line in done.stdout.splitlines()]
    same(
        [(mark["record"], mark["turn"], mark["path"], mark["mistake"]) for mark in marks],
        [(1, 1, [22, 27], "lost_beads"), (2, 1, [20, 21], "lost_game")],
    )
    check(all(mark["better_score"] > mark["score"] for mark in marks), marks)
    same([(mark["line"][0][:2], mark["worst"]) for mark in marks], [([32, 22], 1), ([22, 20], 1)])
    same([mark.get("decided") for mark in marks], [None, True])
    words = review(GIFT).stdout
    check("Riya against Asif" in words, words)
    check("Turn 1: Red's c5-c6 cost a bead; better was" in words, words)


@checks.plain
def a_review_needs_no_limit_and_takes_one_in_time():
    for limit in ([], ["--ms", 50]):
        with tempfile.TemporaryDirectory() as cache:
            done = run("battisi", "analyse", "-", "--cache-dir", cache, *limit, input=WALKS_INTO_IT)
        check("Turn 1: Red's a5-b5 lost the game" in done.stdout, done.stdout)


@checks.plain
def a_bad_game_is_named_and_the_next_is_still_reviewed():
    done = review(GIFT.replace("c5-c6", "a5-a6") + "\n" + WALKS_INTO_IT)
    same(done.returncode, 1)
    check("line 5" in done.stderr and "no bead on a5" in done.stderr, done.stderr)
    check("lost the game" in done.stdout, done.stdout)


@checks.plain
def every_format_that_import_reads_is_reviewed_alike():
    with tempfile.TemporaryDirectory() as data:
        run("battisi", "archive", "import", "-", "--data-dir", data, input=GIFT)
        exported = run("battisi", "archive", "export", "--json", "--data-dir", data).stdout
    wanted = review(GIFT).stdout
    check("cost a bead" in wanted, wanted)
    same(review(exported).stdout, wanted)
    same(review(GIFT.replace("Red", "White").replace("Position", "FEN")).stdout, wanted)
    replay = review('[{"red": "Mina", "result": "red", "history": [787, 1232]}]').stdout
    check("Mina against Blue, 1-0" in replay, replay)


@checks.plain
def a_tag_that_import_refuses_does_not_stop_a_review():
    done = review('[Date "01/02/2026"]\n' + GIFT)
    same((done.returncode, done.stdout), (0, review(GIFT).stdout))
    check("line 1: note: Date" in done.stderr, done.stderr)


@checks.plain
def no_game_or_a_clash_of_flags_is_an_error():
    check("holds no game" in review("").stderr, "an empty input")
    same(review(GIFT, "--level", "easy").returncode, 2)
    missing = run("battisi", "analyse", "no-such-record.txt")
    check(missing.returncode == 1 and "No such file" in missing.stderr, missing.stderr)


@checks.plain
def games_are_reviewed_together_as_each_is_alone():
    games = [run("make_games", 1, turns).stdout for turns in (40, 3, 27)] + [GIFT]

    def marks(text):
        return [json.loads(line) for line in review(text, "--json").stdout.splitlines()]

    alone = [mark | {"record": n} for n, game in enumerate(games, 1) for mark in marks(game)]
    check(len(alone) > 10, alone)
    same(marks("\n".join(games)), alone)


@checks.plain
def one_core_prints_what_all_of_them_do():
    games = [run("make_games", 1, 27).stdout, "1. a1-a9 *\n", *[GIFT] * 20, "1. a1-a9 *\n"]

    def printed_on(cores):
        with tempfile.TemporaryDirectory() as cache:
            return subprocess.run(
                [BIN / "battisi", "analyse", "-", "--nodes", "2000", "--cache-dir", cache],
                input="\n".join(games),
                text=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=120,
                preexec_fn=lambda: os.sched_setaffinity(0, cores),
            ).stdout

    cores = os.sched_getaffinity(0)
    together = printed_on(cores)
    first, complaint, third = map(together.index, ["Game 1:", "battisi: ", "Game 3:"])
    check(first < complaint < third, together)
    same(printed_on({min(cores)}), together)


def analyse(*flags):
    with tempfile.TemporaryDirectory() as cache:
        return run("battisi", "analyse", "--nodes", 20000, "--cache-dir", cache, *flags)


@checks.plain
def the_best_turns_come_with_their_lines():
    answer = json.loads(analyse("--lines", 3, "--json").stdout)
    lines = answer["lines"]
    same([list(each) for each in lines], [["line", "score", "proven"]] * 3)
    same(len({tuple(each["line"][0]) for each in lines}), 3)
    same((lines[0]["line"][0], lines[0]["score"]), (answer["path"], answer["score"]))
    scores = [each["score"] for each in lines]
    same(scores, sorted(scores, reverse=True))
    same(len(analyse("--lines", 32).stdout.splitlines()), 1 + 9)
    check(len(json.loads(analyse("--json").stdout)["lines"][0]["line"]) > 1, "no line by default")
    won = "_...__..._..........rb............._...__..._ r 0"
    check("a proven win; line: a5xc5" in analyse("--position", won).stdout, won)


@checks.plain
def a_position_is_drawn_with_the_guru_s_turn():
    picture = ElementTree.fromstring(analyse("--svg").stdout)
    best = analyse().stdout.split()[0]
    check(f"Red to move{best}" in "".join(map(str.strip, picture.itertext())), best)
    for clash in ["--svg", "--json"], ["--svg", "-"], ["--lines", 2, "--level", "easy"]:
        same((clash, analyse(*clash).returncode), (clash, 2))
    same(analyse("--lines", 0).returncode, 2)
