"""Makes the latest release's fixtures, with its programs and sources. They are made only once:

    BATTISI_BIN=RELEASE/bin PYTHONPATH=tests/system python3 -B tests/release/make/fixtures.py SOURCE

schema.json is the release's own file, and battisi.toml is not generated.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import games
import members as club_life
from club_dialogue import record_club_requests
from commands import record_commands, record_routes
from contest import stop_a_contest
from dialogue import record_requests
from reading import record_reading
from support.checks import same
from support.release import DATABASE, LATEST, PATIENT, UpgradedServer
from support.server import Server, run
from support.surface import engine_question, export, flags

SOURCE = Path(sys.argv[1])


def write(name, value):
    if name.endswith(".jsonl") and not isinstance(value, str):
        lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in value)
        value = "".join(f"{line}\n" for line in lines)
    elif name.endswith(".json"):
        value = json.dumps(value, ensure_ascii=False, indent=1) + "\n"
    (LATEST.folder / name).parent.mkdir(exist_ok=True)
    (LATEST.folder / name).write_text(value, "utf-8")


def visit_by_browser(club, organiser):
    script = Path(__file__).with_name("browsers.mjs")
    command = ["node", script, str(club.server.port), organiser.token]
    phones = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    club.games |= {f"browser {who}": each["game"] for who, each in phones.items() if "game" in each}
    club.games["lesson"] = json.loads(phones["learner"]["storage"]["battisi.lessonGame"])
    return {who: phone["storage"] for who, phone in phones.items()}


def play_single_games(club):
    """Gives a deleted player's token."""
    games.end_on_the_board(club)
    games.end_by_the_referee(club)
    games.play_the_guru(club)
    games.stay_away(club)
    club.archive("import", "-", input=games.TYPED)
    club.archive("import", "-", input=json.dumps([17 * 45 + 22, 27 * 45 + 17]))
    club.archive("delete", club.games["deleted game"], "--yes")
    club.archive("delete", "--name", "Gone", "--yes")
    return club.players.pop(3).token


def make_database():
    with Server(*PATIENT, "--reconnect-ms", "500", "--allow-host", "board.test") as server:
        club = games.Club(server)
        stored = {"deleted_token": play_single_games(club)}
        stored["tokens"] = [each.token for each in club.players]
        club.players.pop()  # The leaver stays away.
        club.restart(*PATIENT)
        members = club_life.Members(club)
        club_life.give_roles(members)
        club_life.rate(members)
        club_life.rule(members)
        club_life.hold_events(members)
        club_life.keep_order(members)
        write("browsers.json", visit_by_browser(club, members["Deputy"]))
        write("terminal_servers", games.visit_by_terminal(club))
        write("terminal_bots", games.visit_as_engine(club))
        write("python_token", games.visit_from_python(club, SOURCE / "protocol"))
        members.come_back()
        games.leave_unfinished(club)
        club_life.leave_unfinished(members)
        club.restart()
        members.come_back()
        games.play_until_killed(club)
        club_life.play_until_killed(members)
        server.kill()
        for name in DATABASE:
            shutil.copyfile(server.data / name, LATEST.folder / name)
    stored["members"] = {name: each.token for name, each in members.clients.items()}
    return {"games": club.games, "events": members.events, "secrets": members.secrets} | stored


def write_exports(events):
    with LATEST.data_folder() as folder:
        for format, name in ("text", "games.txt"), ("jsonl", "games.jsonl"), ("csv", "games.csv"):
            write(name, export(folder, format))
        for event in events:
            write(f"events/{event}.csv", export(folder, "csv", event))
            if records := export(folder, "text", event):
                write(f"events/{event}.txt", records)
        backup = ["archive", "backup", LATEST.folder / "backup.db", "--force"]
        same(run("battisi", *backup, "--data-dir", folder).returncode, 0)


def check_that_all_was_asked(exchanges):
    seen = {f"request.{each['request']['type']}" for each in exchanges if "request" in each}
    seen |= {f"message.{each['reply'].get('type')}" for each in exchanges}
    unseen = {name for name in LATEST.fixture("schema.json")["$defs"] if "." in name} - seen
    same(unseen, {"request.pong", "request.bye", "message.ping"})  # Nothing answers or asks them.


def record_interface(stored):
    requests = {"requests.jsonl": record_requests(), "club_requests.jsonl": record_club_requests()}
    check_that_all_was_asked(sum(requests.values(), []))
    for name, exchanges in requests.items():
        write(name, exchanges)
    write("commands.jsonl", record_commands(stored))
    write("flags.json", {program: flags(program) for program in ("battisid", "battisi")})
    with UpgradedServer(LATEST) as server:
        write("routes.jsonl", record_routes(server))
    with Server() as server:
        write("engine_line.jsonl", [engine_question(server)])


def main():
    same(run("battisid", "--version").stdout.split()[1], LATEST.name.partition("-")[0])
    stored = make_database()
    write_exports(stored["events"].values())
    archived = [each["game"] for each in LATEST.fixture("games.jsonl")]
    imported = [game for game in archived if game not in stored["games"].values()]
    with UpgradedServer(LATEST, pin=None) as server:
        status = json.loads(run("battisi", "status", "--json", "--data-dir", server.data).stdout)
    stored |= {"pin": status["pin"], "status_keys": list(status)}
    write("stored.json", stored)
    write("reading.jsonl", record_reading(stored, imported))
    write("contest.json", stop_a_contest(LATEST.folder / "contest"))
    record_interface(stored)


main()
