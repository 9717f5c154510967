"""What users stored with each release opens whole. docs/reliability.md describes the fixtures."""

import contextlib
import json
import sqlite3
import tempfile
from pathlib import Path

from support.admin import admin
from support.checks import Checks, check, same
from support.client import Client, first_hop, history, listed, welcomed
from support.exchanges import replay
from support.programs import User
from support.release import LATEST, UpgradedServer, for_each_release, json_lines, kept
from support.server import PIN, run
from support.surface import export, exported_games, output

load_tests = checks = Checks()
each_release = for_each_release(checks)
EXPORTS = {"text": "games.txt", "jsonl": "games.jsonl", "csv": "games.csv"}
DATABASE_VERSIONS = {"0.1.0-077b599": 1, "0.1.0-2a1a098": 5}


def archive(folder, *arguments):
    done = run("battisi", "archive", *arguments, "--data-dir", folder)
    check(done.returncode == 0, f"{arguments}: {done.stderr}")
    return done.stdout


def stored_games(release):
    """Their ids, by kind."""
    return release.fixture("stored.json")["games"]


def states(release):
    replies = [each["reply"] for each in release.fixture("reading.jsonl")]
    return {each["game"]: each for each in replies if each.get("type") == "state"}


def stored_players(server):
    """A connection for each player who has a game, by id."""
    release = server.release
    stored = release.fixture("stored.json")
    tokens = [*stored["tokens"], *stored.get("members", {}).values()]
    tokens += [line.split("\t")[-1] for line in release.text("terminal_servers").splitlines()]
    browsers = release.fixture("browsers.json").values()
    tokens += [json.loads(each["battisi.token"]) for each in browsers if "battisi.token" in each]
    clients = [welcomed(server, token=token) for token in tokens]
    return {each.id: each for each in clients}


@each_release
def the_fixtures_have_every_kind_of_game(release):
    games = states(release).values()
    reasons = LATEST.fixture("schema.json")["$defs"]["result"]["properties"]["reason"]["enum"]
    same({each["result"]["reason"] for each in games if each["result"]}, set(reasons))
    # A storage pause is never stored: it is the disk that fails.
    same({each["pause"] for each in games}, {None, "agreed", "absence", "restart"})
    check(any(each["chain"] for each in games), "no game is in a chain")
    same({each["game"] for each in release.fixture("games.jsonl")} - set(states(release)), set())
    seats_to_move = [each["players"][each["turn"]] for each in games if each["pause"]]
    check(any(seat["guru"] for seat in seats_to_move), "the Guru owes no move")
    with release.data_folder() as folder:
        with contextlib.closing(sqlite3.connect(Path(folder, "battisi.db"))) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            journal = database.execute("SELECT game FROM journal").fetchall()
    same(version, DATABASE_VERSIONS[release.name])
    check((stored_games(release)["mid-chain"],) in journal, "the open chain is not in the journal")


@each_release
def the_daemon_reads_everything_as_the_release_did(release):
    with UpgradedServer(release, pin=None) as server:
        replay(server, release.fixture("reading.jsonl"))


def count_the_openings_games(lines):
    """The one break, which the changelog gives: the two games that Robo lost to `medium` from an
    event's openings, one as each side, are no longer apart."""
    for line in lines:
        if line.get("name") == "Robo" or line.get("guru") == "medium":
            moved = {"losses": 2}
        else:
            moved = {"wins": 1, "losses": 1} if line["kind"] == "red" else {}
        for column, games in moved.items():
            line[column] += games
            line["apart"][column] -= games


@each_release
def commands_give_the_released_answers(release):
    with release.data_folder() as folder:
        for each in release.fixture("commands.jsonl"):
            if release.name == "0.1.0-2a1a098" and each["arguments"][1:-2] == ["stats", "--json"]:
                count_the_openings_games(each["answer"]["lines"])
            kept(each["answer"], output(folder, each["arguments"]), " ".join(each["arguments"]))


def set_going(server, players, state):
    """Fills a free seat, or ends a pause that does not end by itself."""
    game = state["game"]
    if state["status"] == "waiting":
        players[state.get("kept_for", {"id": "p1"})["id"]].ok("join", game=game)
    elif state.get("paused_by_organiser"):
        admin(server, "resume", state["event"]["id"] if "event" in state else game)
    elif state["pause"] == "agreed":
        players[state["players"]["red"]["id"]].ok("resume", game=game)


