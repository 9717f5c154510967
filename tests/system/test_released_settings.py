"""Each key of each release's configuration file, and its flag, keeps its meaning."""

import json
import re

from support.checks import Checks, check, eventually, same
from support.client import Client, listed
from support.release import LATEST, for_each_release, kept
from support.server import BIN, Server, run
from support.web import fetch

load_tests = checks = Checks()
each_release = for_each_release(checks)
RULES = {"forced_capture": True, "forced_chain": True, "first": "blue", "capture_target": 8}
WELCOME = {
    "server": {"name": "চা Stall"},
    "limits": {"messages_per_second": 500, "ping_ms": 7000, "reconnect_ms": 90000},
    "defaults": {
        "rules": RULES | {"draw_turns": 40, "stall": "count"},
        "clock": {"base_ms": 600000, "increment_ms": 5000},
    },
}


class ConfiguredServer(Server):
    """With none of the usual flags, but for those that keep it off the network."""

    def __init__(self, release, *flags):
        self.release = release
        self.flags = [*flags, "--listen", "127.0.0.1", "--no-mdns"]
        super().__init__()

    def prepare(self):
        self.command = ["env", "-C", self.data, BIN / "battisid", *self.flags]
        for folder in "data", "stick":
            (self.data / folder).mkdir()
        self.release.copy_database(self.data / "data")


def settings_of(release):
    return dict(re.findall(r"(?m)^(\w+) = (.*)", release.text("battisi.toml")))


def flags_of(key, value):
    flag = "--" + key.replace("_", "-")
    if value == "true":
        return [flag]
    return [part for each in re.findall(r'"(.*?)"', value) or [value] for part in (flag, each)]


def obeys_the_settings(server):
    release, settings = server.release, settings_of(server.release)
    same(run("battisi", "admin", "door", "open", "--data-dir", server.data / "data").returncode, 0)
    client = Client(server)
    kept(WELCOME, client.ok("hello", name="Riya", pin="0913"), "the welcome")
    check(server.port != 16032, "port was ignored")
    games = release.fixture("games.jsonl")
    finished = [each for each in games if each["result"] and each["listed"]]
    same(len(listed(client, status="finished")), len(finished))
    for host in "board.example", "board.test":
        same(fetch(server, "/healthz", Host=host, Origin="https://club.example").status, 200)
    eventually(lambda: list(server.data.glob("cache/*")), "a table in cache_dir")
    lines = [json.loads(line) for line in server.logged().splitlines()]
    check(any(line["level"] == "debug" and line["time"] and line["event"] for line in lines), lines)

    done = run("battisi", "status", "--json", "--data-dir", server.data / "data")
    report = json.loads(done.stdout)
    kept({"running": True, "pin": "0913", "port": server.port, "players": 1}, report, "status")
    same([key for key in release.fixture("stored.json")["status_keys"] if key not in report], [])
    if "backup_dir" in settings:
        eventually(lambda: list(server.data.glob("stick/battisi-*.db")), "a copy in backup_dir")

    for _ in range(int(settings["max_games"])):
        client.ask("create")
    client.refused("too_many_games", "create")
    crowd = [Client(server) for _ in range(int(settings["max_connections"]))]
    crowd[-1].expect("error", code="server_full")


@checks.plain
def the_file_has_every_released_flag():
    others = {"-h", "--help", "--version", "--config", "--check-config"}
    in_file = {flags_of(*each)[0] for each in settings_of(LATEST).items()}
    same(in_file | others, set(LATEST.fixture("flags.json")["battisid"]))


@each_release
def the_file_keeps_its_meaning(release):
    file = release.folder / "battisi.toml"
    done = run("battisid", "--config", file, "--check-config")
    same((done.returncode, done.stderr), (0, ""))
    with ConfiguredServer(release, "--config", file) as server:
        obeys_the_settings(server)


@checks.plain
def the_flags_keep_their_meaning():
    flags = [part for each in settings_of(LATEST).items() for part in flags_of(*each)]
    with ConfiguredServer(LATEST, *flags) as server:
        obeys_the_settings(server)
