"""Starting the programs: flags, refusals to start, and what the operator is told."""

import contextlib
import json
import os
import pty
import re
import sqlite3
import stat
import subprocess
import tempfile
from pathlib import Path

from support.checks import Checks, check, same
from support.client import Client, first_hop, table
from support.rig import host_a, in_rig
from support.server import BIN, PIN, Server, run

load_tests = checks = Checks()
QUIET = ("--listen", "127.0.0.1", "--no-mdns", "--tables", "0", "--port", "0")


def refuses(status, cause, *flags):
    done = run("battisid", *QUIET, *flags)
    same((done.returncode, done.stdout, done.stderr.count("\n")), (status, "", 1))
    check(cause in done.stderr, f"{cause!r} is not in {done.stderr!r}")


def contents(folder):
    """A daemon's readers mark their place in SQLite's shared memory at any moment."""
    return {
        path.name: None if path.name.endswith("-shm") else path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


@checks.plain
def a_bad_flag_gets_one_line():
    for flag, value in [("--port", "70000"), ("--pin", "12345"), ("--rate", "-1"), ("--name", " ")]:
        refuses(2, flag, flag, value)
    refuses(2, "--listen: expected an IPv4 or IPv6 address", "--listen", "my-pi")
    refuses(2, "--prot", "--prot", "1")


@checks.with_server()
def a_second_daemon_is_refused_and_changes_nothing(server):
    red, _, state = table(server)
    before = contents(server.data)
    refuses(1, "another battisid is using", "--data-dir", server.data)
    same(contents(server.data), before)
    with tempfile.TemporaryDirectory() as other:
        refuses(1, "Address already in use", "--data-dir", other, "--port", server.port)
        same(contents(other), {})
    red.ok("move", **first_hop(state))


@checks.plain
@in_rig
def an_unwritable_data_folder_gets_one_line():
    host_a("mkdir /run/disk", "mount -t tmpfs -o ro tmpfs /run/disk")
    refuses(1, "/run/disk: Read-only file system", "--data-dir", "/run/disk")
    refuses(1, "/run/disk/new: Read-only file system", "--data-dir", "/run/disk/new")
    refuses(1, "cannot use the data folder /etc/passwd", "--data-dir", "/etc/passwd")


@checks.plain
def a_damaged_foreign_or_newer_database_is_refused_and_left_alone():
    with Server() as server:
        table(server)
        server.stop()
        file = server.data / "battisi.db"
        sound = file.read_bytes()

        def after_sql(statement):
            file.write_bytes(sound)
            with contextlib.closing(sqlite3.connect(file)) as database:
                database.execute(statement)
            return file.read_bytes()

        for held, cause in [
            (b"my notes\n" * 500, "not a database"),
            (sound[: len(sound) // 2], "malformed"),
            (sound[:4096] + bytes(len(sound) - 4096), "malformed"),
            (after_sql("PRAGMA user_version = 99"), "version 99, from a newer Battisi"),
            (after_sql("PRAGMA application_id = 7"), "not a Battisi database"),
        ]:
            file.write_bytes(held)
            before = contents(server.data)
            refuses(1, cause, "--data-dir", server.data)
            same(contents(server.data), before)


@checks.plain
def a_terminal_is_shown_the_pin_which_is_kept_and_private():
    def banner(home):
        screen, terminal = pty.openpty()
        command = [BIN / "battisid", *QUIET, "--name", "Chai stall"]
        with subprocess.Popen(command, stdout=terminal, stderr=subprocess.PIPE, env=home) as daemon:
            os.close(terminal)
            shown = b""
            while not re.search(rb"v=1\s", shown):
                shown += os.read(screen, 4096)
            daemon.terminate()
            return shown.decode(errors="replace")

    with tempfile.TemporaryDirectory() as home:
        shown = [banner({"HOME": home}), banner({"XDG_STATE_HOME": f"{home}/.local/state"})]
        pins = {re.search(r"PIN +(\d{4})\s", each)[1] for each in shown}
        same(len(pins), 1)
        port = re.search(r"(?s)Chai stall.*Address +127.0.0.1:(\d+)", shown[0])[1]
        check(f"battisi://join?h=127.0.0.1&p={port}&k={pins.pop()}&v=1" in shown[0], shown[0])
        folder = Path(home, ".local/state/battisi")
        same(
            [stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder, *folder.iterdir())],
            [0] * (1 + len(contents(folder))),
        )


@checks.with_server("--log-format", "json", "--log-level", "debug")
def the_log_has_starts_ends_and_refusals_but_no_secrets(server):
    red, blue, state = table(server)
    blue.refused("not_your_turn", "move", **first_hop(state))
    Client(server).refused("wrong_pin", "hello", name="X", pin="9876")
    Client(server).refused("unknown_type", red.token, pin=PIN)
    red.ok("resign", game=state["game"])
    server.stop()
    lines = [json.loads(each) for each in server.logged().splitlines()]
    about_game = [(each["event"], each.get("player")) for each in lines if "game" in each]
    same(
        about_game,
        [("table opened", None), ("game started", None), ("refused", "p2"), ("game ended", None)],
    )
    same((lines[0]["event"], lines[-1]["event"]), ("started", "stopped"))
    said = json.dumps([each | {"time": None} for each in lines[1:]])
    same([secret for secret in (red.token, blue.token, PIN, "9876") if secret in said], [])
    server.start()


@checks.plain
def perft_answers_and_wrong_usage_is_refused():
    same(run("battisi", "perft", 4, "--rules", "forced_capture").stdout.split()[-1], "329")
    same(json.loads(run("battisi", "perft", 3, "--json").stdout)["turns"], 783)
    for wrong in (["perft"], ["perft", -1], ["analyse", "--level", "x"], ["dance"], []):
        same(run("battisi", *wrong).returncode, 2)
