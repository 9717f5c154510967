"""A club's season, and all that its members can see of it."""

import json
import random
import shutil
import socket
import time
from pathlib import Path
from typing import Any

from .admin import admin
from .archive import archive, objects, script, sql
from .checks import check
from .client import first_hop, hop
from .server import PIN, ROOT, Server

Facts = dict[tuple[Any, ...], Any]
HOUR = {"base_ms": 3600000}


class Quick:
    """A connection that checks no schema, for the thousands of pages that a sweep reads."""

    def __init__(self, server: Server) -> None:
        self.socket = socket.create_connection((server.host, server.port), timeout=30)
        self.lines = self.socket.makefile("rb")
        self.token = self.id = ""

    def ask(self, type: str, **fields: Any) -> Any:
        self.socket.sendall(json.dumps({"type": type, "id": 1, **fields}).encode() + b"\n")
        while (reply := json.loads(self.lines.readline())).get("re") != 1:
            if reply["type"] == "ping":
                self.socket.sendall(b'{"type":"pong"}\n')
        return reply

    def ok(self, type: str, **fields: Any) -> Any:
        reply = self.ask(type, **fields)
        check(reply["type"] != "error", f"{type} {fields} was refused: {reply}")
        return reply

    def close(self) -> None:
        self.lines.close()
        self.socket.close()


def player(server: Server, name: str, **hello: Any) -> Quick:
    client = Quick(server)
    welcome = client.ok("hello", name=name, pin=PIN, **hello)
    client.token, client.id = welcome["token"], welcome["player"]["id"]
    return client


class Season:
    """Everything happens twice: before the backup, and after it."""

    def __init__(self, server: Server) -> None:
        self.server, self.rng = server, random.Random(1)
        self.didi = player(server, "Didi")
        self.didi.ok("organise", key=admin(server, "key")["key"])
        self.people = {each.id: each for each in (player(server, f"Pupil {n}") for n in range(12))}
        # They have no phones, so their games are on real boards.
        added = (self.didi.ok("admin_add", name=f"Guest {n}") for n in range(5))
        self.guests = [each["player"]["id"] for each in added]
        self.old_game, spanning = self.evening("Autumn")
        self.didi.ok("admin_season")
        folder = server.data / "backups"
        folder.mkdir(exist_ok=True)
        identity = sql(server.data / "battisi.db", "SELECT id FROM server")[0][0]
        self.backup = folder / f"battisi-000001-2026-01-01-{identity}.db"
        archive(server.data, "backup", self.backup)

        self.didi.ok("admin_result", game=self.old_game, result="blue")
        self.didi.ok("admin_rename", player="p2", name="Mina")
        self.didi.ok("admin_unban", player=self.banned)
        admin(server, "revoke", self.deputy)
        self.didi.ok("admin_event_result", event="e2", round=1, board=2, result="draw")
        self.score_round(spanning)
        self.round(spanning)
        self.didi.ok("admin_event_end", event=spanning)
        self.evening("Winter")
        self.didi.ok("admin_season")
        self.rated(*list(self.people.values())[:2])
        player(server, "Self-styled", token=self.people["p3"].token)
        self.didi.ok("admin_door", open=False)

    def evening(self, name: str) -> tuple[str, str]:
        """Gives a rated game, and an event that is still running."""
        didi, ids = self.didi, list(self.people)
        twin, rude, pest, deputy, gone = (
            player(self.server, f"{name} {word}") for word in "twin rude pest deputy gone".split()
        )
        game = self.rated(self.people[ids[0]], twin)
        for each in twin, rude, pest, gone:
            self.rated(each, self.people[ids[1]])
        self.people[pest.id] = pest

        swiss = self.event(f"{name} Swiss", "swiss", [*ids[:10], pest.id], rounds=4)
        self.round(swiss)
        self.round(swiss, before=lambda: didi.ok("admin_ban", player=pest.id))
        self.people[ids[4]].ok("event_leave", event=swiss)
        didi.ok("admin_event_enter", event=swiss, players=[ids[10]])
        self.round(swiss)
        self.round(swiss)
        del self.people[pest.id]

        league = self.event(f"{name} League", "round-robin", self.guests)
        for number in range(5):
            self.round(league)
            if number == 2:
                didi.ok("admin_event_leave", event=league, player=self.guests[3])
        field = [*ids[5:10], self.guests[0]]
        cup = self.event(f"{name} Cup", "knockout", field, rated=False, games=2)
        for _ in range(3):
            self.round(cup)

        twin.close()
        didi.ok("admin_merge", player=twin.id, into=ids[2])
        didi.ok("admin_rename", player=rude.id, name=f"{name} polite")
        admin(self.server, "grant", deputy.id)
        didi.ok("admin_add", name=f"{name} added")
        didi.ok("admin_result", game=game, result="draw")
        archive(self.server.data, "delete", "--player", gone.id, "--yes")
        self.banned, self.deputy = pest.id, deputy.id

        running = self.event(f"{name} Open", "swiss", [*ids[3:9], self.guests[1]], rounds=4)
        self.round(running)
        didi.ok("admin_event_next", event=running)
        board = next(each for each in self.open_boards(running) if each["game"])
        red = self.people[board["red"]]
        red.ok("move", **first_hop(red.ok("sync", game=board["game"])))
        return game, running

    def event(self, name: str, format: str, entrants: list[str], **terms: Any) -> str:
        terms = {"name": name, "format": format, "clock": HOUR, "rated": True, **terms}
        event: str = self.didi.ok("admin_event_create", **terms)["event"]
        self.didi.ok("admin_event_enter", event=event, players=entrants)
        return event

    def open_boards(self, event: str) -> list[Any]:
        return [each for each in pages(self.didi, "pairings", event=event) if not each["score"]]

    def is_settled(self, event: str) -> bool:
        games = list(pages(self.didi, "pairings", event=event))
        if self.didi.ok("event", event=event)["format"] != "knockout":
            return all(each["score"] for each in games)
        last_games = {(each["round"], each["board"]): each for each in games}
        return all("decided" in each for each in last_games.values())

    def round(self, event: str, before: Any = None) -> None:
        self.didi.ok("admin_event_next", event=event)
        if before:
            before()
        self.score_round(event)

    def score_round(self, event: str) -> None:
        deadline = time.monotonic() + 60
        while not self.is_settled(event):
            boards = self.open_boards(event)
            check(time.monotonic() < deadline, f"the round does not end: {boards}")
            if not boards:
                continue  # A tie-break game is being paired.
            board = boards[0]
            place = {"event": event, "board": board["board"]}
            if board["game"] and self.didi.ok("sync", game=board["game"])["ply"] == 0:
                self.play(self.people[board["red"]], self.people[board["blue"]], board["game"])
            elif board["game"]:
                self.didi.ok("admin_result", game=board["game"], result="red")
            elif {board["red"], board["blue"]} & set(self.guests):
                self.didi.ok("admin_event_result", **place, result=self.rng.choice(["red", "blue"]))
            else:
                time.sleep(0.005)  # It begins by itself.

    def rated(self, red: Quick, blue: Quick) -> str:
        game: str = red.ok("create", rated=True, clock=HOUR)["game"]
        blue.ok("join", game=game)
        self.play(red, blue, game)
        return game

    def play(self, red: Quick, blue: Quick, game: str) -> None:
        state = red.ok("move", **hop(red.ok("sync", game=game), 17, 22))
        blue.ok("move", **hop(state, 27, 17))
        self.rng.choice([red, blue]).ok("resign", game=game)


