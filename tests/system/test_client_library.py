"""What only the C++ client does. test_libraries.py has what it shares with the others."""

import socket

from support.checks import Checks, check, eventually, same
from support.client import history, hop, player
from support.programs import Puppet
from support.proxy import Proxy
from support.server import UNLIMITED

load_tests = checks = Checks()


def turns_text(client, game):
    """As the puppet prints its copy."""
    return "".join("-".join(map(str, turn["path"])) + " " for turn in history(client, game))


@checks.with_server("--ping-ms", "600000")
def a_quiet_server_is_pinged_and_kept(server):
    with Proxy(server) as proxy, Puppet(proxy.address, ping_after=50) as puppet:
        eventually(lambda: [r["type"] for r in proxy.requests].count("ping") >= 5, "five pings")
        same(puppet.events("disconnected"), [])


@checks.with_server(*UNLIMITED)
def a_watcher_fetches_pages_of_missed_turns_and_a_missed_takeback(server):
    both = player(server)
    state = both.ok("create", opponent="self", rules={"draw_turns": 200})
    with Proxy(server) as proxy, Puppet(proxy.address) as watcher:
        watcher.ask("watch", game=state["game"].lower())
        state = both.ok("move", **hop(state, 17, 22))
        watcher.told("changed", text="17-22 ")
        proxy.cut(stay_down=True)
        state = both.ok("offer", game=state["game"], kind="takeback")
        for start, end in [(15, 20), (29, 24), (20, 15), (24, 29)] * 30:
            state = both.ok("move", **hop(state, start, end))
        proxy.mend()
        same(watcher.told("changed", ply=120)["text"], turns_text(both, state["game"]))
        both.ok("resign", game=state["game"])
        watcher.told("changed", status="finished")


@checks.with_server()
def it_tries_every_address(server):
    with socket.socket() as shut, socket.create_server(("127.0.0.1", 0)) as mute:
        shut.bind(("127.0.0.1", 0))
        useless = [f"127.0.0.1:{end.getsockname()[1]}" for end in (shut, mute)]
        with Puppet(*useless, f"localhost:{server.port}", answer=2000) as puppet:
            same(puppet.told("connected")["text"], f"localhost:{server.port}")
        with Puppet(*useless, answer=100) as puppet:
            reason = puppet.told("closed")["text"]
            check(f"{useless[0]}: Connection refused" in reason, reason)
            check(f"{useless[1]}: no welcome came" in reason, reason)


@checks.with_server()
def it_can_wait_for_a_server_or_give_up_on_one(server):
    with Proxy(server) as proxy:
        proxy.cut(stay_down=True)
        with Puppet(proxy.address, wait=1) as puppet:
            eventually(lambda: len(proxy.arrivals) > 2, "three tries")
            proxy.mend()
            puppet.told("connected")
        with Puppet(proxy.address, give_up=2000) as puppet:
            puppet.told("connected")
            proxy.cut(stay_down=True)
            same(puppet.ask("list")["code"], "timeout")
            check("cannot reach" in puppet.told("closed")["text"], puppet.output)
