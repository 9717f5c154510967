"""Makes the fixtures, with a build of the release. They are made once and never again:

    BATTISI_BIN=RELEASE/bin PYTHONPATH=tests/system python3 -B tests/release/make/fixtures.py

schema.json is the release's own file, and battisi.toml is not generated.
"""

import json
import shutil
import subprocess
from pathlib import Path

import games
from commands import record_commands, record_routes
from dialogue import record_requests
from support.checks import same
from support.conversation import Recorder
from support.release import DATABASE, FIXTURES, PATIENT, UpgradedServer, fixture, released_folder
from support.server import Server, run
from support.surface import export, flags


def write(name, value):
    if name.endswith(".jsonl") and not isinstance(value, str):
        lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in value)
        value = "".join(f"{line}\n" for line in lines)
    elif name.endswith(".json"):
        value = json.dumps(value, ensure_ascii=False, indent=1) + "\n"
    (FIXTURES / name).write_text(value, "utf-8")


def visit_by_browser(club):
    command = ["node", Path(__file__).with_name("browsers.mjs"), str(club.server.port)]
    phones = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    club.games |= {f"browser {who}": phone["game"] for who, phone in phones.items()}
    club.games["lesson"] = json.loads(phones["learner"]["storage"]["battisi.lessonGame"])
    return {who: phone["storage"] for who, phone in phones.items()}


def make_database():
    with Server(*PATIENT, "--reconnect-ms", "500", "--allow-host", "board.test") as server:
        club = games.Club(server)
        games.end_on_the_board(club)
        games.end_by_the_referee(club)
        games.play_the_guru(club)
        games.stay_away(club)
        club.archive("import", "-", input=games.TYPED)
        club.archive("import", "-", input=json.dumps([17 * 45 + 22, 27 * 45 + 17]))
        club.archive("delete", club.games["deleted game"], "--yes")
        club.archive("delete", "--name", "Gone", "--yes")
        deleted_token = club.players.pop(3).token
        tokens = [each.token for each in club.players]
        club.players.pop()  # The leaver stays away.
        club.restart(*PATIENT)
        write("browsers.json", visit_by_browser(club))
        write("terminal_servers", games.visit_by_terminal(club))
        games.leave_unfinished(club)
        club.restart()
        games.play_until_killed(club)
        server.kill()
        for name in DATABASE:
            shutil.copyfile(server.data / name, FIXTURES / name)
    return {"games": club.games, "tokens": tokens, "deleted_token": deleted_token}


def record_reading(server, stored, imported):
    """A newcomer reads every game, and then each player returns."""
    recorder = Recorder(server)
    recorder.ask("reader", "hello", token=stored["deleted_token"])
    recorder.ask("reader", "hello", name="Reader", pin=stored["pin"])
    del recorder.exchanges[-1]["reply"]["token"]
    for game in [*stored["games"].values(), *imported]:
        for type in "sync", "history", "record":
            recorder.ask("reader", type, game=game)
    recorder.ask("reader", "list", status="waiting")
    for index, token in enumerate(stored["tokens"]):
        recorder.ask(f"player {index}", "hello", token=token)
    for exchange in recorder.exchanges:
        exchange["reply"].get("server", {}).pop("name", None)  # It has the host's name.
    return recorder.exchanges


def main():
    same(run("battisid", "--version").stdout, f"battisid {FIXTURES.name}\n")
    stored = make_database()
    with released_folder() as folder:
        for format, name in ("text", "games.txt"), ("jsonl", "games.jsonl"), ("csv", "games.csv"):
            write(name, export(folder, format))
    played = stored["games"].values()
    imported = [each["game"] for each in fixture("games.jsonl") if each["game"] not in played]
    with UpgradedServer(pin=None) as server:
        status = json.loads(run("battisi", "status", "--json", "--data-dir", server.data).stdout)
        stored |= {"pin": status["pin"], "status_keys": list(status)}
        write("reading.jsonl", record_reading(server, stored, imported))
        write("routes.jsonl", record_routes(server))
    write("stored.json", stored)
    write("requests.jsonl", record_requests(fixture("schema.json")))
    write("commands.jsonl", record_commands(stored["games"]))
    write("flags.json", {program: flags(program) for program in ("battisid", "battisi")})


main()