def pages(client: Any, type: str, key: str = "", **fields: Any) -> list[Any]:
    cursor = "from" if type in ("standings", "pairings", "ratings") else "cursor"
    page = client.ok(type, **fields)
    items: list[Any] = page[key or type]
    while page["next"] is not None:
        page = client.ok(type, **fields, **{cursor: page["next"]})
        items += page[key or type]
    return items


def an_organiser(server: Server, token: str) -> Quick:
    """The one with this token, unless the role is lost."""
    client = Quick(server)
    if client.ask("hello", token=token).get("organiser"):
        return client
    client.close()
    was_open = admin(server, "door")["open"]
    admin(server, "door", "open")
    client = player(server, "Auditor")
    admin(server, "grant", client.id)
    client.ok("admin_door", open=was_open)
    return client


def facts_of(server: Server, token: str) -> tuple[Facts, list[Any]]:
    """Every standing, rating, role, ban and name, and the losses that organisers are told of."""
    didi = an_organiser(server, token)
    facts: Facts = {("door",): didi.ok("admin_door")["open"]}
    didi.ok("admin_announce", text="Hello")  # It waits for whatever the start has made due.
    # First, since it waits for the ratings to be worked out.
    facts["ratings",] = didi.ok("ratings")["season"], pages(didi, "ratings", "players")
    for each in pages(didi, "admin_players", "players"):
        if each["name"] != "Auditor":
            shown = "name", "organiser", "banned", "added", "name_locked", "rating"
            facts["player", each["id"]] = {key: each.get(key) for key in shown}
    for event in pages(didi, "events"):
        id = event["event"]
        facts["event", id] = {key: value for key, value in event.items() if key != "edition"}
        facts["standings", id] = pages(didi, "standings", event=id)
        for each in pages(didi, "pairings", event=id):
            facts["pairing", id, each["round"], each["board"], each["number"]] = each
    losses = pages(didi, "admin_losses", "losses")
    didi.close()

    file = server.data / "battisi.db"
    who = "SELECT id, token, merged_into, name = '(deleted)' FROM players WHERE name != 'Auditor'"
    for id, *row in sql(file, who):
        facts["token", f"p{id}"] = row
    rated = "SELECT subject, red_halves, season, rank() OVER (ORDER BY number) FROM ledger"
    facts["ledger",] = sql(file, rated)
    for game in objects(server.data, "export"):
        facts["game", game["game"]] = {key: game.get(key) for key in ("players", "result")}
    return facts, losses


def as_version_5(file: Path) -> None:
    """The same rows in the layout that was released."""
    newer = file.with_suffix(".newer")
    file.rename(newer)
    shutil.copy(ROOT / "tests/data/version_5.db", file)
    file.chmod(0o600)
    for (table,) in sql(file, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1"):
        names = [name for name, in sql(file, "SELECT name FROM pragma_table_info(?)", table)]
        columns = ", ".join(names)
        copy = f"INSERT INTO {table} ({columns}) SELECT {columns} FROM newer.{table}"
        script(file, f"ATTACH '{newer}' AS newer; DELETE FROM main.{table}; {copy}")
    newer.unlink()
