"""The daemon in a busy room, on a slow disk.

BATTISI_ROOM_SEED and BATTISI_ROOM_SECONDS choose another run than the usual one.
"""

import contextlib
import os
import subprocess
import sys

from room.room import Room
from support.archive import archive, status
from support.checks import Checks, Failure, check, eventually, same
from support.client import first_hop, welcomed
from support.programs import Program
from support.server import BIN, ROOT, Server

load_tests = checks = Checks()
SEED = int(os.environ.get("BATTISI_ROOM_SEED", 1))
SECONDS = float(os.environ.get("BATTISI_ROOM_SECONDS", 20))
SLOW_DISK = {"LD_PRELOAD": str(BIN / "libfaulty_io.so"), "BATTISI_SYNC_MS": "30"}
FLAGS = ("--reconnect-ms", "1000", "--log-format", "json")


def complaints(server):
    """Logged errors, and all that is no line of the log: an assertion's, or a sanitizer's."""
    lines = server.logged().decode(errors="replace").splitlines()
    return [line for line in lines if not line.startswith("{") or '"level":"error"' in line]


@contextlib.contextmanager
def naming_the_seed(server):
    try:
        yield
    except Exception as error:
        with contextlib.suppress(subprocess.TimeoutExpired):  # It may be writing its last words.
            server.process.wait(timeout=5)
        code = server.process.returncode
        fate = "still runs" if code is None else f"exited with {code}"
        story = [f"with BATTISI_ROOM_SEED={SEED} the daemon {fate}", *complaints(server)[:400]]
        raise Failure("\n".join(story)) from error


@checks.plain
def the_daemon_lives_through_a_busy_room_and_answers_every_request():
    with Server(*FLAGS, env=SLOW_DISK, pin=None) as server, naming_the_seed(server):
        room = Room(server.data, SEED)
        room.run(SECONDS)
        server.stop()
        check(not complaints(server), "the daemon complained")
        archive(server.data, "check")
    print(f"seed {SEED}: {room.tally.summary()}")


@checks.plain
def the_room_can_visit_a_running_daemon_and_leaves_its_people_in_peace():
    with Server(pin=None) as server:
        pin = status(server)["pin"]
        person = welcomed(server, name="Riya", pin=pin)
        state = person.ok("create", opponent="self")
        command = [sys.executable, "-B", "-m", "room", server.data, "--seconds", 4]
        with Program(*command, cwd=ROOT / "tests/system") as room:
            eventually(lambda: person.ok("players")["next"], "a crowd", seconds=60)
            state = person.ok("move", **first_hop(state))
            check("requests" in room.finish(), room.output)
        same(person.ok("move", **first_hop(state))["ply"], 2)
        welcomed(server, name="Latecomer", pin=pin)
