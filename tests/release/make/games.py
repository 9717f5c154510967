"""Plays every kind of single game into a database."""

import re
import sys
import time
from pathlib import Path

from support.checks import check, same
from support.client import CHAIN, first_hop, hop, player, returning
from support.programs import Program, User
from support.release import python_token_file
from support.server import BIN, PIN, run

OPENING = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_"
TIMED = {"base_ms": 3600000, "increment_ms": 3000}
NAMES = ["Riya", "আসিফ", '=1+1";\\ 👩\u200d🚀', "Gone", "Leaver"]
TYPED = """[Red "Tariq"]
[Blue "Mina"]
[Date "2024.05.01"]
[Origin "K7QM2X"]
[TimeControl "300+2"]

1. c4-c5 {1.25s} c6xc4 {2s} 1/2-1/2

1. a4-a5 e6-e5 *
"""


def position(red, blue):
    cells = ("r" if at in red else "b" if at in blue else "." for at in range(45))
    return "".join("_" if was == "_" else cell for was, cell in zip(OPENING, cells)) + " r 0"


class Club:
    """`games` has each game's id by its kind."""

    def __init__(self, server):
        self.server = server
        self.players = [player(server, name) for name in NAMES]
        self.games = {}

    def begin(self, kind, red, blue=None, paths=(), **options):
        """Plays the paths by turns. Without `blue`, Red plays them all."""
        game = self.games[kind] = red.ok("create", **options)["game"]
        if blue:
            blue.ok("join", game=game)
        for path in paths:
            state = red.ok("sync", game=game)
            mover = blue if blue and state["turn"] == "blue" else red
            time.sleep(0.01)  # So that each turn has a time to keep.
            mover.ok("turn", game=game, seq=state["seq"], path=path)
        return game

    def agree(self, game, kind, asker, other):
        asker.ok("offer", game=game, kind=kind)
        return other.ok("accept", game=game, kind=kind)

    def archive(self, *arguments, **options):
        done = run("battisi", "archive", *arguments, "--data-dir", self.server.data, **options)
        check(done.returncode == 0, done.stderr)

    def restart(self, *flags):
        """A clean stop empties the write-ahead log, which keeps the fixture small."""
        self.server.stop()
        self.server.command += flags
        self.server.start()
        self.players = [returning(self.server, each) for each in self.players]


TRADE = [[17, 22], [27, 17]]
STEPS = [[15, 20], [29, 24]]


def end_on_the_board(club):
    riya, asif = club.players[:2]
    club.begin("captured_all", riya, asif, [[20, 22, 24]], position=position([20], [21, 23]))
    first_capture = {"capture_target": 1, "forced_capture": True}
    club.begin("capture_target", riya, asif, TRADE, rules=first_capture)
    club.begin("blocked", asif, riya, [[7, 6]], position=position([2, 3, 7, 12], [1]))
    club.begin("no_captures", riya, asif, STEPS, rules={"draw_turns": 2})
    rules = {"draw_turns": 2, "stall": "count", "forced_chain": True}
    club.begin("more_beads", riya, asif, STEPS, rules=rules, position=position([1, 15], [29]))


def end_by_the_referee(club):
    riya, asif, odd, gone, _ = club.players
    game = club.begin("resigned", riya, asif, [*TRADE, [12, 22]], clock=TIMED)
    club.agree(game, "takeback", riya, asif)
    riya.ok("resign", game=game)
    game = club.games["rematch"] = club.agree(game, "rematch", riya, asif)["rematch"]
    asif.ok("move", **first_hop(asif.ok("sync", game=game)))
    club.agree(game, "draw", asif, riya)
    game = club.begin("timeout", odd, riya, STEPS, clock={"base_ms": 1000})
    odd.expect("state", game=game, status="finished")
    asif.ok("abort", game=club.begin("aborted", riya, asif, STEPS[:1]))
    game = club.begin("hidden", riya, odd, STEPS[::-1], listed=False, rules={"first": "blue"})
    odd.ok("resign", game=game)
    game = club.begin("self", odd, None, [[20, 22]], opponent="self", position=CHAIN)
    odd.ok("resign", game=game)
    riya.ok("resign", game=club.begin("deleted game", riya, asif, STEPS))
    gone.ok("resign", game=club.begin("deleted player", gone, riya, TRADE))


