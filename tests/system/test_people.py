"""Players, challenges and codes, in the terminal client and the C++ library."""

import json
import re
from pathlib import Path

from support.admin import admin
from support.archive import fetch
from support.checks import Checks, check, eventually, same
from support.client import Client, first_hop, player, welcomed
from support.programs import Puppet, User
from support.proxy import Proxy
from support.server import PIN

load_tests = checks = Checks()


def code_in(text):
    return re.search(r"^\w{5}-\w{5}$", text, re.M)[0]


@checks.with_server()
def the_terminal_lists_players_and_challenges_one(server):
    asif = welcomed(server, name="Asif", pin=PIN, bot=True)
    player(server, "Mou").drop()
    with User() as user:
        listing = ("players", f"127.0.0.1:{server.port}", "--pin", PIN)
        same(user.start(*listing).finish().split(), ["p1", "here,", "program", "Asif"])
        found = user.start(*listing, "--all", "--find", "mo", "--json").finish()
        same(json.loads(found)["id"], "p2")
        terms = "--strict", "--clock", "5", "--turn-ms", 60000
        play = user.play(server, "--challenge", "asif", *terms)
        play.says("strict, 60 s a turn", "Waiting for Asif (p1) to answer")
        state = asif.ok("join", game=asif.expect("challenge", strict=True)["game"])
        play.says("Asif [program] sits down").type("undo").says("a strict game has no takeback")
        admin(server, "announce", "Tea is ready")
        admin(server, "pause", state["game"])
        play.says("An organiser says: Tea is ready", "Paused by an organiser")
        admin(server, "result", state["game"], "draw")
        play.says("A draw: an organiser's ruling").type("challenge p1")
        asif.ok("decline_challenge", game=asif.expect("challenge")["game"])
        play.says("Asif (p1) has declined")
        admin(server, "kick", "riya")
        play.says("an organiser has closed your connection").finish(1)


@checks.with_server()
def the_terminal_answers_challenges(server):
    first, second = player(server, "Riya"), player(server, "Mou")
    with User() as user:
        play = user.play(server, "--new", "--level", "easy").says("Your move")
        play.type("players").says("Here now", "Mou (p2)")
        game = second.ok("challenge", player="p3")["game"]
        play.says("Mou (p2) challenges you to play Blue").type(f"decline {game}")
        second.expect("state", declined=True)
        game = first.ok("challenge", player="p3")["game"]
        play.says(f"Type join {game}").type(f"join {game}").says("Riya (p1)")
        first.ok("move", **first_hop(first.expect("state", status="playing")))
        play.says("Red played").type("challenge Mou").says("Finish this game first")


@checks.with_server()
def a_code_moves_the_terminals_player(server):
    address = f"127.0.0.1:{server.port}"
    with User() as first, User() as second:
        first.play(server, "--self").type("c4-c5").says("Your move, Blue").finish()
        code = code_in(first.start("recovery", address, "--revoke").finish())
        moved = second.start("play", address, "--code", code).type("y")
        moved.says("as riya", "Your move, Blue").finish()
        second.start("play", address, "--code", code).says("wrong, or has been used").finish(1)
        for user in first, second:
            user.start("play", address).says("as riya", "Unfinished").type("y").finish()
        second.start("recovery", address, "--revoke").finish()
        first.start("play", address, "--self").says("no longer knows the remembered").finish()


@checks.with_server()
def commands_that_only_read_use_the_known_player_when_the_door_is_closed(server):
    address = f"127.0.0.1:{server.port}"
    asif, mou = player(server, "Asif"), player(server, "Mou")
    game = asif.ok("create", opponent="self")["game"]
    with User() as user, User() as stranger:
        user.play(server, "--self").type("c4-c5").says("Your move, Blue").finish()
        admin(server, "door", "closed")
        stranger.start("players", address, "--pin", PIN).says("closed the door").finish(1)
        user.start("players", address).says("riya", "Mou", "Asif").finish()
        user.start("events", address).says("There are no events").finish()
        watch = user.start("watch", address, game, "--json").says(game)
        asif.ok("resign", game=game)
        same({json.loads(line)["game"] for line in watch.finish().splitlines()}, {game})
        user.start("review", address, game).says("Asif v Asif").finish()
        user.start("archive", "export", "--server", address, game).says('"Asif"').finish()
    same(len(mou.ok("players", online=False)["players"]), 3)


