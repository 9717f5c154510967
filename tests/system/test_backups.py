"""The daemon's own backups, and `battisi archive backup` and `restore`."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.archive import TYPED, archive, backups, fetch, ids, objects, overwrite_page
from support.archive import page_of_game, random_games, sql, status, won_by_red
from support.checks import Checks, check, eventually, same
from support.client import Client, first_hop, returning, table
from support.events import created, event_text
from support.faults import faulty_server
from support.rig import host_a, in_rig
from support.server import BIN, PIN, ROOT, UNLIMITED, Server, run

load_tests = checks = Checks()
FAULTY = {**os.environ, "LD_PRELOAD": str(BIN / "libfaulty_io.so")}


def restart_for_a_backup(server):
    made = server.logged().count(b"backup made")
    server.restart()
    eventually(lambda: server.logged().count(b"backup made") > made, "a backup")


def games_in(copy):
    return sql(copy, "SELECT count(*) FROM games")[0][0]


def new_ids(server):
    client = Client(server)
    welcome = client.ok("hello", name="New", pin=PIN)
    state = client.ok("move", **first_hop(client.ok("create", opponent="self", listed=False)))
    return {welcome["player"]["id"], state["game"], created(server)}


@checks.plain
def each_start_copies_what_has_changed_whatever_the_date():
    with faulty_server(*UNLIMITED, "--backups", "3") as server:
        folder = server.data / "backups"
        same((status(server)["backup_age_s"], folder.exists()), (None, False))
        for days in 0, -4000, 0, -4000, 900:
            won_by_red(server)
            server.move_wall_clock(days)
            restart_for_a_backup(server)
        same([games_in(copy) for copy in backups(folder)], [3, 4, 5])
        same({copy.stat().st_mode & 0o777 for copy in backups(folder)}, {0o600})
        check("battisi_backup_age_seconds " in fetch(server, "/metrics")[1], "the metric")
        check(str(folder) in run("battisi", "status", "--data-dir", server.data).stdout, "status")

        server.restart()
        eventually(lambda: status(server)["backup_age_s"] is not None, "the age of the last")
        archive(server.data, "delete", "--player", "p1", "--yes")
        restart_for_a_backup(server)
        same([copy.name[:14] for copy in backups(folder)], [f"battisi-00000{n}" for n in (4, 5, 6)])


def end_an_event(server):
    made = server.logged().count(b"backup made")
    event_text(server, "end", created(server))
    eventually(lambda: server.logged().count(b"backup made") > made, "a backup", seconds=60)


def finished_events(folder):
    return [sql(copy, "SELECT total(finished) FROM events")[0][0] for copy in backups(folder)]


def stop_with_a_backup(server):
    made = server.logged().count(b"backup made")
    server.stop()
    check(server.logged().count(b"backup made") > made, "a backup at the stop")


@checks.with_server(*UNLIMITED, "--backups", "3")
def each_evening_is_copied_when_the_server_stops(server):
    folder = server.data / "backups"
    for _ in range(4):
        won_by_red(server)
        red, _, state = table(server)
        red.ok("move", **first_hop(state))
        stop_with_a_backup(server)
        server.start()
    same([games_in(copy) for copy in backups(folder)], [4, 6, 8])
    before = backups(folder)
    server.stop()
    same(sorted(folder.iterdir()), before)  # A start and a stop are no change.
    server.start()


@checks.plain
def an_events_end_is_copied_and_replaces_the_copies_of_its_run_and_day():
    with faulty_server(*UNLIMITED) as server:
        folder = server.data / "backups"
        end_an_event(server)
        end_an_event(server)
        same(finished_events(folder), [2])
        server.move_wall_clock(1)
        event_text(server, "end", created(server))
        stop_with_a_backup(server)
        same(finished_events(folder), [2, 3])
        server.start()
        end_an_event(server)
        same(finished_events(folder), [2, 3, 4])


@checks.plain
def a_stick_that_stalls_does_not_hold_up_a_stop():
    with faulty_server(*UNLIMITED) as server:
        end_an_event(server)
        before = backups(server.data / "backups")
        won_by_red(server)
        with server.fault("hold_sync"):
            server.stop()
            Path(server.env["BATTISI_FAULTS"], "syncing").unlink()
        same(backups(server.data / "backups"), before)
        server.start()
        eventually(lambda: len(backups(server.data / "backups")) == 2, "the copy")
        same(list((server.data / "backups").glob("*part*")), [])


@checks.plain
@in_rig
def a_bare_mount_point_is_not_taken_for_the_stick():
    plug_in = "mount --bind /run/usb /run/stick"
    host_a("mkdir /run/usb /run/stick", "mount -t tmpfs tmpfs /run/usb", plug_in)
    with Server(*UNLIMITED, "--backup-dir", "/run/stick/") as server:
        won_by_red(server)
        restart_for_a_backup(server)
        host_a("umount /run/stick")
        won_by_red(server)
        restart_for_a_backup(server)
        same(status(server)["backup_error"], "no disk is mounted at /run/stick")
        same(os.listdir("/run/stick"), [])
        same([copy.name[:14] for copy in backups(server.data / "backups")], ["battisi-000002"])

        host_a(plug_in)
        eventually(lambda: not status(server)["backup_error"], "the stick, unasked")
        same([games_in(copy) for copy in backups("/run/stick")], [1, 2])
        same(backups(server.data / "backups"), [])  # It was of the same run and day.


@checks.plain
def a_missing_stick_is_reported_and_hurts_nothing():
    with tempfile.TemporaryDirectory() as media:
        stick = Path(media, "stick")
        with Server(*UNLIMITED, "--backup-dir", stick) as server:
            _, _, game = won_by_red(server)
            server.restart()
            check("is not there" in eventually(lambda: status(server)["backup_error"], "it"), "why")
            check("battisi_backup_failing 1" in fetch(server, "/metrics")[1], "the metric")
            same((fetch(server, "/healthz")[0], stick.exists()), (200, False))
            won_by_red(server)

            stick.mkdir()
            server.process.send_signal(signal.SIGHUP)
            eventually(lambda: not status(server)["backup_error"], "a backup")
            server.stop()
            file = server.data / "battisi.db"
            overwrite_page(file, page_of_game(file, game))
            same(objects(server.data, "rescue")[-1]["from_backup"], 2)


@checks.with_server(*UNLIMITED, "--backups", "1")
def a_damaged_database_never_pushes_out_the_last_good_copy(server):
    won_by_red(server)
    restart_for_a_backup(server)
    won_by_red(server)
    server.stop()
    before = backups(server.data / "backups")
    sql(server.data / "battisi.db", "UPDATE games SET actions = x'0102000001020000'")
    server.start()
    check("damaged" in eventually(lambda: status(server)["backup_error"], "a refusal"), "why")
    same(list((server.data / "backups").iterdir()), before)


@checks.plain
@in_rig
def backups_give_way_on_a_disk_that_is_filling():
    host_a("mkdir /run/disk", "mount -t tmpfs -o size=80m tmpfs /run/disk")
    with Server(*UNLIMITED, "--data-dir", "/run/disk/data") as server:
        server.data = Path("/run/disk/data")
        for _ in range(2):
            won_by_red(server)
            restart_for_a_backup(server)
        newest = backups(server.data / "backups")[-1:]
        Path("/run/disk/filler").write_bytes(bytes(20 << 20))
        won_by_red(server)
        server.restart()
        check("MB free" in eventually(lambda: status(server)["backup_error"], "a refusal"), "why")
        same(list((server.data / "backups").iterdir()), newest)
        won_by_red(server)


@checks.with_server(*UNLIMITED)
def an_older_database_is_copied_before_it_is_migrated(server):
    server.stop()
    file = server.data / "battisi.db"
    shutil.copy(ROOT / "tests/data/version_1.db", file)
    games = ids(server.data)
    same(sql(file, "PRAGMA user_version"), [(1,)])
    server.start()
    first = backups(server.data / "backups")[0]
    same((sql(first, "PRAGMA user_version"), ids(server.data)), ([(1,)], games))
    server.stop()
    archive(server.data, "restore", first, "--yes")
    same((sql(file, "PRAGMA user_version"), ids(server.data)), ([(1,)], games))
    server.start()


@checks.with_server(*UNLIMITED, "--backups", "0")
def a_restore_destroys_nothing_and_gives_out_no_id_again(server):
    red, _, game = won_by_red(server)
    with tempfile.TemporaryDirectory() as folder:
        copy, given = Path(folder, "copy.db"), set()
        archive(server.data, "backup", copy)
        check("stop it first" in archive(server.data, "restore", copy, "--yes", status=1), "runs")
        for number, is_gone in enumerate((False, False, True, True), 1):
            fresh = new_ids(server)
            same(given & fresh, set())
            given |= fresh
            server.kill()
            for file in server.data.glob("battisi.db*") if is_gone else ():
                file.unlink()
            (done,) = objects(server.data, "restore", copy, "--yes")
            same((done["games"], done["ids_skipped"], ids(server.data)), (1, is_gone, [game]))
            if not is_gone:
                same(done["kept_in"], str(server.data / f"replaced/{number}"))
                check(set(ids(done["kept_in"])) & fresh, "the old archive is kept with its log")
            server.start()
        same(given & new_ids(server), set())
        returning(server, red)


@checks.plain
def a_copy_is_checked_and_confirmed_before_anything_changes():
    with tempfile.TemporaryDirectory() as folder:
        data, copy = Path(folder, "data"), Path(folder, "what?#%.db")
        archive(data, "import", "-", input=random_games(50))
        archive(data, "backup", copy)
        before = {file.name: file.read_bytes() for file in data.iterdir()}
        check("nothing was restored" in archive(data, "restore", copy, input="n\n", status=1), "no")
        sql(copy, "UPDATE games SET actions = x'ff' WHERE entry = 7")
        Path(folder, "notes").write_text("my notes\n" * 500)
        Path(folder, "empty").touch()
        for file, cause in [
            (copy, "is damaged"),
            (Path(folder, "notes"), "not a database"),
            (Path(folder, "empty"), "it is empty"),
            (Path(folder, "absent"), "No such file"),
            (data / "battisi.db", "the database itself"),
        ]:
            refusal = archive(data, "restore", file, "--yes", status=1)
            check(cause in refusal, refusal)
        same({file.name: file.read_bytes() for file in data.iterdir()}, before)


def killed_at_each_step(prepare, arguments, afterwards):
    """Runs a command afresh, killing it before its first step, then its second, and so on."""
    for step in itertools.count(1):
        check(step < 200, "the command never ends")
        data = prepare()
        env = FAULTY | {"BATTISI_DIE_AT": str(step)}
        done = run("battisi", "archive", *arguments, "--data-dir", data, env=env, input=TYPED)
        check(done.returncode in (0, -signal.SIGKILL), done.stderr)
        afterwards(data)
        if done.returncode == 0:
            return check(step > 3, "it was never killed")


@checks.with_server(*UNLIMITED, "--backups", "0")
def a_restore_killed_at_any_step_leaves_one_archive_whole(server):
    with tempfile.TemporaryDirectory() as folder:
        copy, data, seen = Path(folder, "copy.db"), Path(folder, "data"), []
        new = [won_by_red(server)[2]]
        archive(server.data, "backup", copy)
        old = [won_by_red(server)[2], *new]
        server.kill()

        def prepare():
            shutil.rmtree(data, ignore_errors=True)
            return shutil.copytree(server.data, data)

        def afterwards(_):
            seen.append(ids(data))
            check(seen[-1] in (old, new) and "is sound" in archive(data, "check"), seen)
            archive(data, "restore", copy, "--yes")
            same((ids(data), ids(data / "replaced/1")), (new, old))
            same([file.name for file in data.glob("*part*")], [])

        killed_at_each_step(prepare, ("restore", copy, "--yes"), afterwards)
        same((seen[0], seen[-1]), (old, new))
    server.start()


@checks.plain
def a_first_import_killed_at_any_step_can_be_run_again():
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")

        def prepare():
            shutil.rmtree(data, ignore_errors=True)
            return data

        def afterwards(_):
            archive(data, "import", "-", input=TYPED)
            same(len(ids(data)), 1)

        killed_at_each_step(prepare, ("import", "-"), afterwards)


@checks.plain
def an_interrupted_backup_leaves_nothing():
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as faults:
        archive(data, "import", "-", input=random_games(3000))
        target = Path(faults, "copies/copy.db")
        target.parent.mkdir()
        command = [BIN / "battisi", "archive", "backup", target, "--data-dir", data]
        for stop, leftovers in (signal.SIGTERM, 0), (signal.SIGKILL, 1):
            Path(faults, "hold_sync").touch()
            with subprocess.Popen(command, env=FAULTY | {"BATTISI_FAULTS": faults}) as backup:
                eventually(Path(faults, "syncing").exists, "the first sync")
                refusal = archive(data, "backup", target, status=1)
                backup.send_signal(stop)
                for name in "hold_sync", "syncing":
                    Path(faults, name).unlink()
            check("another program is making" in refusal, refusal)
            same((backup.returncode, min(len(os.listdir(target.parent)), 1)), (-stop, leftovers))
        Path(f"{target}.part-Ab3xYz").touch()  # As version 0.1.0 left them.
        archive(data, "backup", target)
        same(os.listdir(target.parent), ["copy.db"])


@checks.plain
def what_root_restores_is_the_services():
    with tempfile.TemporaryDirectory() as folder:
        data, copy = Path(folder, "data"), Path(folder, "copy.db")
        data.mkdir(0o700)
        try:
            os.chown(data, 64001, 64001)
        except OSError:
            raise unittest.SkipTest("needs root") from None
        archive(data, "import", "-", input=TYPED)
        archive(data, "backup", copy)
        copy.chmod(0o644)
        archive(data, "restore", copy, input="y\n")
        files = [file.stat() for file in data.rglob("*")]
        same({(file.st_uid, file.st_mode & 0o77) for file in files}, {(64001, 0)})
