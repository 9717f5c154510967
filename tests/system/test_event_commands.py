"""`battisi event` and `battisi ratings`, against the real daemon and its database."""

import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

from support.admin import admin, admin_list, admin_text
from support.archive import archive, ids, status
from support.checks import Checks, check, same
from support.client import first_hop, player, welcomed
from support.events import created, event_text, on_box, shown
from support.server import PIN, ROOT, UNLIMITED, run

load_tests = checks = Checks()
START = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_ r 0"
STEPPED = "_rrr__rrr_rrrrrrr.rr..r..bbbbbbbbbb_bbb__bbb_ b 1"
HOSTILE = ["<script>x</script>", '=HYPERLINK("a")', "রিয়া; +1, &lt;", "007", "שלום"]


def added(server, names):
    didi = player(server, "Didi")
    admin(server, "grant", didi.id)
    return [didi.ok("admin_add", name=name)["player"]["id"] for name in names]


def whole(client, request, key, **fields):
    items, start = [], 0
    while start is not None:
        page = client.ok(request, **fields, **{"from": start})
        items, start = items + page[key], page["next"]
    return items


def settle_round(server, results=("red", "draw", "blue")):
    event_text(server, "next", "e1")
    waiting = [game for game in shown(server)["pairings"] if game["score"] is None]
    for game in waiting:
        event_text(server, "result", "e1", game["board"], results[game["board"] - 1])


def has_line(text, pattern):
    check(re.search(f"^{pattern}$", text, re.M), f"no line is {pattern!r} in:\n{text}")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.tables, self.in_cell = set(), [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        check(not {"src", "href"} & dict(attributes).keys(), attributes)
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("td", "th"):
            self.tables[-1][-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        if self.in_cell:
            self.tables[-1][-1][-1] += data


@checks.with_server(*UNLIMITED)
def an_evening_reads_as_on_the_wire_and_with_the_daemon_stopped(server):
    players = added(server, ["Riya", "Asif", "Mou", "Tariq", "RIYA"])
    created(server, "--rounds", 3, "--rated", entrants=players)
    same((status(server)["open_events"], shown(server)["status"]), (1, "open"))
    settle_round(server)
    same(status(server)["running_events"], 1)
    has_line(event_text(server, "show", "friday cup"), "Round 1 of 3 is over.")
    paired = event_text(server, "next", "e1")
    has_line(paired, r"Friday Cup \(e1\): Round 2 of 3. Waiting to start: boards 1, 2.")
    check(f"Riya ({players[0]})" in paired and "Asif (" not in paired, paired)
    check("no result yet" in event_text(server, "next", "e1", status=1), "why not")
    event_text(server, "result", "e1", 1, "draw")
    event_text(server, "leave", "e1", shown(server)["pairings"][4]["red"])
    settle_round(server)
    has_line(event_text(server, "result", "e1", 1, "blue", "--round", 1), "1 +0-1 +set by an .*")

    client = player(server)
    event = shown(server)
    same((event["status"], event["round"], event["name"]), ("finished", 3, "Friday Cup"))
    same(event["pairings"][4]["unplayed"], "forfeit")
    same(event["standings"], whole(client, "standings", "standings", event="e1"))
    same(event["pairings"], whole(client, "pairings", "pairings", event="e1"))
    ladder = whole(client, "ratings", "players")
    check(len(ladder) >= 4, ladder)
    for entry in ladder:
        del entry["looks"]  # The command prints the fields that its manual lists.

    server.kill()
    same(shown(server), event)
    same(list(map(json.loads, on_box(server, "ratings", "--json").splitlines())), ladder)
    has_line(on_box(server, "ratings"), rf"- +{ladder[0]['rating']}\? .*")
    has_line(event_text(server, "list"), r"e1 +\S+ +swiss +finished +3 of 3 +5 +Friday Cup")
    check("not running" in event_text(server, "end", "e1", status=1), "a change needs the daemon")
    server.start()
    log = admin_text(server, "log")
    has_line(log, ".*: event_result e1 round 1, board 1, game 1: blue")
    has_line(log, rf".*: event_enter e1 Asif \({players[1]}\)")
    admin(server, "season")
    same(on_box(server, "ratings", "--json"), "")


@checks.with_server(*UNLIMITED)
def names_stay_text_in_the_page_and_the_spreadsheet(server):
    created(server, name="</title><img src=x>", entrants=added(server, HOSTILE))
    settle_round(server)
    event = shown(server)
    names = [standing["name"] for standing in event["standings"]]
    same(sorted(names), sorted(HOSTILE))

    page = Page(event_text(server, "export", "e1", "--format", "html"))
    check(not page.tags & {"script", "img", "link"}, page.tags)
    standings, cross = page.tables
    same([row[1] for row in standings[1:]], names)
    same([row[2] for row in standings[1:]], ["1", "1", "½", "½", "0"])
    number = {standing["id"]: index + 1 for index, standing in enumerate(event["standings"])}
    won, _, bye = event["pairings"]
    same(cross[number[won["red"]]][2], f"{number[won['blue']]}R 1")
    same(cross[number[won["blue"]]][2], f"{number[won['red']]}B 0")
    same(cross[number[bye["red"]]][2], "bye 1")

    sheet = event_text(server, "export", "e1", "--format", "csv", "--bom")
    check(sheet.startswith("\ufeffrank,id,name,points,"), sheet)
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(sheet[1:]))}
    as_text = ["<script>x</script>", "'=HYPERLINK(\"a\")", "রিয়া;' +1, &lt;", "'007", "שלום"]
    same(sorted(row["name"] for row in rows.values()), sorted(as_text))
    for row in rows.values():
        check(row["round_1_opponent"] in ["", *as_text], row)
    winner = [rows[won["red"]][f"round_1_{part}"] for part in ("opponent", "side", "points")]
    same(winner, [rows[won["blue"]]["name"], "red", "1"])
    same(rows[bye["red"]]["round_1_side"], "bye")


