"""Games in bulk and events' results over the wire, which must be what the commands print."""

import json
import subprocess

from support.archive import archive, ids, objects, random_games, sql, won_by_red
from support.checks import Checks, check, same
from support.client import hop, player, returning
from support.events import created, event_text, shown
from support.programs import User
from support.server import BIN, PIN, UNLIMITED, run
from support.web import WebClient

load_tests = checks = Checks()


def page_of(client, type="export", **fields):
    """With the text of its pieces."""
    client.send(type, id="page", **fields)
    text = ""
    while True:
        message = client.wait(lambda m: m["type"] == "piece" or m.get("re") == "page", type)
        check(message["type"] != "error", message)
        text += message["text"]
        if message["type"] == "export":
            return message | {"text": text}


def pages_of(client, type="export", **fields):
    pages = [page_of(client, type, **fields)]
    while pages[-1]["next"] is not None and len(pages) < 100:
        pages.append(page_of(client, type, cursor=pages[-1]["next"], **fields))
    return pages


def text_of(pages):
    return "".join(page["text"] for page in pages)


def printed(server, *words):
    """With its line ends as they are."""
    return subprocess.check_output([BIN / "battisi", *words, "--data-dir", server.data]).decode()


def games_in(client, **fields):
    lines = text_of(pages_of(client, format="jsonl", **fields)).splitlines()
    return [json.loads(line)["game"] for line in lines]


def from_server(server, *words):
    with User() as user:
        address = f"{server.host}:{server.port}"
        words = "archive", "export", "--server", address, "--pin", PIN, *words
        return run("battisi", *words, env=user.env)


def fill(server, games=400):
    """Over a page, as JSON Lines."""
    archive(server.data, "import", "-", input=random_games(games).replace("player 1", 'মৌ \\"'))


@checks.with_server()
def each_format_comes_as_the_command_prints_it_over_tcp_and_websocket(server):
    fill(server)
    web = WebClient(server)
    web.ok("hello", name="Asif", pin=PIN)
    for format in "text", "csv", "jsonl":
        wanted = printed(server, "archive", "export", "--format", format)
        for client in player(server), web:
            pages = pages_of(client, format=format)
            check(text_of(pages) == wanted, f"{format} differs")
            same(sum(page["games"] for page in pages), 400)
        check(from_server(server, "--format", format).stdout == wanted.replace("\r", ""), format)
    same([len(page["text"].encode()) >> 20 for page in pages], [1, 0])


@checks.with_server()
def a_cursor_outlives_a_restart(server):
    fill(server)
    wanted = archive(server.data, "export", "--json")
    riya = player(server)
    first = page_of(riya, format="jsonl")
    server.restart()
    rest = page_of(returning(server, riya), format="jsonl", cursor=first["next"])
    check(first["text"] + rest["text"] == wanted, "the pages do not fit together")


@checks.with_server(*UNLIMITED)
def a_player_gets_listed_games_and_their_own_and_no_seed_of_one_in_play(server):
    _, _, listed = won_by_red(server)
    red, blue, hidden = won_by_red(server, listed=False)
    practice = red.ok("create", opponent="self", practice=True)
    red.ok("move", **hop(practice, 17, 22))
    red.ok("create")
    playing = blue.ok("create", level="easy", seed=987654321, pace_ms=60000)
    blue.ok("move", **hop(playing, 17, 22))
    stranger = player(server, "Mou")
    same(games_in(red), [listed, hidden, playing["game"]])
    same(games_in(stranger), [listed, playing["game"]])
    same(games_in(stranger, player=red.id), [])

    named = page_of(stranger, games=[hidden.lower(), practice["game"]])
    same(named["text"], archive(server.data, "export", hidden))
    same(named["gone"], [practice["game"]])
    for format in "text", "jsonl", "csv":
        for choice in {}, {"games": [playing["game"]]}:
            check("987654321" not in page_of(stranger, format=format, **choice)["text"], format)
    blue.ok("resign", game=playing["game"])
    check("987654321" in page_of(stranger, format="jsonl")["text"], "the seed, at the end")


