"""`battisi analyse` on records."""

import json
import tempfile

from support.checks import Checks, check, same
from support.server import run

load_tests = checks = Checks()

GIFT = """[Red "Riya"]
[Blue "Asif"]
[Position "_rrr__rrr_.........r..r.......bbbbb_bbb__..._ r 0"]

1. c5-c6 c7xc5 *
"""
WALKS_INTO_IT = """[Position "_...__..._..........r.b............_...__..._ r 0"]

1. a5-b5 c5xa5 0-1
"""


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
        [(mark["game"], mark["turn"], mark["path"], mark["mistake"]) for mark in marks],
        [(1, 1, [22, 27], "lost_beads"), (2, 1, [20, 21], "lost_game")],
    )
    check(all(mark["better_score"] > mark["score"] for mark in marks), marks)
    words = review(GIFT).stdout
    check("Riya against Asif" in words and "1. Red's c5-c6 cost a bead; better was" in words, words)


@checks.plain
def a_bad_game_is_named_and_the_next_is_still_reviewed():
    done = review(GIFT.replace("c5-c6", "a5-a6") + "\n" + WALKS_INTO_IT)
    same(done.returncode, 1)
    check("line 5" in done.stderr and "no bead on a5" in done.stderr, done.stderr)
    check("lost the game" in done.stdout, done.stdout)


@checks.plain
def no_game_or_a_clash_of_flags_is_an_error():
    check("holds no game" in review("").stderr, "an empty input")
    same(review(GIFT, "--level", "easy").returncode, 2)
    missing = run("battisi", "analyse", "no-such-record.txt")
    check(missing.returncode == 1 and "No such file" in missing.stderr, missing.stderr)
