"""Clients that look for servers, in a private network with a real Avahi."""

import json
import sys

from support.checks import Checks, check, eventually, same
from support.client import Client
from support.programs import Program, Puppet, User
from support.rig import SYSTEM, host_a, in_rig
from support.server import PIN, Server

load_tests = checks = Checks()
IN_B = ("ip", "netns", "exec", "b")


def advertised(*adverts):
    script = SYSTEM / "mdns/advertise.py"
    return Program(*IN_B, sys.executable, script, json.dumps(adverts)).says("published")


def discovered(user, count):
    def look():
        with user.start("discover", "--json", "--ms", 700) as discover:
            discover.process.wait(timeout=30)
            discover.reader.join()
            found = [json.loads(line) for line in discover.output.splitlines() if line[0] == "{"]
        return [found] if len(found) == count else None

    return eventually(look, f"{count} servers", 60)[0]


@checks.plain
@in_rig
def without_an_advert_play_tries_this_machine():
    host_a("start_dbus", "start_avahi")
    with User() as user:
        check("no server was found" in user.start("discover", "--ms", 200).finish(1), "no cause")
        check("HOST[:PORT]" in user.start("play").finish(status=1), "no advice")
        with Server("--port", "16032"):
            user.start("play", "--pin", PIN, "--self").says("Your move").finish()


@checks.plain
@in_rig
def servers_are_listed_found_and_chosen():
    host_a("start_dbus", "start_avahi")
    with User() as user, Server("--name", "চায়ের দোকান", mdns=True) as server:
        (found,) = discovered(user, 1)
        same((found["name"], found["port"]), ("চায়ের দোকান", server.port))
        same(found["needs_pin"], True)
        check("10.77.0.1" in found["addresses"], found)
        user.start("play", "--self").type(PIN).says("Connected to চায়ের দোকান").finish()
        with Server("--name", "Attic", "--pin", "none", mdns=True):
            discovered(user, 2)
            user.start("discover").says("10.77.0.1:", "no PIN  Attic", "PIN     চায়ের").finish()
            user.start("play").type("2", "y").says("Which server?", "Unfinished", "Your").finish()


@checks.plain
@in_rig
def a_client_follows_its_server_to_a_new_port():
    host_a("start_dbus", "start_avahi")
    with Server(mdns=True) as server, Puppet(wait=1) as puppet:
        first = puppet.told("connected", seconds=60)
        server.restart()
        second = puppet.told("connected", times=2, seconds=60)
        same((second["player"], second["text"]), (first["player"], f"10.77.0.1:{server.port}"))


@checks.plain
@in_rig
def every_address_is_tried_and_foreign_adverts_are_passed_over():
    host_a("start_dbus", "start_avahi")
    with User() as user, Server("--listen", "10.77.0.2", launcher=IN_B) as server:
        server.host = "10.77.0.2"
        hello = {"name": "Asif", "pin": PIN}
        identity = Client(server).ok("hello", **hello)["server"]["id"]
        addresses = ["10.77.0.77", "10.77.0.2", "10.77.0.99"]
        ours = {"name": 'Far "\u202e\u009b', "addresses": addresses, "port": server.port}
        app = {"name": "Phone", "addresses": ["10.77.0.2"], "port": 1, "txt": {"v": "1"}}
        with advertised(ours | {"txt": {"v": "1", "proto": "battisid", "id": identity}}, app) as b:
            (found,) = discovered(user, 1)
            same((found["name"], sorted(found["addresses"])), ('Far "??', sorted(addresses)))
            user.start("play", "--pin", PIN, "--self").says("Your move").finish()
            b.finish()
        with Puppet(*(f"{host}:{server.port}" for host in addresses), connect=500) as puppet:
            same(puppet.told("connected")["text"], f"10.77.0.2:{server.port}")


@checks.plain
@in_rig
def an_absent_or_frozen_avahi_is_reported():
    with User() as user:
        user.start("discover").says("needs avahi-daemon").finish(status=1)
        user.start("play").says("needs avahi-daemon", "HOST[:PORT]").finish(status=1)
        host_a("start_dbus", "start_avahi", "kill -STOP $avahi_pid")
        user.start("discover", "--ms", 100).says("avahi-daemon does not answer").finish(status=1)
        host_a("kill -CONT $avahi_pid")
