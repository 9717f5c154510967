"""Running `battisi archive`, and looking at a daemon's storage."""

import contextlib
import json
import os
import sqlite3
import urllib.error
import urllib.request
from pathlib import Path

from .checks import check
from .client import hop, table
from .server import run

PAGE_BYTES = 4096
TYPED = '[Red "Mou"]\n[Blue "Tariq"]\n[Date "2024.05.01"]\n\n1. c4-c5 c6xc4 1/2-1/2\n'


def archive(data, *arguments, status=0, input=""):
    done = run("battisi", "archive", *arguments, "--data-dir", data, input=input)
    check(done.returncode == status, f"{arguments} exited with {done.returncode}: {done.stderr}")
    return done.stdout if status == 0 else done.stderr


def objects(data, *arguments, **options):
    lines = archive(data, *arguments, "--json", **options).splitlines()
    return [json.loads(line) for line in lines]


def ids(data, *filters):
    return [game["game"] for game in objects(data, "list", *filters)]


def won_by_red(server, **options):
    red, blue, state = table(server, **options)
    state = red.ok("move", **hop(state, 17, 22))
    blue.ok("move", **hop(state, 27, 17))
    blue.ok("resign", game=state["game"])
    return red, blue, state["game"]


def random_games(count):
    return run("make_games", count, 60).stdout


def sql(file, statement, *values):
    with contextlib.closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def script(file, statements):
    with contextlib.closing(sqlite3.connect(file)) as database:
        database.executescript(statements)


def overwrite_page(file, page, filler=bytes(PAGE_BYTES)):
    with open(file, "r+b") as opened:
        opened.seek((page - 1) * PAGE_BYTES)
        opened.write(filler)


def page_of_game(file, game):
    """The leaf of `games` that holds it."""
    held = Path(file).read_bytes()
    for start in range(0, len(held), PAGE_BYTES):
        if held[start] == 13 and game.encode() in held[start : start + PAGE_BYTES]:
            page = start // PAGE_BYTES + 1
            if sql(file, "SELECT name FROM dbstat WHERE pageno = ?", page) == [("games",)]:
                return page
    raise KeyError(game)


def status(server):
    return json.loads(run("battisi", "status", "--json", "--data-dir", server.data).stdout)


def fetch(server, path):
    try:
        with urllib.request.urlopen(f"http://{server.host}:{server.port}{path}") as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def backups(folder):
    """The daemon's own, oldest first."""
    names = os.listdir(folder) if os.path.isdir(folder) else []
    return sorted(Path(folder, name) for name in names if name.endswith(".db"))


def lose(data, *names):
    """The root page of each table or index."""
    file = Path(data, "battisi.db")
    roots = dict(sql(file, "SELECT name, rootpage FROM sqlite_schema"))
    for name in names:
        overwrite_page(file, roots[name])


def with_its_indexes(data, table):
    names = "SELECT name FROM sqlite_schema WHERE tbl_name = ?"
    return [name for name, in sql(Path(data, "battisi.db"), names, table)]
