"""The archive answers a player's questions: positions, openings, levels and pictures."""

import json
import re
import shlex
import tempfile
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from support.archive import archive, objects
from support.checks import Checks, check, same
from support.client import first_hop, hop, table
from support.server import UNLIMITED, run

load_tests = checks = Checks()
START = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r 0"
AFTER_A4_A5 = "_rrr__rrr_rrrrr.rrrrr....bbbbbbbbbb_bbb__bbb_ b 1"
ENDING = "_r..__r.._" + "." * 25 + "_...__..b_ r 48"
SVG = "{http://www.w3.org/2000/svg}"


def record(red, turns, **tags):
    tags = {"Red": red, "Blue": "Asif"} | tags
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{turns}\n\n"


@contextmanager
def archive_of(*records):
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        archive(data, "import", "-", input="".join(records))
        yield data


def reds(data, *filters):
    return sorted(game["players"]["red"]["name"] for game in objects(data, "list", *filters))


OPENINGS = (
    record("left", "a4-a5 b6-b5 1-0"),
    record("right", "e4-e5 d6-d5 1/2-1/2"),
    record("other", "e4-e5 b6-b5 0-1"),
    record("ended", "a4-a5 1-0"),
    record("open", "c4-c5 c6xc4 c3xc5 *"),
    record("blue first", "c6-c5 0-1", Rules="first=blue"),
)


@checks.plain
def a_position_is_found_with_its_mirror_image_whatever_the_count():
    with archive_of(*OPENINGS) as data:
        found = ["ended", "left", "other", "right"]
        same(reds(data, "--position", AFTER_A4_A5), found)
        same(reds(data, "--position", AFTER_A4_A5.replace(" 1", " 30")), found)
        same(reds(data, "--position", AFTER_A4_A5.replace(" b ", " r ")), [])
        same(reds(data, "--position", AFTER_A4_A5, "--result", "draw"), ["right"])
        same(archive(data, "export", "--position", START).count("[Red "), 5)
        check("--position" in archive(data, "list", "--position", "rrr", status=2), "refused")


@checks.with_server(*UNLIMITED)
def a_game_in_play_is_searched_up_to_its_latest_move(server):
    red, blue, state = table(server)
    state = red.ok("move", **hop(state, 15, 20))
    blue.ok("move", **hop(state, 27, 22))
    turns = objects(server.data, "show", state["game"])[0]["turns"]
    same(reds(server.data, "--position", turns[-1]["position"]), ["Riya"])


@checks.plain
def openings_give_each_turn_with_the_movers_score():
    def rows(data, *filters):
        fields = "side", "turn", "games", "wins", "draws", "losses", "score"
        return [tuple(map(row.get, fields)) for row in objects(data, "openings", *filters)]

    with archive_of(*OPENINGS) as data:
        same(
            rows(data),
            [
                ("red", "a4-a5", 4, 2, 1, 1, 0.625),
                ("red", "c4-c5", 1, 0, 0, 0, None),
                ("blue", "c6-c5", 1, 1, 0, 0, 1),
            ],
        )
        first = objects(data, "openings")[0]
        same((first["mirrors"], first["position"]), ([[19, 24]], AFTER_A4_A5))
        # The turns of mirrored games are given as they are on the board that was asked about.
        replies = [("blue", "b6-b5", 2, 0, 1, 1, 0.25), ("blue", "d6-d5", 1, 1, 0, 0, 1)]
        same(rows(data, "--position", AFTER_A4_A5), replies)
        same(rows(data, "--player", "other"), [("red", "a4-a5", 1, 0, 0, 1, 0)])
        text = archive(data, "openings")
        check(re.search(r"Red a4-a5 or e4-e5 +4 +2 +1 +1 +6[23]%", text), text)
        same(rows(data, "--position", ENDING), [])


@checks.plain
def the_guru_is_found_by_its_printed_name_and_by_one_or_two_levels():
    games = (
        record("Riya", "c4-c5 0-1", Blue="Guru", BlueLevel="greedy"),
        record("Mou", "c4-c5 1-0", Blue="Guru", BlueLevel="greedy"),
        record("Guru", "a4-a5 1-0", RedLevel="easy", Blue="Guru", BlueLevel="greedy"),
    )
    with archive_of(*games) as data:
        for name in "Guru (greedy)", "guru:greedy":
            same(reds(data, "--player", name, "--result", "win"), ["Riya"])
        same(reds(data, "--level", "greedy", "--result", "loss"), ["Riya"])
        same(reds(data, "--level", "greedy", "--level", "easy"), ["Guru"])
        same(reds(data, "--level", "greedy", "--level", "easy", "--result", "win"), [])
        own, against, _ = objects(data, "stats", "--level", "easy", "--level", "greedy")
        same((own["guru"], against["guru"], against["wins"]), ("easy", "greedy", 1))
        check("two levels" in archive(data, "list", *["--level", "easy"] * 3, status=2), "three")


@checks.with_server(*UNLIMITED)
def a_player_is_found_by_the_name_that_lists_print(server):
    red, _, state = table(server)
    red.ok("move", **first_hop(state))
    same(reds(server.data, "--player", "Asif (p2)"), ["Riya"])
    same(reds(server.data, "--name", "Asif (p2)"), [])


@checks.plain
def an_events_openings_are_counted_and_a_players_own_position_is_apart():
    turns = "b6-b5 1-0"
    contest = record("Riya", turns, Position=AFTER_A4_A5, Event="Contest", Round="1", Board="1")
    with archive_of(contest, record("Riya", turns, Position=AFTER_A4_A5, Blue="Mou")) as data:
        total = objects(data, "stats")[-1]
        same((total["wins"], total["apart"]["wins"]), (1, 1))


@checks.plain
def the_command_that_show_prints_analyses_under_the_games_rules():
    with archive_of(record("Riya", "b1-c1 1-0", Position=ENDING, Rules="stall=count")) as data:
        game = objects(data, "list")[0]["game"]
        command = re.search(r"battisi (analyse .*)", archive(data, "show", game, "--turn", "0"))
        answer = run("battisi", *shlex.split(command[1]), "--nodes", "2000", "--json")
        same(json.loads(answer.stdout)["proven"], "win")


@checks.plain
def a_picture_has_the_board_its_turn_and_names_as_text():
    name = "<b>&amp; রিয়া\uffff"
    with archive_of(record(name, "c4-c5 c6xc4 c3xc5 1-0")) as data:
        game = objects(data, "list")[0]["game"]

        def picture(*options):
            root = ElementTree.fromstring(archive(data, "show", game, "--svg", *options))
            beads = [len(group) for group in root.iter(f"{SVG}g")][1:3]
            return beads, [text.text for text in root.findall(f"{SVG}text")]

        names = "Red: <b>&amp; রিয়া?, Blue: Asif"
        same(picture(), ([15, 15], [names, "Turn 3: Red c3xc5, takes 1"]))
        same(picture("--turn", "0"), ([16, 16], [names, "Start: Red to move"]))
        check("3 turns" in archive(data, "show", game, "--svg", "--turn", "4", status=1), "range")