@checks.with_server(*UNLIMITED)
def a_wide_round_robin_is_printed_in_tables_that_fit_a_sheet(server):
    created(server, format="round-robin", entrants=added(server, [f"N{n}" for n in range(18)]))
    event_text(server, "next", "e1")
    event_text(server, "result", "e1", 1, "red")
    _, first, second = Page(event_text(server, "export", "e1", "--format", "html")).tables
    grid = [left[2:] + right[2:] for left, right in zip(first, second)]
    same((len(first[0]), grid[0]), (18, [str(number) for number in range(1, 19)]))
    same([row.index("×") for row in grid[1:]], list(range(18)))
    same(grid[grid[1].index("1") + 1][0], "0")
    early = event_text(server, "export", "e1", "--format", "html", "--round", 2, status=1)
    check("round 2 has not been paired" in early, early)


@checks.with_server(*UNLIMITED)
def games_are_paused_together_and_exported_with_their_tags(server):
    people = [player(server, "Riya"), welcomed(server, name="Asif", pin=PIN, bot=True)]
    created(server, "--rated", "--games", 2, name="PARSEC", format="knockout")
    event_text(server, "enter", "e1", "Riya", "Asif")
    event_text(server, "next", "e1")
    states = [each.expect("state", status="playing") for each in people]
    red, blue = people if states[0]["you"] == "red" else people[::-1]
    game = states[0]["game"]
    check(f"admin result {game}" in event_text(server, "result", "e1", 1, "red", status=1), game)
    same(admin_text(server, "pause", "PARSEC"), "Event e1 is paused.\n")
    same(shown(server)["pairings"][0]["paused"], True)
    has_line(event_text(server, "show", "e1"), ".*Paused: board 1. An organiser has paused the.*")
    same(admin(server, "resume", "e1"), {"event": "e1"})
    same(admin_text(server, "pause", game), f"Game {game} is paused.\n")
    same(admin(server, "resume", game)["game"], game)
    check("no game or event 'K7QM2X'" in admin_text(server, "pause", "K7QM2X", status=1), "neither")

    blue.ok("move", **first_hop(red.ok("move", **first_hop(red.ok("sync", game=game)))))
    blue.ok("resign", game=game)
    second = blue.expect("state", status="playing", you="red")["game"]
    blue.ok("resign", game=second)
    red.expect("entry", status="finished")
    admin(server, "pair", "Riya", "Asif", "--rated", "--clock", "5")
    records = event_text(server, "export", "e1", "--format", "text")
    for tag in '[Event "PARSEC"]', '[Round "1"]', '[Board "1"]', '[Rated "true"]':
        same(records.count(tag), 2)
    same(records, archive(server.data, "export", "--event", "e1"))
    same(ids(server.data, "--event", "parsec"), [second, game])
    ladder = map(json.loads, on_box(server, "ratings", "--json").splitlines())
    same([(each["name"], each.get("bot")) for each in ladder], [("Riya", None), ("Asif", True)])
    same(admin_list(server, "games")[0]["rated"], True)

    archive(server.data, "delete", second, "--yes")
    done = run("battisi", "event", "export", "e1", "--format", "text", "--data-dir", server.data)
    same((done.returncode, done.stdout.count("[Event ")), (0, 1))
    check("left out 1 game" in done.stderr, done.stderr)