@each_release
def every_unfinished_game_is_played_on_and_outlasts_another_kill(release):
    unfinished = [each for each in states(release).values() if not each["result"]]
    with UpgradedServer(release) as server:
        players = stored_players(server)
        riya = players["p1"]
        for released in unfinished:
            game = released["game"]
            set_going(server, players, released)
            state = riya.ok("watch", game=game)
            while not state["legal"] or state["players"][state["turn"]]["guru"]:
                state = riya.expect("state", game=game)
            moved = players[state["players"][state["turn"]]["id"]].ok("move", **first_hop(state))
            check(moved["ply"] > released["ply"], f"{game} lost moves")
        new = riya.ok("create")["game"]
        check(new not in stored_games(release).values(), "an id was used again")
        turns = {each["game"]: history(riya, each["game"]) for each in unfinished}
        server.restart()
        riya = stored_players(server)["p1"]
        for game, before in turns.items():
            same(history(riya, game)[: len(before)], before)


@each_release
def the_exports_are_the_same_before_and_after_a_daemon_has_run(release):
    def compare(folder, format):
        released = exported_games(release.text(EXPORTS[format]), format)
        check(len(released) > 20, f"only {len(released)} games were read")
        kept(released, exported_games(export(folder, format), format), f"the {format} export")

    with release.data_folder() as folder:
        for format in EXPORTS:
            compare(folder, format)
    with UpgradedServer(release) as server:
        server.stop()
        compare(server.data, "text")


def as_imported(game, played_here, new_ids, format):
    """What docs/archive.md says that an import changes."""
    if game["game"] in played_here:
        game = game | {"origin": game["game"]}
    game = game | {"game": new_ids[game["game"]], "rematch": new_ids.get(game["rematch"])}
    game["players"] = {
        side: seat if seat["guru"] else seat | {"id": None}
        for side, seat in game["players"].items()
    }
    if not game["result"]:
        game |= {"status": "finished", "result": {"winner": None, "reason": "aborted"}}
        for key in "finished", "finished_synchronised", *(["seed"] if format == "text" else []):
            del game[key]
    return game


@each_release
def the_exports_import_whole(release):
    released, played_here = release.fixture("games.jsonl"), stored_games(release).values()
    for format in "text", "jsonl":
        with tempfile.TemporaryDirectory() as folder:
            archive(folder, "import", release.folder / EXPORTS[format])
            imported = json_lines(export(folder, "jsonl"))
        same(len(imported), len(released))
        new_ids = {old["game"]: new["game"] for old, new in zip(released, imported)}
        wanted = [as_imported(game, played_here, new_ids, format) for game in released]
        kept(wanted, imported, f"importing {format}")


@each_release
def the_database_knows_its_own_exports(release):
    with release.data_folder() as folder:
        archive(folder, "import", release.folder / "games.txt", release.folder / "games.jsonl")
        kept(release.fixture("games.jsonl"), json_lines(export(folder, "jsonl")), "importing again")


@each_release
def the_terminal_client_remembers_its_players_and_the_pin(release):
    with UpgradedServer(release) as server, User() as user:
        file = Path(user.home.name, ".local/state/battisi-client/servers")
        file.parent.mkdir(parents=True)
        file.write_text(release.text("terminal_servers").replace(":PORT", f":{server.port}"))
        admin(server, "door", "open")
        address = f"127.0.0.1:{server.port}"
        user.start("play", address).type("y", "resign").finish()
        user.start("play", address, "--name", "Earlier").type("y", "resign").finish()
        user.start("play", address, "--name", "New", "--self").type("c4-c5", "resign").finish()
        reader = Client(server)
        reader.ok("hello", name="Reader", pin=PIN)
        for name in "Latest", "Earlier":
            state = reader.ok("sync", game=stored_games(release)[f"terminal {name}"])
            same((state["players"]["red"]["name"], state["status"]), (name, "finished"))
        same(listed(reader)[0]["players"]["red"]["name"], "New")
