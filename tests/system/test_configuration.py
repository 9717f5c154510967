"""The configuration file, reloading it, and how long games are kept."""

import contextlib
import re
import signal
import sqlite3
import tempfile
from pathlib import Path

from support.checks import Checks, check, eventually, same
from support.client import Client, first_hop, listed, player, returning, table
from support.rig import browse, host_a, in_rig
from support.server import PIN, ROOT, UNLIMITED, Server, run

load_tests = checks = Checks()
SETTINGS = 'name = "চা Stall"\npin = 0427\nrules = "forced_chain"\nclock = "5+3"\nrate = 0\n'
HARD_ON_THE_PARSER = ["[सर्वर]", "[::1]", "allow_host = [}", "port = 1é", "a." * 32000 + "a = 1"]


@contextlib.contextmanager
def config_file(content):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "battisi.toml")
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        yield file


def reload(server, file, text, outcome=b"settings reloaded"):
    before = server.logged().count(outcome)
    file.write_text(text)
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: server.logged().count(outcome) > before, outcome)


@checks.plain
def the_shipped_file_has_every_flag_and_each_example_is_valid():
    text = re.sub(r"(?m)^#(\w+ = )", r"\1", (ROOT / "deploy/battisi.toml").read_text())
    flags = set(re.findall(r"(?m)^ +--([a-z-]+)", run("battisid", "--help").stdout))
    keys = {key.replace("_", "-") for key in re.findall(r"(?m)^(\w+) = ", text)}
    same(keys, flags - {"config", "check-config", "version"})
    manual = (ROOT / "docs/configuration.md").read_text()
    same([flag for flag in flags if f"--{flag}" not in manual], [])
    with config_file(text) as file:
        done = run("battisid", "--config", file, "--check-config")
    same((done.returncode, done.stderr), (0, ""))


@checks.plain
def a_file_reads_the_same_however_it_was_saved_and_flags_win():
    windows = SETTINGS.replace("\n", "\r\n")
    pasted = SETTINGS.replace(" = ", "\u00a0=\u00a0")
    for content in (pasted, windows.encode("utf-8-sig"), windows.encode("utf-16")):
        with config_file(content) as file, Server("--config", file, "--rate", "7", pin=None) as s:
            client = Client(s)
            welcome = client.ok("hello", name="Riya", pin="0427")
            same(
                (welcome["server"]["name"], welcome["limits"]["messages_per_second"]),
                ("চা Stall", 7),
            )
            clock = {"base_ms": 300000, "increment_ms": 3000}
            defaults = {"rules": {"forced_chain": True}, "clock": clock, "contest_stall": "count"}
            same(welcome["defaults"], defaults)
            state = client.ok("create", rules={"forced_capture": True})
            same((state["rules"]["forced_chain"], state["clock"]["red_ms"]), (True, 300000))
            same(client.ok("create", clock=False)["clock"], None)


@checks.plain
def a_mistake_names_its_line_and_what_was_expected():
    for line, complaint in [
        ("prot = 1", "'prot' is not a setting; expected name, listen, port"),
        ("[limits]", "'limits' is not a setting"),
        ("port = 70000", "port: expected a number from 0 to 65535"),
        ("port = 1.5", "port: expected a whole number"),
        ("pin = 98765", "pin: expected 4 digits"),
        ('pin = "9876', "expected key = value"),
        ('no_mdns = "yes"', "no_mdns: expected true or false"),
        ('allow_network = ["10.0.0.0/8", "lan"]', "allow_network: expected an IPv4 or IPv6"),
        ('rules = "forced"', "rules: 'forced' is not a rule"),
        ("name = Chai", "expected key = value"),
        ('data_dir = "/a\\u0000b"', "data_dir: it has a null character"),
        *((line, "expected key = value") for line in HARD_ON_THE_PARSER),
    ]:
        with config_file(f"# mine\nrate = 5\n{line}\n") as file:
            done = run("battisid", "--config", file, "--check-config", "--port", 1)
        same((done.returncode, done.stderr.count("\n")), (1, 1))
        check(f"{file}: line 3: {complaint}" in done.stderr, done.stderr)
        check("9876" not in done.stderr.replace(str(file), ""), "a PIN is quoted")
    for file, cause in [("/nonexistent", "No such file"), ("/", "folder"), ("/dev/zero", "64 KiB")]:
        check(cause in run("battisid", "--config", file, "--check-config").stderr, cause)


