"""`battisi archive` beside a running daemon."""

import csv
import io
import os
import shutil
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from support.archive import TYPED, archive, ids, objects, won_by_red
from support.checks import Checks, check, same
from support.client import CHAIN, Client, first_hop, history, hop, player, returning, table
from support.server import BIN, PIN, ROOT, UNLIMITED, run

load_tests = checks = Checks()
NAMES = ['=1+1";@x', "রিয়া", "क्\u200dष", "👩\u200d🚀", '\\"] {<b>}, ']


def lost_to_guru(client, hint=False):
    state = client.ok("create", level="easy", pace_ms=0)
    if hint:
        client.ok("hint", game=state["game"])
    client.ok("move", **first_hop(state))
    client.expect("state", game=state["game"], turn="red")
    return client.ok("resign", game=state["game"])["game"]


def stored_bytes(server):
    return b"".join(file.read_bytes() for file in server.data.glob("battisi.db*"))


@checks.with_server(*UNLIMITED)
def list_filters_by_player_date_result_and_level(server):
    red, _, won = won_by_red(server)
    lost = lost_to_guru(red)
    live = red.ok("move", **first_hop(red.ok("create", opponent="self", listed=False)))["game"]
    red.ok("move", **first_hop(red.ok("create", opponent="self", practice=True)))
    archive(server.data, "import", "-", input=TYPED)
    typed, *own = objects(server.data, "list")
    same([(game["game"], game["ply"]) for game in own][0], (live, 1))
    same(own[-1].keys(), red.ok("list")["games"][0].keys())
    for filters, wanted in [
        ((), [typed["game"], live, lost, won]),
        (("--player", "p2"), [won]),
        (("--player", "riya", "--player", "Asif"), [won]),
        (("--player", "Riya", "--result", "loss"), [lost]),
        (("--result", "1-0"), [won]),
        (("--result", "unfinished"), [live]),
        (("--level", "easy"), [lost]),
        (("--level", "hard"), []),
        (("--date", "2024-05-01"), [typed["game"]]),
        (("--until", "2024-05-01"), [typed["game"]]),
        (("--since", "2024-05-02", "--limit", "2"), [live, lost]),
    ]:
        same((filters, ids(server.data, *filters)), (filters, wanted))
    check("Riya (p1) v Guru (easy)" in archive(server.data, "list"), "the table has the names")
    check("needs --player" in archive(server.data, "list", "--result", "win", status=2), "usage")
    same(red.ok("sync", game=typed["game"])["result"], {"winner": None, "reason": "agreed"})


@checks.with_server(*UNLIMITED)
def show_has_every_board_and_time(server):
    red, _, game = won_by_red(server, clock={"base_ms": 600_000})
    shown = archive(server.data, "show", game.lower())
    took = history(red, game)[1]["ms"] / 1000
    check(f"Turn 2: Blue c6xc4, takes 1, {took:g} s, " in shown, shown)
    same(shown.count("[r]") + shown.count("[R]"), 1)
    state = red.ok("sync", game=game)
    check(state["board"] in archive(server.data, "show", game, "--turn", 2), "the last position")
    same(objects(server.data, "show", game)[0]["turns"][-1]["position"][:45], state["board"])
    check("has no game 222222" in archive(server.data, "show", "222222", status=1), "unknown")


@checks.with_server(*UNLIMITED)
def export_then_import_loses_nothing_and_adds_nothing_twice(server):
    red, _, _ = won_by_red(server, clock={"base_ms": 60_500, "increment_ms": 250}, listed=False)
    lost_to_guru(red, hint=True)
    state = red.ok("move", **hop(red.ok("create", opponent="self", position=CHAIN), 20, 22))
    red.ok("resign", game=state["game"])

    def portable(data):
        games = objects(data, "export")
        for game in games:
            del game["game"], game["players"]["red"]["id"], game["players"]["blue"]["id"]
        return games

    for format in "text", "jsonl":
        exported = archive(server.data, "export", "--format", format)
        check(red.token not in exported, "no token is exported")
        same(objects(server.data, "import", "-", input=exported)[0]["known"], 3)
        with tempfile.TemporaryDirectory() as other:
            same(archive(other, "import", "-", input=exported), "Added 3 games.\n")
            same(objects(other, "import", "-", input=exported)[0]["added"], 0)
            same(portable(other), portable(server.data))


@checks.with_server(*UNLIMITED)
def names_stay_text_in_every_format(server):
    for name in NAMES:
        client = player(server, name)
        client.ok("resign", game=client.ok("create", level="easy")["game"])
    wanted = [name.strip() for name in NAMES]
    rows = csv.DictReader(io.StringIO(archive(server.data, "export", "--format", "csv")))
    same([row["red"] for row in rows], ["'=1+1\";'@x", *wanted[1:]])
    with tempfile.TemporaryDirectory() as other:
        archive(other, "import", "-", input=archive(server.data, "export"))
        same([game["players"]["red"]["name"] for game in objects(other, "export")], wanted)


