"""Connections that are closed while other games' saves are in the same commit."""

from support.admin import admin
from support.checks import Checks, check, same
from support.client import Client, first_hop, player
from support.faults import faulty_server
from support.server import UNLIMITED

load_tests = checks = Checks()


def amid_moves(server, close):
    """Has `close` and then several moves reach the store while it is busy with another save."""
    movers = [player(server, f"Mover {number}") for number in range(8)]
    states = [mover.ok("create", opponent="self") for mover in movers]
    with server.fault("hold_sync") as disk:
        movers[0].send("move", id="move", **first_hop(states[0]))
        disk.await_sync()
        close()
        for mover, state in zip(movers[1:], states[1:]):
            mover.send("move", id="move", **first_hop(state))
            mover.ok("ping")
    for mover in movers:
        same(mover.expect("state", re="move")["seq"], 1)
    check(server.process.poll() is None, "the daemon exited")


@checks.plain
def a_kick_leaves_the_other_games_alone():
    with faulty_server(*UNLIMITED) as server:
        organiser, guest, other = (player(server, name) for name in ("Didi", "Riya", "Mou"))
        admin(server, "grant", organiser.id)

        def kick():
            organiser.send("admin_kick", player=guest.id)
            for _ in range(20):  # Time for the kick's loads, which these queue behind.
                other.ok("players")

        amid_moves(server, kick)
        guest.expect("error", cause="kicked")


@checks.plain
def a_new_token_leaves_the_other_games_alone():
    with faulty_server(*UNLIMITED) as server:
        old_phone, new_phone, other = player(server), Client(server), player(server, "Mou")
        code = admin(server, "code", old_phone.id)["code"]

        def move_over():
            new_phone.send("hello", code=code)
            for _ in range(20):
                other.ok("players")

        amid_moves(server, move_over)
        old_phone.expect("error", code="replaced")
        new_phone.expect("welcome")
