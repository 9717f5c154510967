"""What systemd, Prometheus and `battisi status` are told."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from support.checks import Checks, check, eventually, same
from support.client import first_hop, player, table
from support.faults import faulty_server
from support.server import BIN, PIN, Server, run

load_tests = checks = Checks()


def get(server, path):
    connection = http.client.HTTPConnection(server.host, server.port, timeout=15)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.read().decode()


@checks.plain
def healthz_fails_while_storage_does():
    with faulty_server() as server:
        red, _, state = table(server)
        same(get(server, "/healthz"), (200, "ok\n"))
        with server.fault("read_only"):
            red.refused("storage_unavailable", "move", **first_hop(state))
            status, why = get(server, "/healthz")
            check(status == 503 and "cannot be saved" in why, why)
            check("battisi_storage_up 0" in get(server, "/metrics")[1], "the gauge")
        eventually(lambda: get(server, "/healthz")[0] == 200, "health")


@checks.with_server()
def metrics_count_what_happened_and_name_nobody(server):
    red, blue, state = table(server)
    blue.refused("not_your_turn", "move", **first_hop(state))
    blue.refused("unknown_type", "dance")
    red.ok("move", **first_hop(state))
    red.ok("resign", game=state["game"])
    red.ok("create", level="easy", side="blue", pace_ms=0)
    red.expect("state", ply=1, status="playing")
    text = get(server, "/metrics")[1]
    samples = dict(line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#"))
    wanted = {
        "players": "2",
        "connections": "3",
        'games{status="playing"}': "1",
        "games_finished_total": "1",
        "moves_total": "2",
        'refusals_total{code="not_your_turn"}': "1",
        'refusals_total{code="unknown_type"}': "1",
        "guru_duration_seconds_count": "1",
        'commit_duration_seconds_bucket{le="+Inf"}': "8",
    }
    same({key: samples["battisi_" + key] for key in wanted}, wanted)
    check(not re.search(f"Riya|Asif|{state['game']}", text), "a name is in the metrics")
    if os.environ.get("CI") or shutil.which("promtool"):
        subprocess.run(["promtool", "check", "metrics"], input=text.encode(), check=True)


@checks.plain
def systemd_hears_ready_the_watchdog_and_stopping():
    with tempfile.TemporaryDirectory() as folder, socket.socket(
        socket.AF_UNIX, socket.SOCK_DGRAM
    ) as systemd:
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(15)

        def hears(state):
            check(any(systemd.recv(100) == state for _ in range(200)), state)

        with Server(env={"NOTIFY_SOCKET": f"{folder}/notify", "WATCHDOG_USEC": "300000"}) as server:
            for state in (b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"):
                hears(state)
            server.process.send_signal(signal.SIGTERM)
            hears(b"STOPPING=1")


@checks.plain
def journal_lines_carry_their_priority_and_no_time():
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("a+b") as journal:
        stream = os.fstat(journal.fileno())
        env = {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}", "STATE_DIRECTORY": folder}
        command = [
            BIN / "battisid",
            "--listen",
            "127.0.0.1",
            "--no-mdns",
            "--port",
            "0",
            "--tables",
            "0",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=journal, env=env) as daemon:
            daemon.stdout.readline()
            same(subprocess.run(command, stderr=journal, env=env, timeout=15).returncode, 1)
            daemon.terminate()
        journal.seek(0)
        same(
            [line.split(b":")[0] for line in journal],
            [b"<6>started", b"<3>cannot run", b"<6>stopped\n"],
        )
        check(Path(folder, "battisi.db").exists(), "STATE_DIRECTORY is not used")


@checks.with_server("--name", "<b>Chai</b> & co")
def status_shows_the_way_in_and_writes_a_sheet(server):
    red, _, state = table(server)
    red.ok("resign", game=state["game"])
    red.ok("create")
    player(server).ok("create", opponent="self")
    folder = ("--data-dir", server.data)
    report = json.loads(run("battisi", "status", "--json", *folder).stdout)
    wanted = {"running": True, "pin": PIN, "port": server.port, "mdns": "off", "players": 3}
    wanted |= {"playing": 1, "waiting": 1, "archived": 1}
    wanted |= {"storage_error": None, "advertised": False}
    same({key: report[key] for key in wanted}, wanted)
    shown = run("battisi", "status", *folder).stdout
    check(f"http://127.0.0.1:{server.port}/#k={PIN}" in shown and "1 playing" in shown, shown)

    with tempfile.TemporaryDirectory() as desk:
        same(run("battisi", "status", "--sheet", f"{desk}/sheet.html", *folder).returncode, 0)
        sheet = Path(desk, "sheet.html").read_text()
    check("<b>Chai" not in sheet and "&#60;b&#62;Chai" in sheet, "the name is markup")
    modules = set(re.findall(r"M(\d+) (\d+)h", sheet))
    rows = json.loads(get(server, f"/invite?k={PIN}")[1])["qr"]
    same(
        modules,
        {(str(x), str(y)) for y, row in enumerate(rows) for x, bit in enumerate(row) if bit == "1"},
    )

    server.kill()
    done = run("battisi", "status", "--json", *folder)
    same((done.returncode, json.loads(done.stdout)), (1, {"running": False}))
    server.start()
