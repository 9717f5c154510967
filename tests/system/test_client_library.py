"""The client library against the daemon, through a proxy that breaks the link."""

import contextlib
import random
import socket

from support.admin import admin
from support.checks import Checks, check, eventually, same
from support.client import first_hop, history, hop, player, returning, table
from support.programs import Puppet
from support.proxy import Proxy
from support.server import UNLIMITED

load_tests = checks = Checks()


@contextlib.contextmanager
def seated(server, **options):
    """The library as Red behind a proxy, a plain client as Blue, and Red's first 'your move'."""
    with Proxy(server) as proxy, Puppet(proxy.address, **options) as red:
        blue = player(server, "Asif")
        blue.ok("join", game=red.ask("create")["game"])
        yield proxy, red, blue, red.told("your_move")


def turns_text(client, game):
    """As the puppet prints its copy."""
    return "".join("-".join(map(str, turn["path"])) + " " for turn in history(client, game))


@checks.with_server()
def hello_s_options_reach_the_server(server):
    address = f"{server.host}:{server.port}"
    riya = player(server)
    with Puppet(address, unless_taken=1) as namesake:
        same(namesake.told("closed")["cause"], "name_taken")
    with Puppet(address, name="Wall", unlisted=1) as wall:
        wall.told("connected")
        same([each["name"] for each in riya.ok("players", online=True)["players"]], ["Riya"])
    admin(server, "grant", riya.id)
    key = admin(server, "key")["key"]
    with Proxy(server) as proxy, Puppet(proxy.address, name=riya.id, key=key) as organiser:
        organiser.told("connected")
        proxy.cut()
        welcome = organiser.told("connected", times=2)
        same((welcome["player"]["name"], welcome["organiser"]), ("Riya", True))
    with Puppet(address, token=welcome["token"], step_down=1) as lent:
        same(lent.told("connected").get("organiser"), None)


@checks.with_server("--ping-ms", "300")
def it_answers_pings(server):
    with Proxy(server) as proxy, Puppet(proxy.address):
        eventually(lambda: [r["type"] for r in proxy.requests].count("pong") >= 5, "five pongs")


@checks.with_server()
def a_link_that_dies_without_a_fin_is_noticed_at_the_default_settings(server):
    with seated(server) as (proxy, red, blue, state):
        proxy.stall()
        reply = red.send("move", **first_hop(state))
        same(red.told("disconnected", seconds=40)["text"], "the server has stopped answering")
        same(red.told("reply", re=reply)["ply"], 1)
        same(red.told("connected", times=2)["player"], red.told("connected")["player"])


@checks.with_server("--ping-ms", "600000")
def a_quiet_server_is_pinged_and_kept(server):
    with Proxy(server) as proxy, Puppet(proxy.address, ping_after=50) as puppet:
        eventually(lambda: [r["type"] for r in proxy.requests].count("ping") >= 5, "five pings")
        same(puppet.events("disconnected"), [])


@checks.with_server()
def it_backs_off_and_then_returns_with_its_token(server):
    with seated(server, first_retry=40, longest_retry=5000) as (proxy, red, blue, state):
        proxy.cut(stay_down=True)
        eventually(lambda: len(proxy.arrivals) >= 6, "five tries")
        proxy.mend()
        check(proxy.arrivals[5] - proxy.arrivals[4] >= 0.4, f"no back-off: {proxy.arrivals}")
        same(red.told("connected", times=2)["games"], [state["game"]])
        hello = [request for request in proxy.requests if request["type"] == "hello"][-1]
        check("token" in hello and "pin" not in hello, hello)
        red.ask("sync", game=state["game"])
        same(len(red.events("your_move")), 1)


@checks.with_server()
def a_resignation_made_offline_is_delivered(server):
    with seated(server) as (proxy, red, blue, state):
        proxy.cut(stay_down=True)
        red.told("disconnected")
        red.send("resign", game=state["game"])
        proxy.mend()
        blue.expect("state", result={"winner": "blue", "reason": "resigned"})


@checks.with_server()
def a_move_whose_reply_was_lost_counts_once(server):
    with seated(server) as (proxy, red, blue, state):
        proxy.lose_replies()
        reply = red.send("move", **hop(state, 15, 20))
        blue.ok("move", **hop(blue.expect("state", ply=1), 29, 24))
        proxy.cut()
        same(red.told("reply", re=reply)["type"], "state")
        same(red.told("your_move", times=2)["seq"], 2)
        same(red.events("changed")[-1]["text"], "15-20 29-24 ")
        same(turns_text(blue, state["game"]), "15-20 29-24 ")


@checks.with_server()
def your_move_is_told_again_only_after_an_illegal_move(server):
    with seated(server) as (proxy, red, blue, state):
        blue.ok("offer", game=state["game"], kind="draw")
        same(red.ask("move", **hop(state, 17, 22) | {"seq": 9})["code"], "stale_seq")
        refusal = red.ask("move", **hop(state, 17, 18))
        same(red.told("your_move", times=2)["text"], refusal["message"])
        red.ask("move", **hop(state, 17, 22))
        same([each["seq"] for each in red.events("your_move")], [0, 0])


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


@checks.with_server(*UNLIMITED)
def a_whole_game_survives_cuts_and_a_restart(server):
    dice = random.Random(4)
    with Proxy(server) as proxy, Puppet(proxy.address) as bot:
        rules = {"capture_target": 8}
        game = bot.ask("create", level="greedy", pace_ms=0, seed=1, rules=rules)["game"]
        for moves in range(400):
            bot.until(
                lambda: bot.events("your_move")[moves:] or bot.events("changed", status="finished"),
                "its move or the end",
            )
            if bot.events("changed", status="finished"):
                break
            state = bot.events("your_move")[moves]
            bot.send("move", **hop(state, *dice.choice(state["legal"])[:2]))
            if moves == 3:
                server.restart()
            elif dice.random() < 0.5:
                proxy.cut()
        told = [each["seq"] for each in bot.events("your_move")]
        same(told, sorted(set(told)))
        same(bot.told("changed", status="finished")["text"], turns_text(player(server), game))
        check(len(bot.events("connected")) > 2, "the link was never cut")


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


@checks.with_server()
def refusals_at_the_door_are_final_but_a_forgotten_token_is_not(server):
    address = f"127.0.0.1:{server.port}"
    with Puppet(address, pin="1111") as puppet:
        same(puppet.told("closed")["code"], "wrong_pin")
    with Puppet(address, token="0" * 32) as puppet:
        puppet.token = puppet.told("connected")["token"]
        returning(server, puppet)
        same(puppet.told("closed")["code"], "replaced")
        puppet.finish()
        same(len(puppet.events("connected")), 1)


@checks.with_server()
def a_followed_list_is_renewed_and_closing_delivers_what_waits(server):
    with seated(server) as (proxy, red, blue, state):
        red.ask("list", follow=True)
        proxy.cut()
        red.told("connected", times=2)
        red.ask("sync", game=state["game"])
        red.told("listing", game=table(server)[2]["game"])
        red.send("resign", game=state["game"])
        red.finish()
        blue.expect("state", status="finished")