def play_the_guru(club):
    asif = club.players[1]
    for seed, level in enumerate(["easy", "casual", "greedy", "medium", "hard", "master"]):
        options = {"level": level, "seed": seed, "think_ms": 20, "pace_ms": 0, "side": "blue"}
        game = club.begin(level, asif, rules={"first": "toss"} if seed == 0 else {}, **options)
        state = asif.ok("sync", game=game)
        if state["turn"] == "red":
            state = asif.expect("state", game=game, turn="blue")
        if level == "easy":
            asif.ok("hint", game=game)
        asif.ok("move", **first_hop(state))
        asif.ok("resign", game=game)


def stay_away(club):
    """Needs a short reconnection window."""
    riya, leaver = club.players[0], club.players[4]
    lost = club.begin("abandoned", riya, leaver, TRADE, clock=TIMED)
    paused = club.begin("absence", leaver, riya, TRADE)
    leaver.drop()
    riya.expect("state", game=lost, status="finished")
    same(riya.ok("sync", game=paused)["pause"], "absence")


def leave_unfinished(club):
    riya, asif, odd = club.players[:3]
    club.agree(club.begin("agreed pause", riya, asif, TRADE, clock=TIMED), "pause", riya, asif)
    club.begin("waiting", odd, side="blue", clock=TIMED)
    club.begin("practice", odd, None, STEPS, opponent="self", practice=True)
    club.begin("hidden, in play", asif, odd, STEPS, listed=False)
    club.begin("before the Guru's turn", odd, None, STEPS[:1], level="easy", pace_ms=1500)


def play_until_killed(club):
    """These hops are only in the journal, and that only in the write-ahead log."""
    riya, asif = club.players[:2]
    club.begin("timed, in play", riya, asif, TRADE, clock=TIMED)
    game = club.begin("mid-chain", asif, riya, position=CHAIN)
    same(asif.ok("move", **hop(asif.ok("sync", game=game), 20, 22))["chain"], 22)


def visit_by_terminal(club):
    """Gives the file in which the terminal client remembers its two players."""
    with User() as user:
        for name in "Earlier", "Latest":
            play = user.play(club.server, "--self", "--name", name, "--new").type("c4-c5")
            club.games[f"terminal {name}"] = re.search(r"Game (\w{6})", play.finish())[1]
        with open(f"{user.home.name}/.local/state/battisi-client/servers") as file:
            return file.read().replace(f":{club.server.port}\t", ":PORT\t")


def visit_as_engine(club):
    """Gives the file in which `battisi bot` remembers its player."""
    with User() as user:
        engine = ["--", BIN / "battisi", "engine", "--level", "easy"]
        address = f"127.0.0.1:{club.server.port}"
        bot = user.start("bot", address, "--pin", PIN, "--name", "Engine", *engine)
        file = Path(user.home.name, ".local/state/battisi-client/bots")
        bot.until(file.exists, "its token")
        return file.read_text().replace(f":{club.server.port}\t", ":PORT\t")


def visit_from_python(club, protocol):
    """Gives the file in which the Python package remembers its player."""
    with User() as user:
        env = user.env | {"PYTHONPATH": str(protocol / "python")}
        command = [sys.executable, "-B", protocol / "examples/five_lines.py"]
        flags = [f"127.0.0.1:{club.server.port}", "--pin", PIN, "--name", "পাইথন"]
        with Program(*command, *flags, env=env) as bot:
            file = python_token_file(user.home.name, club.server, "পাইথন")
            bot.until(file.exists, "its token")
            return file.read_text()
