"""The daemon behind a reverse proxy: a real nginx with the manual's lines, and headers by hand."""

import contextlib
import http.client
import json
import re
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import websocket
from support.admin import admin_list
from support.checks import Checks, check, eventually, same
from support.client import WAIT_S, player
from support.rig import SYSTEM, host_a, in_rig
from support.server import PIN, ROOT, Server
from support.web import fetch
from test_configuration import config_file, reload
from test_http import scanned

load_tests = checks = Checks()
SETTINGS = re.search(
    r"```toml\n(trust_proxy.*?)```", (ROOT / "docs/configuration.md").read_text(), re.S
)[1]
NAME = "board.example"
RIYA, ASIF, STRANGER = "192.168.7.2", "192.168.7.3", "203.0.113.9"
NO_PINGS = ("--ping-ms", "600000")


class Tab:
    """A WebSocket over a socket that is already connected."""

    def __init__(self, connected, headers=(), origin=None, host=NAME):
        options = {"header": list(headers), "origin": origin, "suppress_origin": not origin}
        self.link = websocket.create_connection(f"ws://{host}/ws", socket=connected, **options)

    def ask(self, type, **fields):
        self.link.send(json.dumps({"type": type, "id": 1, **fields}))
        while (reply := json.loads(self.link.recv())).get("re") != 1 and "code" not in reply:
            pass
        return reply

    def hello(self, name="Riya", pin=PIN):
        return self.ask("hello", name=name, pin=pin)


class Nginx:
    def __init__(self, folder):
        self.tls = ssl.create_default_context(cafile=Path(folder, "board.pem"))

    def connect(self, source):
        plain = socket.create_connection(("127.0.0.1", 443), WAIT_S, (source, 0))
        return self.tls.wrap_socket(plain, server_hostname=NAME)

    def tab(self, source, headers=(), origin=f"https://{NAME}"):
        return Tab(self.connect(source), headers, origin)

    def get(self, source, path="/", **headers):
        with contextlib.closing(http.client.HTTPConnection(NAME)) as connection:
            connection.sock = self.connect(source)
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode()


@contextlib.contextmanager
def behind_nginx(*flags, settings=SETTINGS):
    """In the rig, where the manual's ports are free and a client may have any address."""
    host_a(*(f"ip route add local {source} dev lo" for source in (RIYA, ASIF, STRANGER)))
    with contextlib.ExitStack() as stack:
        file = stack.enter_context(config_file(settings))
        server = stack.enter_context(Server("--config", file, "--port", "16032", *NO_PINGS, *flags))
        server.reload = lambda text: reload(server, file, text)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        nginx = stack.enter_context(subprocess.Popen([SYSTEM / "nginx.sh", folder]))
        stack.callback(nginx.kill)
        eventually(Path(folder, "nginx.pid").exists, "nginx")
        yield server, Nginx(folder)


def direct_tab(server, *headers, source="127.0.0.1"):
    return Tab(socket.create_connection((server.host, server.port), WAIT_S, (source, 0)), headers)


def addresses(server):
    return {each["name"]: each["address"] for each in admin_list(server, "players")}


def refusal_of(open_tab):
    try:
        open_tab()
    except websocket.WebSocketBadStatusException as refusal:
        return refusal.status_code


@checks.plain
@in_rig
def a_lockout_logs_and_lists_see_the_peer_whatever_it_claims():
    with behind_nginx() as (server, nginx):
        for number in range(5):
            claims = [f"X-Forwarded-For: 10.0.0.{number}", f"Forwarded: for=10.0.0.{number}"]
            nginx.tab(ASIF, claims).hello(pin="1111")
        same(nginx.tab(ASIF).hello()["code"], "locked")
        tabs = {"Riya": nginx.tab(RIYA), "Mou": nginx.tab("127.0.0.5")}
        for name, tab in tabs.items():
            same(tab.hello(name)["type"], "welcome")
        player(server, "Box")
        same(addresses(server), {"Riya": RIYA, "Mou": "127.0.0.5", "Box": "127.0.0.1"})
        for line in (f"wrong_pin from {ASIF}", f"from {RIYA} as Riya"):
            check(line.encode() in server.logged(), f"{line} is not logged")


@checks.plain
@in_rig
def each_peer_has_its_own_shares():
    with behind_nginx("--max-connections", "12", "--max-games", "4") as (_, nginx):
        tabs = [nginx.tab(RIYA) for _ in range(6)]
        same({tab.hello()["type"] for tab in tabs}, {"welcome"})
        same(nginx.tab(RIYA).hello().get("cause"), "address_connections")
        same(nginx.get(RIYA)[0], 200)  # The page can still say so.
        same([tab.ask("create").get("cause") for tab in tabs[:3]], [None, None, "address_games"])
        other = nginx.tab(ASIF)
        same((other.hello()["type"], other.ask("create")["type"]), ("welcome", "state"))


@checks.plain
@in_rig
def a_peer_from_beyond_the_lan_is_refused_until_it_is_allowed():
    with behind_nginx() as (server, nginx):
        status, why = nginx.get(STRANGER, "/metrics", **{"X-Forwarded-For": RIYA})
        same(status, 403)
        check(f"{STRANGER} is not on a local network" in why, why)
        same(refusal_of(lambda: nginx.tab(STRANGER)), 403)
        check(f"not on a local network from {STRANGER}".encode() in server.logged(), "no log line")
        server.reload(SETTINGS + 'allow_network = ["203.0.113.0/24"]')
        same(nginx.tab(STRANGER).hello()["type"], "welcome")