@checks.with_server(*UNLIMITED)
def export_from_a_server_matches_its_folder(server):
    client = player(server)
    for _ in range(10):
        lost_to_guru(client)
    state = client.ok("create", opponent="self", listed=False, rules={"draw_turns": 200})
    while state["status"] == "playing" and state["ply"] < 200:
        state = client.ok("move", **first_hop(state))
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "HOME": home, "XDG_STATE_HOME": home}
        remote = ["archive", "export", "--server", f"{server.host}:{server.port}", "--pin", PIN]
        listed = run("battisi", *remote, env=env).stdout
        by_id = run("battisi", *remote, state["game"], env=env).stdout
    same(listed + by_id, archive(server.data, "export"))


@checks.plain
def a_bad_game_is_reported_and_the_good_ones_go_in():
    with tempfile.TemporaryDirectory() as folder:
        text, replay, data = Path(folder, "a.txt"), Path(folder, "b.json"), Path(folder, "data")
        text.write_text(TYPED.replace("c6xc4", "c6-c5") + TYPED, "utf-16")
        replay.write_text('[{"history": [787, 1232]},\n{"history": [787, 787]}]')
        errors = archive(data, "import", text, Path(folder, "absent"), replay, status=1)
        same(
            errors.replace(folder + "/", "").splitlines(),
            [
                "a.txt: line 5, turn 2: 'c6-c5': c5 is not empty",
                "absent: No such file or directory",
                "b.json: line 2, turn 2: '787': there is no bead on c4",
            ],
        )
        same(len(ids(data)), 2)
        check("there is no archive in" in archive(folder, "list", status=1), "a wrong folder")


@checks.plain
def a_note_is_printed_and_the_game_goes_in_with_its_event_and_round():
    record = '[Event "Club night"]\n[Round "2"]\n[TimeControl "slow"]\n' + TYPED
    with tempfile.TemporaryDirectory() as data:
        done = run("battisi", "archive", "import", "-", "--data-dir", data, input=record)
        same((done.returncode, done.stdout), (0, "Added 1 game.\n"))
        check("standard input: line 3: note: TimeControl:" in done.stderr, done.stderr)
        shown = archive(data, "show", *ids(data))
    check("Event: Club night\nRound: 2\n" in shown, shown)


@checks.plain
def a_damaged_game_does_not_stop_an_export():
    with tempfile.TemporaryDirectory() as data:
        archive(data, "import", "-", input=TYPED + TYPED.replace("Mou", "Riya") + "b4-b5 1-0")
        with closing(sqlite3.connect(Path(data, "battisi.db"))) as database, database:
            database.execute("UPDATE games SET actions = x'ff' WHERE entry = 1")
            database.execute("UPDATE games SET actions = x'01020000' WHERE entry = 2")
        done = run("battisi", "archive", "export", "--data-dir", data)
        same((done.returncode, done.stdout.count("[Red "), done.stderr.count("damaged")), (1, 1, 2))


@checks.with_server(*UNLIMITED)
def games_go_on_during_an_import(server):
    client = player(server)
    command = [BIN / "battisi", "archive", "import", "-", "--data-dir", server.data]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, stdin=subprocess.PIPE, **quiet) as importing:
        for batch in range(20):
            games = (TYPED.replace("Mou", f"{batch} {number}") for number in range(200))
            importing.stdin.write("".join(games).encode())
            state = client.ok("move", **first_hop(client.ok("create", opponent="self")))
            client.ok("resign", game=state["game"])
    same((importing.returncode, len(set(ids(server.data)))), (0, 4020))


@checks.with_server(*UNLIMITED)
def stats_count_by_player_opponent_and_level(server):
    red, _, _ = won_by_red(server)
    lost_to_guru(red)
    lost_to_guru(red, hint=True)
    won_by_red(server)

    def rows(*options):
        return [
            (r["kind"], r["id"] or r["name"], r["wins"], r["losses"], r["apart"]["losses"])
            for r in objects(server.data, "stats", *options)[:-1]
        ]

    guru = ("level", "Guru", 0, 1, 1)
    same(rows("--player", "p1"), [("player", "p1", 1, 1, 1), ("opponent", "p2", 1, 0, 0), guru])
    same(rows("--by", "name"), [("player", "Riya", 2, 1, 1), ("player", "Asif", 0, 2, 0), guru])
    check("3 games: Red won 2, Blue won 1, 0 drawn." in archive(server.data, "stats"), "totals")


