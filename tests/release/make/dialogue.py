"""A conversation with a new server that has every request about games, with every word."""

from support.client import CHAIN
from support.exchanges import Recorder
from support.release import PATIENT
from support.server import PIN, Server

# A new server has its own ids and times, and the Guru's advice may improve.
VARYING = {"token", "id", "server", "created", "red_ms", "blue_ms", "ms", "score", "tags", "turns"}
RULES = {"forced_capture": True, "forced_chain": True, "first": "blue", "capture_target": 8}
RULES |= {"draw_turns": 40, "stall": "count"}


def enter(ask):
    ask("Riya", "ping")
    ask("Riya", "list")
    ask("Riya", "hello", name="Riya")
    ask("Riya", "hello", name="Riya", pin="1111")
    ask("Riya", "hello", token="0" * 32)
    ask("Riya", "hello", name=" Riya ", pin=PIN)
    ask("Asif", "hello", name="Asif", pin=int(PIN), token=None)
    ask("Mina", "hello", name="Mina", pin=PIN)


def play_a_person(ask):
    game = ask("Riya", "create", opponent="open", side="red", position=CHAIN, listed=True)["game"]
    ask("Mina", "list", status="waiting", follow=True)
    ask("Riya", "move", game=game, seq=0, **{"from": 20, "to": 22})
    ask("Asif", "join", game=game)
    ask("Mina", "join", game=game)
    ask("Mina", "watch", game=game)
    for who, seq, to in [("Mina", 0, 22), ("Asif", 0, 22), ("Riya", 7, 22), ("Riya", 0, 43)]:
        ask(who, "move", game=game, seq=seq, **{"from": 20, "to": to})
    ask("Riya", "move", game=game, seq=0, **{"from": 20, "to": 22})
    ask("Riya", "end_chain", game=game, seq=1)
    ask("Asif", "accept", game=game, kind="draw")
    ask("Riya", "offer", game=game, kind="draw", seq=2)
    ask("Asif", "decline", game=game, kind="draw", seq=2)
    for kind in "takeback", "pause":
        ask("Riya", "offer", game=game, kind=kind)
        ask("Asif", "accept", game=game, kind=kind)
    seq = ask("Asif", "resume", game=game)["seq"]
    ask("Riya", "turn", game=game, seq=seq, path=[20, 22, 24])
    for type in "claim", "abort", "hint":
        ask("Riya", type, game=game)
    ask("Mina", "unwatch", game=game)
    ask("Asif", "resign", game=game)
    ask("Mina", "history", game=game, **{"from": 1})
    ask("Mina", "record", game=game, **{"from": 0})
    ask("Riya", "offer", game=game, kind="rematch")
    rematch = ask("Asif", "accept", game=game, kind="rematch")["rematch"]
    ask("Asif", "abort", game=rematch)
    ask("Mina", "list", status="finished", player="p1", cursor=None, follow=False)


def play_alone(ask):
    game = ask("Mina", "join")["game"]
    ask("Mina", "seat_guru", game=game, level="greedy")
    ask("Mina", "create", opponent="guru", clock=False, think_ms=10, pace_ms=0, seed=1)
    clock = {"base_ms": 60000, "increment_ms": 2000}
    ask("Mina", "create", level="hard", side="blue", rules=RULES, clock=clock)
    ask("Mina", "create", side="random", rules={"first": "toss", "stall": "draw"}, seed=5)
    game = ask("Mina", "create", opponent="self", practice=True, position=CHAIN)["game"]
    ask("Mina", "hint", game=game)
    ask("Mina", "create", opponent="self", listed=False)
    for who in "Mina", "Riya":  # Neither sees the practice game, and only Mina the hidden one.
        ask(who, "list", player="p3")
    ask("Mina", "sync", game="222222")
    ask("Mina", "create", level="nobody")
    ask("Mina", "no_such_request")


def record_requests():
    with Server(*PATIENT) as server:
        recorder = Recorder(server, VARYING)
        for part in enter, play_a_person, play_alone:
            part(recorder.ask)
    return recorder.exchanges