@checks.with_server(*UNLIMITED)
def every_filter_of_the_command_works_from_afar(server):
    fill(server, 30)
    red, _, _ = won_by_red(server)
    named_like_an_id = player(server, red.id)
    state = named_like_an_id.ok("create", level="easy")
    state = named_like_an_id.ok("move", **hop(state, 16, 20))
    named_like_an_id.ok("resign", game=state["game"])
    everything = from_server(server).stdout
    tenth = objects(server.data, "list")[9]["players"]
    for words in (
        ("--player", red.id),
        ("--name", red.id),
        ("--player", "asif", "--player", "RIYA", "--result", "loss"),
        ("--player", tenth["blue"]["name"], "--player", tenth["red"]["name"]),
        ("--player", "Guru (easy)"),
        ("--level", "easy", "--result", "loss"),
        ("--since", "2026-09-21T14:20Z", "--until", "2026-09-21T14:25Z"),
        ("--result", "red", "--reason", "resigned"),
        ("--position", f"{state['board']} b 1"),
    ):
        wanted = archive(server.data, "export", *words)
        check(wanted not in ("", everything), words)
        same((words, from_server(server, *words).stdout), (words, wanted))


@checks.with_server(*UNLIMITED)
def more_named_games_than_a_request_takes_have_one_heading_and_the_missing_are_named(server):
    fill(server, 300)
    named = ids(server.data)
    done = from_server(server, "--format", "csv", *named, "ZZZZZZ")
    check(done.stdout == archive(server.data, "export", "--format", "csv", *named), "it differs")
    same((done.returncode, "no game ZZZZZZ" in done.stderr), (1, True))


@checks.with_server(*UNLIMITED)
def a_damaged_game_is_counted_once_and_costs_no_other(server):
    fill(server)
    server.stop()
    sql(server.data / "battisi.db", "UPDATE games SET actions = x'ff' WHERE entry IN (2, 399)")
    server.start()
    pages = pages_of(player(server), format="jsonl")
    same([page["damaged"] for page in pages], [1, 1])
    same(sum(page["games"] for page in pages), 398)
    done = from_server(server)
    same((done.returncode, "2 damaged games" in done.stderr), (1, True))


@checks.with_server(*UNLIMITED)
def an_event_s_files_are_the_command_s(server):
    riya, asif = player(server), player(server, "=Asif")
    created(server, "--games", 2, format="round-robin", entrants=[riya.id, asif.id])
    event_text(server, "next", "e1")
    for _ in range(2):
        riya.ok("resign", game=riya.expect("state", status="playing")["game"])
    riya.expect("entry", status="finished")
    for format in "html", "csv", "text":
        pages = pages_of(asif, "event_export", event="friday cup", format=format)
        same(text_of(pages), printed(server, "event", "export", "e1", "--format", format))
    first, second = (pairing["game"] for pairing in shown(server)["pairings"])
    same((pages[0]["games"], games_in(asif, event="e1")), (2, [first, second]))
    archive(server.data, "delete", "--yes", first)
    page = page_of(asif, "event_export", event="e1", format="text")
    same((page["games"], page["gone"]), (1, [first]))


@checks.with_server(*UNLIMITED)
def a_wrong_request_names_its_field(server):
    riya = player(server)
    for field, fields in (
        ("format", {"format": "pdf"}),
        ("cursor", {"cursor": "-1"}),
        ("cursor", {"cursor": ""}),
        ("games", {"games": ["nonsense"]}),
        ("games", {"games": ["K7QM2X"] * 257}),
        ("games", {"games": ["K7QM2X"], "player": "Riya"}),
        ("opponent", {"opponent": "Riya"}),
        ("result", {"result": "win"}),
        ("result", {"result": "lost"}),
        ("levels", {"levels": ["easy"] * 3}),
        ("since", {"since": 5, "before": 5}),
    ):
        same(riya.refused("bad_request", "export", **fields)["field"], field)
    same(riya.refused("bad_request", "export", levels=["best"])["cause"], "unknown_level")
    riya.refused("no_such_event", "event_export", event="e1", format="csv")
    same(page_of(riya, cursor=str(2**63 - 1))["next"], None)