@checks.with_server(*UNLIMITED)
def a_game_is_deleted_only_after_asking_and_stays_deleted(server):
    red, blue, game = won_by_red(server)
    red.ok("offer", game=game, kind="rematch")
    for answer in "", "n\n":
        check("nothing was" in archive(server.data, "delete", game, input=answer, status=1), "kept")
    archive(server.data, "delete", game, input="y\n")
    blue.refused("no_such_game", "accept", game=game, kind="rematch")
    same(ids(server.data), [])
    in_play = red.ok("create", level="casual")["game"]
    check("stop battisid" in archive(server.data, "delete", in_play, "--yes", status=1), "in play")


@checks.with_server(*UNLIMITED)
def a_deleted_player_leaves_no_trace_beside_a_daemon(server):
    red, _, game = won_by_red(server)
    archive(server.data, "import", "-", input=TYPED.replace("Mou", "Riya"))
    refusal = archive(server.data, "delete", "--player", "Riya", "--yes", status=1)
    check("fits more than one" in refusal, refusal)
    archive(server.data, "delete", "--name", "Riya", "--yes")
    lost_to_guru(red)
    check(b"Riya" not in stored_bytes(server), "the name is gone from the files")
    check(red.token.encode() not in stored_bytes(server), "the token is gone from the files")
    Client(server).refused("bad_token", "hello", token=red.token)
    same(player(server, "Mou").ok("sync", game=game)["players"]["red"]["name"], "(deleted)")


@checks.with_server(*UNLIMITED)
def deleting_a_seated_player_needs_the_daemon_stopped(server):
    red, blue, state = table(server)
    red.ok("move", **first_hop(state))
    refusal = archive(server.data, "delete", "--player", "p1", "--yes", status=1)
    check(state["game"] in refusal and "stop battisid" in refusal, refusal)
    server.kill()
    archive(server.data, "delete", "--player", "p1", "--yes")
    check(b"Riya" not in stored_bytes(server), "the name is gone from the files")
    server.start()
    ended = returning(server, blue).ok("sync", game=state["game"])
    same((ended["result"]["reason"], ended["ply"]), ("aborted", 1))


@checks.with_server(*UNLIMITED)
def a_backup_of_a_running_server_restores_games_seats_and_tokens(server):
    _, _, finished = won_by_red(server)
    red, blue, state = table(server)
    state = red.ok("move", **hop(state, 17, 22))
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        same(objects(server.data, "backup", copy)[0]["games"], 2)
        same((copy.stat().st_mode & 0o777, os.listdir(folder)), (0o600, ["copy.db"]))
        check("--force" in archive(server.data, "backup", copy, status=1), "it is not replaced")
        itself = archive(server.data, "backup", server.data / "battisi.db", "--force", status=1)
        check("the database itself" in itself, itself)
        blue.ok("resign", game=state["game"])
        server.kill()
        for file in server.data.glob("battisi.db*"):
            file.unlink()
        shutil.copy(copy, server.data / "battisi.db")
    server.start()
    same(ids(server.data), [state["game"], finished])
    red, blue = returning(server, red), returning(server, blue)
    resumed = blue.expect("state", game=state["game"], status="playing")
    same(blue.ok("move", **hop(resumed, 27, 17))["ply"], 2)


@checks.plain
def what_root_makes_in_the_services_folder_is_the_services():
    service, visitor = 64001, 64002
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        data.mkdir(0o700)
        try:
            os.chown(data, service, service)
        except OSError:
            raise unittest.SkipTest("needs root") from None
        os.chmod(folder, 0o755)
        program = shutil.copy(BIN / "battisi", folder)
        archive(data, "import", "-", input=TYPED)
        archive(data, "list")
        same({file.stat().st_uid for file in data.iterdir()}, {service})
        command = [program, "archive", "list", "--data-dir", data]
        listing = {"capture_output": True, "text": True, "timeout": 120}
        check("Mou" in subprocess.run(command, user=service, **listing).stdout, "the service reads")
        check("sudo" in subprocess.run(command, user=visitor, **listing).stderr, "it says sudo")


@checks.plain
def the_manuals_record_is_what_an_export_writes():
    manual = (ROOT / "docs/archive.md").read_text()
    (record,) = (block for block in manual.split("```\n") if block.startswith("[Red "))
    with tempfile.TemporaryDirectory() as data:
        archive(data, "import", "-", input=record)
        lines = archive(data, "export").splitlines()
    without_ids = [line for line in lines[:-1] if not line.startswith(("[Game", "[Origin"))]
    same(without_ids, record.splitlines())


@checks.plain
def two_formats_at_once_are_refused():
    done = run("battisi", "archive", "export", "--format", "csv", "--json")
    same((done.returncode, "--json or --format" in done.stderr), (2, True))