@checks.plain
def sighup_applies_settings_drops_nobody_and_survives_a_bad_file():
    with config_file(SETTINGS) as file, Server("--config", file, pin=None) as server:
        red, blue, state = table(server)
        for _ in range(5):
            Client(server).ask("hello", name="X", pin="1111")
        changed = 'name = "New"\npin = 1234\nrate = 50\nmax_games = 1\nlog_level = "debug"\n'
        reload(server, file, changed + "guru_threads = 3")
        check(b"only with a restart: guru_threads" in server.logged(), "no word of a restart")
        reload(server, file, "pin = 12", b"keeping the old settings")

        Client(server).refused("wrong_pin", "hello", name="X", pin="0427")
        newcomer = Client(server)
        welcome = newcomer.ok("hello", name="X", pin="1234")
        same((welcome["server"]["name"], welcome["limits"]["messages_per_second"]), ("New", 50))
        newcomer.refused("too_many_games", "create")
        check(b"debug: connected" in server.logged(), "the log level is the old one")
        reload(server, file, changed + "max_connections = 1")
        Client(server).expect("error", code="server_full")
        blue.ok("move", **first_hop(red.ok("move", **first_hop(state))))


@checks.plain
def no_file_ends_the_daemon():
    with config_file(SETTINGS) as file, Server("--config", file, pin=None) as server:
        for line in HARD_ON_THE_PARSER:
            reload(server, file, line, b"keeping the old settings")
        reload(server, file, "\u00a0" * 32000)


@checks.plain
def text_is_kept_in_every_kind_of_quotes():
    for value, name in [
        ('"Café #1\u00a0\\"A\\"" # é', 'Café #1\u00a0"A"'),
        ("'é \\ \"A\"'\u00a0", 'é \\ "A"'),
        ('"""\\\n  École "A""""', 'École "A"'),
        ("'''\n\"é\" 'A''''", "\"é\" 'A'"),
    ]:
        with config_file(f"name = {value}\n") as file, Server("--config", file) as server:
            same(Client(server).ok("hello", name="Riya", pin=PIN)["server"]["name"], name)


@checks.plain
@in_rig
def the_advert_follows_a_reload():
    host_a("start_dbus", "start_avahi")
    with config_file('name = "Old"') as file, Server(
        "--config", file, pin=None, mdns=True
    ) as server:
        eventually(browse, "the advert")
        reload(server, file, 'name = "New"\npin = "none"')

        def adverts():
            return [(each["name"].split(".")[0], each["txt"]["pin"]) for each in browse()]

        eventually(lambda: adverts() == [("New", "0")], "the new advert alone")


@checks.with_server(*UNLIMITED)
def finished_games_are_kept_for_ever_unless_the_operator_says(server):
    client = player(server)
    games = [client.ok("create", opponent="self") for _ in range(5)]
    for state in games[1:]:
        client.ok("resign", game=state["game"])
    client.ok("move", **first_hop(games[0]))
    unfinished, old, doubtful, recent, _ = ids = [state["game"] for state in games]
    server.stop()
    with contextlib.closing(sqlite3.connect(server.data / "battisi.db")) as database, database:
        for game, days in [(unfinished, 99), (old, 31), (doubtful, 99), (recent, 29)]:
            age = "created = created - :ms, finished = finished - :ms"
            database.execute(
                f"UPDATE games SET {age} WHERE id = :id", {"ms": days * 86400000, "id": game}
            )
        database.execute(
            "UPDATE games SET finished_synced = NOT finished_synced WHERE id = ?", [doubtful]
        )
    server.start()
    same(len(listed(returning(server, client))), 5)
    server.command += ["--keep-days", "30"]
    server.restart()
    eventually(lambda: b"old games deleted: 1" in server.logged(), "the sweep")
    same({each["game"] for each in listed(returning(server, client))}, set(ids) - {old})
