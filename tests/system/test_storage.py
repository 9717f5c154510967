"""What was acknowledged survives kills, slow and full disks, and a wandering wall clock."""

import contextlib
import json
import random
import shutil
import signal
import sqlite3
import time
from pathlib import Path

from support.admin import admin_list
from support.checks import Checks, check, eventually, same, without
from support.client import CHAIN, Client, first_hop, hop, listed, player, returning, table
from support.client import welcomed
from support.faults import faulty_server, filled, proc_field, raw_socket
from support.rig import host_a, in_rig
from support.server import PIN, UNLIMITED, Server

load_tests = checks = Checks()
BLOCK = "_...__..._.................r......._r..__brr_ r 0"  # Red blocks with 27-32.


def count_rows(server, table_name):
    with contextlib.closing(sqlite3.connect(server.data / "battisi.db")) as database:
        return database.execute(f"SELECT count(*) FROM {table_name}").fetchone()[0]


@checks.with_server(*UNLIMITED)
def every_acknowledged_hop_survives_a_kill(server):
    rng, client, chains = random.Random(1), player(server), 0
    state = client.ok("create", opponent="self", rules={"forced_capture": True})
    while chains < 2 or state["ply"] < 25:
        state = client.ok("move", **hop(state, *rng.choice(state["legal"])[:2]))
        chains += state["chain"] is not None
        server.restart()
        client = returning(server, client)
        back = client.expect("state", status="playing")
        keys = ("board", "chain", "turn", "quiet", "ply", "last")
        same([back[key] for key in keys], [state[key] for key in keys])
        state = back


@checks.plain
def a_reply_waits_for_the_sync_but_pings_and_clocks_do_not():
    with faulty_server(*UNLIMITED, "--guru-threads", "1") as server:
        red, blue, state = table(server, clock={"base_ms": 60000})
        thinker = player(server)
        for _ in range(3):
            thinker.ok("create", level="hard", side="blue", pace_ms=60000)
        with server.fault("hold_sync") as disk:
            red.send("move", id="held", **first_hop(state))
            disk.await_sync()
            began = time.monotonic()
            while time.monotonic() < began + 1:
                for client in (red, blue):
                    client.send("ping")
                    same(client.wait(lambda m: True, "a pong")["type"], "pong")
        clock = red.expect("state", re="held", seq=1)["clock"]
        same(clock["blue_ms"], 60000)
        check(60000 - clock["red_ms"] <= 1000 * (began - server.started), "Red paid for the disk")


@checks.plain
def sigterm_does_not_wait_for_a_stuck_disk():
    with faulty_server() as server:
        red, _, state = table(server)
        with server.fault("hold_sync") as disk:
            red.send("move", **first_hop(state))
            disk.await_sync()
            server.stop()
        same(red.wait(lambda m: True, "a message")["code"], "shutting_down")


def pauses_then_goes_on(server, broken_disk):
    red, blue, state = table(server, clock={"base_ms": 600000}, rules={"draw_turns": 200})
    with broken_disk:
        # A write or two may still fit in pages that the files already have.
        while True:
            reply = (red if state["turn"] == "red" else blue).ask("move", **first_hop(state))
            if reply["type"] == "error":
                break
            state = reply
        same(reply["code"], "storage_unavailable")
        paused = [client.expect("state", pause="storage") for client in (red, blue)]
        same([each["ply"] for each in paused], [state["ply"]] * 2)
        Client(server).refused("storage_unavailable", "hello", name="Late", pin=PIN)
        time.sleep(1.5)
        red = returning(server, red)
        same(red.expect("state")["clock"], paused[0]["clock"])
    state = red.expect("state", status="playing")
    same(state["clock"] | {"running": None}, paused[0]["clock"])
    state = (red if state["turn"] == "red" else blue).ok("move", **first_hop(state))
    server.restart()
    returning(server, red).expect("state", ply=state["ply"], board=state["board"])
    same(server.logged().count(b"cannot save"), 1)


@checks.plain
def a_read_only_disk_pauses_games_until_it_clears():
    with faulty_server(*UNLIMITED) as server:
        pauses_then_goes_on(server, server.fault("read_only"))