@checks.plain
@in_rig
def invitations_lead_to_the_proxy_and_its_pages_alone_may_connect():
    with behind_nginx() as (_, nginx):
        for query, fragment in [("", ""), ("k=0427&g=ABC234", "#k=0427&g=ABC234")]:
            claims = {"X-Forwarded-Host": "other.example", "X-Forwarded-Proto": "http"}
            invitation = json.loads(nginx.get(RIYA, f"/invite?{query}", **claims)[1])
            same(invitation["address"], f"https://{NAME}/{fragment}")
            same(scanned(invitation["qr"]), invitation["address"])
        for origin in (f"http://{NAME}", f"https://{NAME}:8443", "https://other.example"):
            same(refusal_of(lambda: nginx.tab(RIYA, origin=origin)), 403)
        for host in ("other.example", "localhost"):
            same(nginx.get(RIYA, Host=host)[0], 403)


@checks.plain
@in_rig
def an_untrusted_proxy_is_one_host_with_no_exemptions_until_a_reload_trusts_it():
    limits = ("--max-connections", "12", "--max-games", "4")
    with behind_nginx(*limits, settings=f'allow_host = ["{NAME}"]') as (server, nginx):
        tabs = [nginx.tab(source) for source in (RIYA, ASIF) * 3]
        same({tab.hello()["type"] for tab in tabs}, {"welcome"})
        same(addresses(server), {"Riya": "behind 127.0.0.1"})
        same(nginx.tab(ASIF).hello().get("cause"), "address_connections")
        same([tab.ask("create").get("cause") for tab in tabs[:3]], [None, None, "address_games"])
        player(server, "Box").ok("create")

        server.reload(SETTINGS)
        trusted = nginx.tab(ASIF)
        trusted.hello("Asif")
        same(addresses(server)["Asif"], ASIF)
        same(tabs[0].ask("ping")["type"], "pong")


@checks.plain
@in_rig
def a_trusted_proxy_on_another_box_cannot_name_this_one():
    with Server("--allow-host", NAME, "--trust-proxy", "10.77.0.1", *NO_PINGS) as server:
        headers = ("X-Forwarded-For: 127.0.0.1", "X-Forwarded-Proto: https")
        tab = direct_tab(server, *headers, source="10.77.0.1")
        tab.hello()
        same(addresses(server), {"Riya": "10.77.0.1"})


@checks.plain
@in_rig
def a_header_gives_a_host_on_the_lan_no_second_identity():
    with Server("--allow-host", NAME, "--trust-proxy", "127.0.0.1", *NO_PINGS) as server:
        headers = (f"X-Forwarded-For: {RIYA}", "X-Forwarded-Proto: https")
        tab = direct_tab(server, *headers, source="10.77.0.1")
        tab.hello()
        same(addresses(server), {"Riya": "10.77.0.1"})


@checks.with_server("--allow-host", NAME, "--trust-proxy", "127.0.0.9", *NO_PINGS)
def nobody_else_is_believed_and_every_proxy_header_ends_the_exemptions(server):
    headers = ["Forwarded", "Via", "X-Real-IP", "x-forwarded-for", "X-Forwarded-Proto"]
    tabs = [direct_tab(server, f"{header}: {RIYA}") for header in headers]
    for header, tab in zip(headers, tabs):
        tab.hello(header)
    same(addresses(server), dict.fromkeys(headers, "behind 127.0.0.1"))

    claims = {"X_Forwarded_For": RIYA, "X_Forwarded_Proto": "https", "X_Forwarded_Host": "a.lan"}
    invitation = json.loads(fetch(server, "/invite", Host=f"{NAME}:81", **claims).body)
    same(invitation["address"], f"http://{NAME}:81/")
    same(fetch(server, **claims).status, 403)  # Its Host is loopback.

    for _ in range(5):
        direct_tab(server, "Via: 1.1 proxy").hello(pin="1111")
    same(direct_tab(server, "Via: 1.1 proxy").hello()["code"], "locked")
    player(server, "Box")


@checks.with_server("--allow-host", NAME, "--trust-proxy", "localhost", *NO_PINGS)
def only_a_trusted_proxys_last_word_counts_and_it_must_make_sense(server):
    chain = ("X-Forwarded-For: 10.0.0.1", "X-Forwarded-For: 10.0.0.2, ::FFFF:10.0.0.3")
    tab = direct_tab(server, *chain, "X-Forwarded-Proto: http, WSS")
    tab.hello()
    same(addresses(server), {"Riya": "10.0.0.3"})

    sound = {"X_Forwarded_For": "fd00::2", "X_Forwarded_Proto": "https", "X_Forwarded_Host": NAME}
    response = fetch(server, "/invite", **sound)
    same(json.loads(response.body)["address"], f"https://{NAME}/")
    same(response.headers["Connection"], "close")  # Its next request may be someone else's.
    for headers, cause in [
        (sound | {"X_Forwarded_For": "unknown"}, "X-Forwarded-For: expected an IPv4 or IPv6"),
        (sound | {"X_Forwarded_For": "10.0.0.1,"}, "X-Forwarded-For: expected an IPv4 or IPv6"),
        (sound | {"X_Forwarded_Proto": "javascript"}, "X-Forwarded-Proto: expected http or https"),
        (sound | {"X_Forwarded_Host": f"{NAME}/path"}, "one valid Host"),
        ({"X_Forwarded_For": RIYA}, "X-Forwarded-Proto"),
        ({"X_Real_IP": RIYA}, "X-Forwarded-For"),
    ]:
        response = fetch(server, **headers)
        check(response.status == 400 and cause in response.body.decode(), response.body)
    same(fetch(server, "/healthz").status, 200)  # The box's own request.
