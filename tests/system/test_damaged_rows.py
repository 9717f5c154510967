"""One wrong value in a row may cost a request or a game, but never the daemon.

A seeded sample of the cases runs, or every one with BATTISI_ALL_ROWS=1.
"""

import contextlib
import json
import os
import random
import shutil
import socket
import sqlite3

from support.admin import admin
from support.archive import sql, won_by_red
from support.checks import Checks, check
from support.client import first_hop, player, table
from support.events import created, event_text
from support.server import UNLIMITED, Server

load_tests = checks = Checks()

SAMPLE = 60
CLOCK = {"base_ms": 600000}
WRONG_VALUES = {
    "INTEGER": [None, 0, 1, 3, -1, 2**31 + 1, 2**63 - 1, -(2**63)],
    "TEXT": [None, "", "p2", "guru:x", "waiting", "paused", "easy", "knockout", "K7QM2X"],
    "BLOB": [b"", b"\xff\xff"],
}


def hold_an_evening(server):
    """Gives the tokens, of whom the first is an organiser's."""
    red, blue, finished = won_by_red(server, rated=True, clock=CLOCK)
    admin(server, "grant", red.id)
    red.ok("admin_result", game=finished, result="draw")
    red.ok("challenge", player=blue.id)
    red.ok("move", **first_hop(red.ok("create", level="easy", pace_ms=60000)))
    third, fourth, state = table(server, strict=True, clock=CLOCK, turn_ms=600000)
    third.ok("move", **first_hop(state))
    people = [red, blue, third, fourth, player(server, "Mou")]
    formats = {"swiss": ["--rated"], "knockout": [], "round-robin": ["--auto", 0]}
    for number, (format, flags) in enumerate(formats.items()):
        # A board waits for a player who is at a game of another event.
        field = people[number::3] + [player(server, f"{format} {n}") for n in range(3)]
        entrants = [each.id for each in field]
        event = created(server, "--games", 2, *flags, format=format, entrants=entrants)
        event_text(server, "next", event)
        game = next(each for each in red.ok("pairings", event=event)["pairings"] if each["game"])
        red.ok("admin_result", game=game["game"], result="red")
    created(server, entrants=[each.id for each in people])
    return [each.token for each in people]


def requests_about(games):
    for game in games:
        for type in "sync", "history", "record", "join", "claim", "resume", "admin_resume":
            yield {"type": type, "game": game}
        for seq in range(3):
            yield {"type": "move", "game": game, "seq": seq, "from": 15, "to": 20}
        yield {"type": "admin_time", "game": game, "side": "red", "seconds": 5}
        yield {"type": "admin_result", "game": game, "result": "blue"}
        yield {"type": "offer", "game": game, "kind": "rematch"}
    for type in "list", "players", "events", "ratings", "rating_history", "admin_log", "create":
        yield {"type": type}
    for event in "e1", "e2", "e3", "e4":
        for type in "event", "standings", "pairings", "event_ready", "admin_event_start":
            yield {"type": type, "event": event}
        yield {"type": "admin_event_leave", "event": event, "player": "p2"}
        yield {"type": "admin_event_next", "event": event}
    yield {"type": "admin_event_create", "name": "New", "format": "swiss", "clock": CLOCK}
    yield {"type": "admin_merge", "player": "p5", "into": "p4"}
    yield {"type": "admin_ban", "player": "p3"}
    yield {"type": "admin_season"}


def ask_all(server, token, requests):
    """The replies may be anything, but each must come."""
    link = socket.create_connection((server.host, server.port), timeout=30)
    lines = [{"type": "hello", "token": token}, *requests]
    sent = "".join(json.dumps({**line, "id": id}) + "\n" for id, line in enumerate(lines))
    link.sendall(sent.encode())
    for line in link.makefile("rb"):
        if b'"re":%d,' % len(requests) in line or b'"re":%d}' % len(requests) in line:
            return link
        if line.startswith(b'{"v":1,"type":"ping"'):
            link.sendall(b'{"type":"pong"}\n')
    return link  # A ban or a merge has closed it, or the daemon has died.


def cases_in(file):
    for (name,) in sql(file, "SELECT name FROM sqlite_schema WHERE sql LIKE '%) STRICT'"):
        for column, type in sql(file, "SELECT name, type FROM pragma_table_info(?)", name):
            for value in WRONG_VALUES[type]:
                for rows in "1", "rowid % 2 = 1":
                    yield f"UPDATE OR IGNORE {name} SET {column} = ? WHERE {rows}", value


@checks.with_server(*UNLIMITED)
def a_wrong_counter_gives_nobody_s_id_away_and_costs_only_a_request(server):
    first = player(server)
    event = created(server)
    server.stop()
    wrong = "next_player = 1, next_event = 1, next_serial = 1 << 40"
    sql(server.data / "battisi.db", f"UPDATE server SET {wrong}")
    server.start()
    newcomer = player(server, "Mou")
    check(newcomer.id != first.id and created(server) != event, "an id was given twice")
    newcomer.ok("event_enter", event=event)
    newcomer.ask("create")
    newcomer.ok("ping")


@checks.plain
def the_daemon_outlives_any_wrong_value():
    with Server(*UNLIMITED, "--backups", "0") as server:
        tokens = hold_an_evening(server)
        server.stop()
        file = server.data / "battisi.db"
        sound = file.read_bytes()
        requests = list(requests_about(id for (id,) in sql(file, "SELECT id FROM games")))
        cases = list(cases_in(file))
        check(len(cases) > 1000, f"only {len(cases)} cases")
        if not os.environ.get("BATTISI_ALL_ROWS"):
            cases = random.Random(1).sample(cases, SAMPLE)
        for case in cases:
            shutil.rmtree(server.data)
            server.data.mkdir(0o700)
            file.write_bytes(sound)
            with contextlib.suppress(sqlite3.IntegrityError):
                sql(file, *case)
            try:
                server.start()
                links = [ask_all(server, token, []) for token in tokens[1:]]
                links.append(ask_all(server, tokens[0], requests))
                server.stop()
            except (AssertionError, OSError) as failure:
                raise AssertionError(f"after {case}: {failure}") from None
            server.kill()
            for link in links:
                link.close()