@checks.plain
@in_rig
def a_full_disk_pauses_games_until_it_clears_and_the_daemon_can_start_on_one():
    host_a("mkdir /run/disk", "mount -t tmpfs -o size=4m tmpfs /run/disk")
    with Server(*UNLIMITED, "--data-dir", "/run/disk/data") as server:
        pauses_then_goes_on(server, filled())
        member = player(server)
        server.stop()
        with filled():
            server.start()
            returning(server, member).ok("list")


@checks.with_server(*UNLIMITED, "--reconnect-ms", "500")
def everyone_and_the_archive_agree_on_every_ending(server):
    def turns(*paths):
        def play(red, blue, state):
            for path in paths:
                mover = red if state["turn"] == "red" else blue
                state = mover.ok("turn", game=state["game"], seq=state["seq"], path=path)
            return state

        return play

    def agree(red, blue, state):
        for client in (red, blue):
            client.ok("offer", game=state["game"], kind="draw")

    def leave(red, blue, state):
        turns([17, 22], [25, 20])(red, blue, state)
        blue.drop()

    def say(request):
        return lambda red, _, state: red.ok(request, game=state["game"])

    lone, stall = CHAIN.replace("_.b._", "_..._"), {"draw_turns": 2}
    endings = [
        ("red", "captured_all", {"position": lone}, turns([20, 22, 24])),
        ("blue", "capture_target", {"rules": {"capture_target": 1}}, turns([17, 22], [27, 17])),
        ("red", "blocked", {"position": BLOCK}, turns([27, 32])),
        (None, "no_captures", {"rules": stall}, turns([17, 22], [25, 20])),
        (
            "blue",
            "more_beads",
            {"position": CHAIN, "rules": {**stall, "stall": "count"}},
            turns([10, 11], [42, 41]),
        ),
        ("blue", "resigned", {}, say("resign")),
        ("blue", "timeout", {"clock": {"base_ms": 2000}}, turns([17, 22], [25, 20])),
        ("red", "abandoned", {"clock": {"base_ms": 600000}}, leave),
        (None, "agreed", {}, agree),
        (None, "aborted", {}, say("abort")),
    ]
    watcher, wanted = player(server, "Watcher"), {}
    for winner, reason, options, play in endings:
        result = {"winner": winner, "reason": reason}
        red, blue, state = table(server, **options)
        watcher.ok("watch", game=state["game"])
        play(red, blue, state)
        watcher.expect("state", game=state["game"], result=result)
        same(red.ok("sync", game=state["game"])["result"], result)
        returning(server, blue).expect("state", game=state["game"], result=result)
        if reason != "aborted":
            wanted[state["game"]] = result
    server.restart()
    same({each["game"]: each["result"] for each in listed(returning(server, watcher))}, wanted)


@checks.plain
def a_jumping_wall_clock_moves_nothing_but_labels():
    with faulty_server(*UNLIMITED, "--ping-ms", "700", "--keep-days", "30") as server:
        red, blue, state = table(server, clock={"base_ms": 600000})
        red.ok("move", **first_hop(state))
        blue.drop()
        for _ in range(5):
            Client(server).ask("hello", name="X", pin="1111")
        games = [
            red.ok("resign", game=red.ok("create", opponent="self")["game"])["game"],
            state["game"],
        ]
        silent = Client(server, answer_pings=False)
        silent.ok("ping")
        for days in (400, -4000, 3):
            server.move_wall_clock(days)
            server.process.send_signal(signal.SIGHUP)  # which looks for games to delete
            games.insert(0, red.ok("create", opponent="self")["game"])
            state = red.ok("sync", game=state["game"])
            spent = 1000 * (time.monotonic() - server.started)
            check(0 <= 600000 - state["clock"]["blue_ms"] <= spent, f"clock: {state['clock']}")
            check(0 <= 60000 - state["players"]["blue"]["reconnect_ms"] <= spent, "window")
            lock = Client(server).refused("locked", "hello", name="X", pin=PIN)["retry_ms"]
            check(0 <= 300000 - lock <= spent, f"the lock has {lock} ms left")
        silent.expect("error", code="timeout")
        server.restart()
        found = listed(returning(server, red))
        same([each["game"] for each in found], games)
        ages = [round((each["created"] / 1000 - time.time()) / 86400) for each in found]
        # Only a synchronised clock is believed when it goes back.
        believed = count_rows(server, "games WHERE created_synced") > 0
        same(ages, [3, -4000 if believed else 0, 400, 0, 0])


