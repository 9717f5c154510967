"""What a build offers to scripts: its commands and flags, its routes, exports and engines."""

import csv
import io
import json
import os
import re
from pathlib import Path

from .checks import check, eventually, same
from .client import player
from .programs import User
from .release import json_lines, text_records
from .server import PIN, run
from .web import fetch


def flags(*command):
    """From --help: whether each flag takes a value, and the same for each subcommand."""
    text = run(*command, "--help").stdout
    options, _, subcommands = text.lower().partition("\nsubcommands:\n")
    found = {}
    for names, value in re.findall(r"(?m)^ {2,10}(-[\w-]+(?:, *-[\w-]+)*)( \S)?", options):
        found |= {name.strip(): bool(value) for name in names.split(",")}
    for name in re.findall(r"(?m)^  (\w+)", subcommands):
        found[name] = flags(*command, name)
    return found


def route(server, method, path):
    response = fetch(server, path, method)
    media_type = response.getheader("Content-Type").split(";")[0]
    answer = {"status": response.status, "type": media_type}
    body = response.body.decode().replace(f":{server.port}/", ":PORT/")
    if method == "HEAD":
        return answer
    if path == "/metrics":
        answer["metrics"] = dict(re.findall(r"(?m)^# TYPE (\w+) (\w+)", body))
        answer["labels"] = dict(re.findall(r"(?m)^(\w+)\{(\w+)=", body))
    elif media_type == "application/json":
        invitation = json.loads(body)
        answer["address"] = re.sub(r"//[^:]+:", "//HOST:", invitation["address"])
        answer["qr"] = "".join(sorted(set("".join(invitation["qr"]))))
    return answer


def wait_for_a_backup(server):
    """Until then one metric is absent."""
    eventually(lambda: b"\nbattisi_backup_age" in fetch(server, "/metrics").body, "a backup")


def output(folder, arguments, port=None):
    """The exit status and the JSON lines of `battisi`, whose home is the folder.

    As an argument, DATA stands for that folder, and SERVER for the daemon at the port.
    """
    places = {"DATA": str(folder), "SERVER": f"127.0.0.1:{port}"}
    words = [re.sub(r"^(DATA|SERVER)\b", lambda found: places[found[1]], w) for w in arguments]
    env = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    done = run("battisi", *words, input="", env=env | {"HOME": str(folder)})
    lines = json_lines(done.stdout) if "--json" in arguments else []
    return {"status": done.returncode, "lines": lines}


def export(folder, format, event=None):
    """Of the archive, or of one event."""
    what = ("event", "export", event) if event else ("archive", "export")
    done = run("battisi", *what, "--format", format, "--data-dir", folder)
    check(done.returncode == 0, done.stderr)
    return done.stdout


def engine_question(server):
    """What `battisi bot` gives an engine for Blue's first turn, with a fixed id and times."""
    red = player(server)
    game = red.ok("create", clock={"base_ms": 60000, "increment_ms": 2000}, side="red")["game"]
    with User() as user:
        file = Path(user.home.name, "line")
        engine = ["sh", "-c", 'head -n 1 >>"$0"', file]
        flags = ["--pin", PIN, "--name", "Engine", "--join", game, "--startup-ms", "0"]
        bot = user.start("bot", f"127.0.0.1:{server.port}", *flags, "--", *engine)
        red.ok("turn", game=game, seq=red.expect("state", status="playing")["seq"], path=[17, 22])
        bot.finish(status=1)
        line = json.loads(file.read_text())
    same(line["game"], game)
    times = [line["budget_ms"], line["clock"]["red_ms"], line["clock"]["blue_ms"]]
    check(all(type(each) is int and each > 0 for each in times), times)
    line["clock"] |= {"red_ms": 61000, "blue_ms": 60000}
    return line | {"game": "K7QM2X", "budget_ms": 50, "turns": sorted(line["turns"])}


def contest_command(folder):
    """It is run where there is a random_engine.py."""
    terms = ["--rules", "capture_target=2,draw_turns=10", "--concurrency", "1", "--startup-ms", "0"]
    entrants = ["রিয়া=python3 random_engine.py", "guru:easy", "guru:medium,nodes=100"]
    return ["contest", "--out", folder, "--json", *terms, *entrants]


def exported_games(text, format):
    """CSV's columns are keyed by position, so new ones can only come last."""
    if format == "csv":
        return [dict(enumerate(row)) for row in csv.reader(io.StringIO(text))]
    return text_records(text) if format == "text" else json_lines(text)
