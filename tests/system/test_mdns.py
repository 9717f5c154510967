"""The daemon's advert, through a real Avahi, as python-zeroconf on a second host sees it."""

from support.checks import Checks, check, eventually, same
from support.client import Client, first_hop, table
from support.rig import browse, host_a, host_b, in_rig
from support.server import PIN, Server

load_tests = checks = Checks()


def advertised(server, times=1, seconds=15):
    def logged():
        return server.logged().count(b"advertising over mDNS") >= times

    eventually(logged, "the advert", seconds)


def ports_found(count):
    found = eventually(lambda: len(seen := browse()) >= count and seen, f"{count} adverts")
    return sorted(each["port"] for each in found)


@checks.plain
@in_rig
def another_host_finds_the_daemon_and_plays_a_game():
    host_a("start_dbus", "start_avahi")
    with Server("--name", "Chai stall", "--rate", "0", mdns=True) as server:
        (found,) = eventually(browse, "the advert")
        identity = Client(server).ok("hello", name="Riya", pin=PIN)["server"]["id"]
        same(found["txt"], {"v": "1", "proto": "battisid", "id": identity, "pin": "1"})
        same(found["name"], "Chai stall._battisi._tcp.local.")
        (result,) = host_b("-m", "mdns.guest", found["addresses"][0], found["port"])
        check(result["reason"] in ("capture_target", "no_captures"), result)


@checks.plain
@in_rig
def play_goes_on_and_the_advert_returns_when_avahi_is_late_restarted_or_frozen():
    with Server(mdns=True) as server:
        red, blue, state = table(server)
        eventually(lambda: b"not advertising" in server.logged(), "the warning")
        outages = [[], ["stop_avahi"], ["stop_dbus", "stop_avahi"]]
        for times, outage in enumerate(outages, 1):
            host_a(*outage)
            state = (red if state["turn"] == "red" else blue).ok("move", **first_hop(state))
            host_a(*([] if outage == ["stop_avahi"] else ["start_dbus", "sleep 2"]), "start_avahi")
            advertised(server, times, seconds=5)
            same(ports_found(1), [server.port])
            same(server.logged().count(b"not advertising"), times)

        host_a("kill -STOP $avahi_pid")
        server.restart()
        red, _, state = table(server)
        red.ok("move", **first_hop(state))
        server.process.terminate()
        same(server.process.wait(timeout=2), 0)
        server.start()
        host_a("sleep 1", "kill -CONT $avahi_pid")
        advertised(server, len(outages) + 1, seconds=5)


@checks.plain
@in_rig
def servers_that_share_a_name_are_all_found():
    host_a("start_dbus", "start_avahi")
    name = ("--name", "চায়ের দোকানের ষোলো গুটি খেলার আসর বসেছে আজ"[:40])
    with Server(*name, mdns=True) as first, Server(*name, "--pin", "none", mdns=True) as second:
        same(ports_found(2), sorted([first.port, second.port]))


@checks.plain
@in_rig
def it_starts_without_ipv6_or_an_address_and_advertises_only_where_it_listens():
    host_a("echo 1 >/proc/sys/net/ipv6/conf/all/disable_ipv6", "ip addr flush dev va")
    host_a("ip link add docker0 type bridge", "ip addr add 172.17.0.1/16 dev docker0")
    host_a("ip link set docker0 up", "start_dbus", "start_avahi")
    with (
        Server("--name", "Everywhere", mdns=True) as everywhere,
        Server("--name", "Bridge", "--listen", "172.17.0.1", mdns=True),
        Server("--name", "Loopback", "--listen", "127.0.0.1", mdns=True),
    ):
        host_a("ip addr add 10.77.0.1/24 dev va")
        eventually(browse, "the advert")
        same([each["port"] for each in browse(3)], [everywhere.port])