@checks.with_server()
def a_command_that_only_reads_never_throws_out_a_running_play(server):
    address = f"127.0.0.1:{server.port}"
    with User() as user:
        play = user.play(server, "--self").says("Your move, Red")
        user.start("players", address).says("riya").finish()
        admin(server, "door", "closed")
        user.start("players", address).says("in use in another terminal").finish(1)
        play.type("c4-c5").says("Your move, Blue").finish()
        user.start("players", address).says("riya").finish()


@checks.with_server()
def a_watch_with_the_known_player_does_not_return_to_take_the_place_of_a_play(server):
    game = player(server, "Asif").ok("create", opponent="self")["game"]
    with Proxy(server) as proxy, User() as user:
        user.start("play", proxy.address, "--pin", PIN, "--self").says("Your move").finish()
        admin(server, "door", "closed")
        watch = user.start("watch", proxy.address, game).says("Red to move")
        proxy.cut()
        play = user.start("play", proxy.address, "--new", "--self").says("Your move, Red")
        watch.says("cannot reach the server").finish(1)
        play.type("c4-c5").says("Your move, Blue")


@checks.with_server(pin=None)
def a_new_pin_does_not_keep_out_a_known_players_commands(server):
    address = f"127.0.0.1:{server.port}"
    with User() as user:
        pin = admin(server, "door")["pin"]
        user.start("play", address, "--pin", pin, "--self").says("Your move").finish()
        eventually(lambda: admin(server, "pin")["pin"] != pin, "another PIN")
        check("PIN" not in user.start("players", address).says("riya").finish(), "it asked")
        remembered = Path(user.home.name, ".local/state/battisi-client/servers").read_text()
        same(remembered.split("\t")[2], "")


@checks.with_server()
def the_library_follows_people_and_its_new_token_across_a_broken_link(server):
    with Proxy(server) as proxy, Puppet(proxy.address, bot=1) as riya:
        same(riya.ask("players", follow=True)["players"][0]["bot"], True)
        code = riya.ask("recovery", revoke=True)["code"]
        proxy.cut()
        same(riya.told("connected", times=2)["player"]["id"], "p1")
        riya.ask("list")
        asif = player(server, "Asif")
        riya.told("news", type="player", name="Asif")
        game = asif.ok("challenge", player="p1")["game"]
        riya.told("news", type="challenge", game=game)
        same(riya.ask("admin_kick", player="Asif")["cause"], "not_organiser")
        with Puppet(proxy.address, code=code, name="Ignored") as phone:
            returned = phone.told("connected")["player"]
            same((returned["id"], returned["name"]), ("p1", "Riya"))
            same(riya.told("closed")["code"], "replaced")
            phone.ask("organise", key=admin(server, "key")["key"])
            proxy.cut()
            same(phone.told("connected", times=2)["player"]["name"], "Riya")
            same(phone.ask("admin_kick", player="Asif")["player"]["id"], asif.id)
            phone.told("news", type="challenge_closed", game=game)


@checks.with_server()
def a_welcome_names_the_features_and_a_code_has_an_address(server):
    welcome = Client(server).ok("hello", name="Riya", pin=PIN)
    check({"people", "organiser", "review"} <= set(welcome["server"]["features"]), welcome)
    invitation = json.loads(fetch(server, "/invite?c=ABCDE23456")[1])
    check(invitation["address"].endswith("/#c=ABCDE23456"), invitation)
    for query in "c=<b>", f"c=ABCDE23456&k={PIN}":
        same(fetch(server, f"/invite?{query}")[0], 400)