@checks.with_server(*UNLIMITED)
def openings_read_the_same_however_they_were_saved(server):
    text = f"# Two openings\n{STEPPED}  # c4-c5\n\n{START}\n"
    saved = [
        text.encode(),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r").rstrip().encode("utf-16"),
        text.replace(" ", "\xa0").upper().encode("cp1252"),
        f'"# Two, quoted";;\n"{STEPPED}";;\n;;\n{START.replace(" ", ";")}\n'.encode(),
        f'{STEPPED}; id "c4-c5, the centre";\n{START} id "Usual";\n'.encode(),
        f"Our openings, 2026-27\n\nid,name,position\n1,Centre,{STEPPED},ok\n2,,{START}\n".encode(),
        f"Name\tTurns\nCentre\t1. c4-c5 *\nUsual\t{START}\n".encode(),
    ]
    file = server.data / "openings.txt"
    people = [player(server, "Riya"), player(server, "Asif")]
    for content in saved:
        file.write_bytes(content)
        event = created(server, "--openings", file, entrants=["Riya", "Asif"])
        event_text(server, "next", event)
        starts = []
        for _ in range(4):
            state = people[0].expect("state", status="playing")
            starts.append(f"{state['board']} {state['turn'][0]} {state['quiet']}")
            people[0].ok("resign", game=state["game"])
        same(starts, [STEPPED, STEPPED, START, START])


@checks.with_server()
def a_long_file_gives_as_many_openings_as_an_event_has_room_for(server):
    file = ROOT / "tests/data/openings.txt"
    asker = player(server)
    for flags, games in ((), 100), (("--rounds", 5), 60), (("--games", 4), 4):
        event = created(server, "--openings", file, *flags)
        same(asker.ok("event", event=event)["games"], games)


@checks.with_server()
def more_rounds_than_the_field_allows_are_refused_with_the_number_that_fits(server):
    for name in "ABCDE":
        player(server, name)
    event = created(server, "--rounds", 5, entrants="ABCD")
    refusal = event_text(server, "next", event, status=1)
    check("4 entrants can play 3 rounds without meeting twice, not 5" in refusal, refusal)
    event_text(server, "enter", event, "E")
    event_text(server, "next", event)


@checks.with_server()
def bad_openings_and_flags_are_refused_and_make_no_event(server):
    file = server.data / "openings.txt"
    create = ("create", "Cup", "--format", "swiss", "--clock", "5")
    for content, words in [
        (f"# A\n{START}\n\n{START[1:]}\n", "opening 2, on line 4: "),
        (f"{START.replace('b', '.')}\n", "opening 1, on line 1: the game is already over"),
        (f"{START[:30]} r 0\n{START}\n", "opening 1, on line 1: "),
        (f"{START}\nCentre\n", "opening 2, on line 2: expected a position, or turns"),
        ("Turns\n1. c4-c5 c4-c5\n", "opening 1, on line 2: 'c4-c5' cannot be played"),
        ("c4-c5 c6xc44\n", "opening 1, on line 1: 'c6xc44' is no turn"),
        ("# Nothing\n", "holds no opening"),
        ("\x1b[2J" * 300000, "is over 1 MB"),
    ]:
        file.write_text(content)
        refusal = event_text(server, *create, "--openings", file, status=1)
        check(words in refusal, refusal)
    for arguments, code, words in [
        ((*create, "--openings", server.data / "none"), 1, "No such file"),
        ((*create, "--openings", server.data), 1, "is a folder"),
        ((*create, "--clock", "none"), 2, "needs a clock"),
        ((*create, "--format", "knockout", "--rounds", 3), 2, "--rounds is for a Swiss"),
        ((*create, "--rounds", 50, "--games", 7), 2, "may be 300 at most"),
        ((*create, "--format", "league"), 2, "swiss, round-robin or knockout"),
        (create[:4], 2, "--clock is required"),
        (("create", "a\x1b[2Jb", *create[2:]), 1, "name"),
        (("result", "e1", 1, "1-0"), 2, "red, blue, draw or abort"),
        (("export", "e1"), 2, "give --format"),
        (("export", "e1", "--format", "csv", "--round", 1), 2, "--round needs --format html"),
        (("show", "e1"), 1, "there is no event 'e1'"),
        (("next", "Cup"), 1, "there is no event 'Cup'"),
    ]:
        refusal = event_text(server, *arguments, status=code)
        check(words in refusal and "\x1b" not in refusal, refusal)
    same(event_text(server, "list", "--json"), "")
    created(server, name="Cup")
    created(server, name="CUP")
    check("give an id, such as e2" in event_text(server, "show", "cup", status=1), "namesakes")


@checks.with_server(*UNLIMITED)
def a_long_list_is_entered_and_two_commands_at_once_pair_one_round(server):
    names = [f"{'খেলোয়াড়' * 2} {number}" for number in range(90)]
    added(server, names)
    created(server)
    refusal = event_text(server, "enter", "e1", *names, "Nobody", status=1)
    entered = int(re.search(r"'Nobody'.*; the first (\d+) of the list were entered", refusal)[1])
    same(len(shown(server)["standings"]), entered)
    event_text(server, "enter", "e1", *names)
    same(len(shown(server)["standings"]), 90)
    command = ("battisi", "event", "next", "e1", "--data-dir", server.data)
    with ThreadPoolExecutor() as pool:
        same(sorted(pool.map(lambda _: run(*command).returncode, range(2))), [0, 1])
    started = event_text(server, "start", "e1", 45)
    has_line(started, ".*Waiting to start: 44 boards. In play: board 45.")
