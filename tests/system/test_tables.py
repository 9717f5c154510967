"""The daemon's endgame tables: built by a child, mended when damaged, and never needed."""

import fcntl
import json
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.checks import Checks, check, eventually, same
from support.client import player
from support.server import UNLIMITED, Server, run

load_tests = checks = Checks()

WON = "_...__.r._..r.......r.............._...__..b_ r 0"  # Too slow a win for a 1 ms search.
PROVEN = 29000


@contextmanager
def cache():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def locked_cache():
    """As while another builder is at work, so that the daemon's child waits."""
    with cache() as folder:
        descriptor = os.open(folder, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        try:
            yield folder, lambda: fcntl.flock(descriptor, fcntl.LOCK_UN)
        finally:
            os.close(descriptor)


def with_tables(folder):
    return Server(*UNLIMITED, "--tables", "4", "--cache-dir", str(folder))


def wait_for_log(server, text):
    eventually(lambda: text.encode() in server.logged(), text, seconds=120)


def hint_score(server):
    client = player(server)
    game = client.ok("create", opponent="self", position=WON, think_ms=1)["game"]
    return client.ok("hint", game=game)["score"]


def status_of(pid):
    """The state and the parent of a process; None once it is gone."""
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return None
    return None if state == "Z" else (state, int(parent))


def builder_of(server):
    def children():
        pids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
        return [pid for pid in pids if (status_of(pid) or (0, 0))[1] == server.process.pid]

    (child,) = eventually(children, "the builder")
    eventually(lambda: os.sched_getscheduler(child) == os.SCHED_IDLE, "idle priority")
    return child


@checks.plain
def the_guru_plays_while_the_tables_are_built_and_uses_them_afterwards():
    with locked_cache() as (folder, unlock), with_tables(folder) as server:
        child = builder_of(server)
        held = [os.readlink(each) for each in Path(f"/proc/{child}/fd").iterdir()]
        check(not any("socket" in each or "battisi.db" in each for each in held), held)
        check(0 < hint_score(server) < PROVEN, "a score without tables")
        unlock()
        wait_for_log(server, "endgame tables ready")
        check(hint_score(server) > PROVEN, "a proven win")
        same(sorted(os.listdir(folder)), [f"endgames-{beads}.bin" for beads in (2, 3, 4)])


@checks.plain
def the_builder_dies_with_the_daemon():
    for end in (Server.stop, Server.kill):
        with locked_cache() as (folder, _), with_tables(folder) as server:
            child = builder_of(server)
            end(server)
            eventually(lambda: status_of(child) is None, "the builder to end")


@checks.plain
def a_damaged_table_is_reported_and_made_again():
    with cache() as folder:
        same(run("battisi", "tables", "build", "--beads", 4, "--cache-dir", folder).returncode, 0)
        table = folder / "endgames-3.bin"
        sound = table.read_bytes()
        table.write_bytes(sound[:5000] + bytes(100 * [77]) + sound[5100:])
        answer = run("battisi", "analyse", "--position", WON, "--nodes", 99, "--cache-dir", folder)
        check(answer.returncode == 0 and "checksum" in answer.stderr, answer)
        with with_tables(folder) as server:
            wait_for_log(server, "endgame tables ready")
            check(b"checksum" in server.logged(), server.logged())
        same(table.read_bytes(), sound)
        answer = run("battisi", "analyse", "--position", WON, "--json", "--cache-dir", folder)
        same(json.loads(answer.stdout)["proven"], "win")


@checks.plain
def a_cache_that_cannot_be_made_costs_only_the_tables():
    with tempfile.NamedTemporaryFile() as file, with_tables(f"{file.name}/below") as server:
        wait_for_log(server, "cannot build endgame tables")
        check(b"Not a directory" in server.logged(), server.logged())
        check(0 < hint_score(server) < PROVEN, "a score without tables")


@checks.with_server(*UNLIMITED)
def master_keeps_within_its_clock(server):
    client = player(server)
    # Its own 2 s a turn would lose on time in the sixth.
    clock = {"base_ms": 10_000}
    state = client.ok("create", level="master", side="red", clock=clock, pace_ms=0)
    for _ in range(8):
        start, end = state["legal"][0][:2]
        state = client.ok("turn", game=state["game"], seq=state["seq"], path=[start, end])
        state = client.wait(lambda m: m.get("turn") == "red" or m.get("result"), "the reply")
    same(state["status"], "playing")