@checks.with_server(*UNLIMITED)
def a_game_that_the_database_refuses_does_not_stop_the_others(server):
    (red, blue, state), (other, _, elsewhere) = table(server), table(server)
    with contextlib.closing(sqlite3.connect(server.data / "battisi.db")) as database:
        for name, rows in ("journal", "INSERT ON journal"), ("games", "UPDATE ON games"):
            column = "game" if name == "journal" else "id"
            database.execute(
                f"CREATE TRIGGER bad_{name} BEFORE {rows} WHEN new.{column} = '{state['game']}'"
                " BEGIN SELECT raise(ABORT, 'a damaged row'); END"
            )
    red.refused("storage_unavailable", "move", **first_hop(state))
    blue.expect("state", pause="storage")
    same(other.ok("move", **first_hop(elsewhere))["seq"], 1)
    red.refused("storage_unavailable", "resign", game=state["game"])
    same(other.ok("sync", game=elsewhere["game"])["status"], "playing")
    check(f"refused a save game={state['game']}".encode() in server.logged(), server.logged())


@checks.with_server("--ping-ms", "100")
def an_idle_server_writes_nothing(server):
    red, _, state = table(server, clock={"base_ms": 600000})
    red.ok("move", **first_hop(state))

    def traces():
        files = {path.name: path.stat().st_mtime_ns for path in server.data.iterdir()}
        return files, server.logged(), proc_field(server, "io", "write_bytes")

    red.ok("ping")
    before = traces()
    time.sleep(3)
    same(traces(), before)


@checks.with_server(*UNLIMITED, "--reconnect-ms", "100", "--log-level", "warn")
def strangers_without_end_leave_a_bounded_trace(server):
    regular = player(server)
    regular.ok("move", **first_hop(regular.ok("create", opponent="self")))
    visit = [{"type": "hello", "name": "X", "pin": PIN}, {"type": "create"}, {"type": "bye"}]
    for _ in range(21):
        crowd = [raw_socket(server) for _ in range(500)]
        for raw in crowd:
            raw.sendall("".join(json.dumps(each) + "\n" for each in visit).encode())
        for raw in crowd:
            with raw:
                check(b'"waiting"' in raw.makefile("rb").read(), "each stranger opened a table")
    eventually(lambda: count_rows(server, "games") == 1, "their games to go")
    same(count_rows(server, "players"), 10001)
    returning(server, regular)


@checks.plain
def a_version_1_database_opens_whole():
    check_opens_whole("version_1")


@checks.plain
def a_version_3_database_opens_whole():
    check_opens_whole("version_3")


@checks.plain
def a_version_4_database_opens_whole():
    check_opens_whole("version_4")


def check_opens_whole(fixture):
    data = Path(__file__).resolve().parents[1] / "data"
    expected = json.loads((data / f"{fixture}.json").read_text())
    with Server(*UNLIMITED) as server:
        server.stop()
        shutil.copy(data / f"{fixture}.db", server.data / "battisi.db")
        server.start()
        for token, wanted in expected["players"].items():
            client = Client(server)
            welcome = without("looks", client.ok("hello", token=token))
            same([welcome["server"]["id"], welcome["player"], welcome["games"]], wanted)
            client.send("bye")
            client.expect("closed")
        reader = player(server)
        for game, wanted in expected["games"].items():
            got = without("looks", reader.ok("sync", game=game) | reader.ok("history", game=game))
            got["names"] = [seat and seat["name"] for seat in got["players"].values()]
            same({key: got[key] for key in wanted}, wanted)
        same([each["game"] for each in listed(reader)], expected["listed"])
        if "log" in expected:
            same(without("looks", admin_list(server, "log")), expected["log"])
            kept = without("looks", admin_list(server, "players", "--all"))
            same([each for each in kept if not each["connected"]], expected["people"])
            welcomed(server, code=expected["code"]).ok("organise", key=expected["key"])
        check(reader.ok("create")["game"] not in expected["games"], "an id was used again")
