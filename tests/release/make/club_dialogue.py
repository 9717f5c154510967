"""A conversation with a new server that has every request, push and command of the club."""

from support.client import CHAIN
from support.exchanges import Recorder
from support.release import PATIENT
from support.server import PIN, Server

VARYING = {"server", "created", "time", "red_ms", "blue_ms", "detail"}
# Who has which side in an event is the server's choice.
SIDES = {"red", "blue", "side", "you", "players", "winner"}
CLOCK = {"base_ms": 600000, "increment_ms": 2000}
KIND = {"strict": True, "no_show_ms": 600000, "turn_ms": 300000, "clock": CLOCK}


def enter(talk):
    for name in "Riya", "Asif", "Teacher":
        talk.ask(name, "hello", name=name, pin=PIN, says_ready=True)
    talk.ask("Wall", "hello", name="Wall", pin=PIN, unlisted=True)
    talk.ask("Wall", "players", online=True, follow=True)
    talk.ask("Robo", "hello", name="Robo", pin=PIN, bot=True)
    talk.hear("Wall", "player", name="Robo")
    talk.ask("Wall", "players", name="ROB", follow=False, cursor=None)
    talk.ask("Teacher", "admin_log")
    talk.ask("Teacher", "organise", key="2" * 16)
    talk.ask("Teacher", "organise", key=talk.run("admin", "key")[0]["key"])
    talk.ask("Teacher", "admin_key")
    for type in "admin_grant", "admin_revoke":
        talk.ask("Teacher", type, player="Riya")


def challenge(talk):
    ask = talk.ask
    ask("Riya", "challenge", player="Nobody")
    ask("Asif", "challenge", player="p1", strict=True)
    game = ask("Asif", "challenge", player="p1", patient=True, position=CHAIN)["game"]
    talk.hear("Riya", "challenge")
    ask("Robo", "join", game=game)
    ask("Riya", "decline_challenge", game=game)
    ask("Asif", "challenge", player="p1")
    game = ask("Riya", "challenge", player="Robo")["game"]
    ask("Riya", "abort", game=game)
    talk.hear("Robo", "challenge_closed")

    ask("Wall", "list", follow=True)
    game = ask("Riya", "challenge", player="Asif", side="red", rated=True, **KIND)["game"]
    talk.hear("Asif", "challenge")
    ask("Asif", "join", game=game)
    talk.hear("Wall", "listing", status="playing")
    ask("Riya", "turn", game=game, seq=0, path=[17, 22])
    ask("Asif", "turn", game=game, seq=1, path=[27, 17])
    ask("Riya", "offer", game=game, kind="takeback")
    ask("Riya", "create", level="easy")
    ask("Riya", "review", game=game)
    ask("Asif", "resign", game=game, less={"rating", "rating_change", "provisional"})
    ask("Riya", "review", game=game, less={"done", "turns", "next"}, **{"from": 0})
    ask("Riya", "sync", game=game)
    ask("Riya", "ratings", bots=False, **{"from": 0})
    ask("Riya", "rating_history", player="Asif", **{"from": 0})
    ask("Wall", "list", name="riy", follow=False)
    return game


def rule(talk):
    ask = talk.ask
    game = ask("Robo", "create", level="easy", nodes=100, turn_ms=300000)["game"]
    ask("Robo", "resign", game=game, ruling="engine_failed")
    ask("Robo", "abort", game=ask("Robo", "join", patient=True)["game"])
    terms = KIND | {"rules": {"forced_capture": True}, "rated": True}
    game = ask("Teacher", "admin_pair", red="Riya", blue="p2", **terms)["game"]
    talk.hear("Riya", "notice")
    ask("Teacher", "admin_pause", game=game)
    ask("Riya", "resume", game=game)
    ask("Riya", "sync", game=game)
    ask("Teacher", "admin_time", game=game, side="red", seconds=-30)
    ask("Teacher", "admin_resume", game=game)
    ask("Teacher", "admin_games", cursor=None)
    ask("Teacher", "admin_result", game=game, result="draw")
    talk.hear("Asif", "notice", action="result")
    ask("Asif", "sync", game=game)
    game = ask("Teacher", "admin_pair", red="p3", blue="guru:easy", patient=True, nodes=100)["game"]
    ask("Teacher", "admin_result", game=game, result="red")
    ask("Teacher", "sync", game=game)


def hold_an_event(talk):
    ask = talk.ask
    ask("Wall", "events", follow=True)
    terms = {"rounds": 1, "games": 2, "openings": [CHAIN], "boards": 1, "auto_ms": 600000}
    terms |= {"rules": {"stall": "count"}, "no_show_ms": 600000, "turn_ms": 300000}
    terms |= {"name": "Later", "format": "swiss", "clock": CLOCK, "date": "2026-03-09"}
    ask("Teacher", "admin_event_create", **terms)
    talk.hear("Wall", "event")
    ask("Teacher", "admin_event_enter", event="Later", players=["Robo", "guru:easy,nodes=100"])
    ask("Teacher", "admin_event_leave", event="e1", player="Robo")
    ask("Teacher", "admin_event_next", event="e1")
    ask("Teacher", "admin_event_end", event="e1")
    ask("Riya", "event", event="e9")

    terms = {"format": "round-robin", "clock": CLOCK, "date": "2026-03-09", "rated": True}
    ask("Teacher", "admin_event_create", name="Friday", **terms)
    for who, type in ("Robo", "event_enter"), ("Robo", "event_leave"), ("Riya", "event_enter"):
        ask(who, type, event="Friday")
    ask("Asif", "event_enter", event="e2")
    ask("Teacher", "admin_event_next", event="e2")
    talk.hear("Riya", "entry", round=1, less=SIDES)
    ask("Teacher", "admin_event_next", event="e2")
    ask("Riya", "event_ready", event="e2", less=SIDES)
    ask("Riya", "event_ready", event="e2", ready=False, less=SIDES)
    ask("Teacher", "admin_event_pause", event="e2")
    ask("Riya", "event", event="e2")
    ask("Teacher", "admin_event_resume", event="e2")
    ask("Teacher", "admin_event_start", event="e2", board=1)
    game = talk.hear("Asif", "state", status="playing", less=SIDES)["game"]
    ask("Teacher", "admin_event_result", event="e2", board=1, result="red")
    ask("Asif", "resign", game=game, less=SIDES)
    talk.hear("Riya", "entry", status="finished")
    ask("Riya", "standings", event="e2", **{"from": 0})
    ask("Teacher", "admin_event_result", event="e2", round=1, board=1, number=1, result="draw")
    ask("Riya", "pairings", event="e2", round=1, less=SIDES, **{"from": 0})
    ask("Wall", "events", cursor=None, follow=False)


def keep_order(talk):
    ask = talk.ask
    ask("Teacher", "admin_announce", text="চা at five")
    talk.hear("Riya", "announcement")
    ask("Teacher", "admin_season")
    talk.hear("Riya", "notice", action="season")
    ask("Riya", "ratings")
    ask("Teacher", "admin_add", name="Dadi")
    ask("Teacher", "admin_rename", player="Robo", name="Robot")
    talk.hear("Robo", "notice", action="rename")
    ask("Teacher", "admin_kick", player="Robot")
    talk.hear("Robo", "error")
    ask("Teacher", "admin_ban", player="Robot")
    ask("Teacher", "admin_players", kept=True, online=False, cursor=None)
    ask("Teacher", "admin_unban", player="Robot")
    ask("Teacher", "admin_door", open=False)
    ask("Latecomer", "hello", name="Latecomer", pin=PIN)
    ask("Dadi", "hello", code=ask("Teacher", "admin_code", player="Dadi")["code"])
    ask("Teacher", "admin_door", open=True)
    ask("Teacher", "admin_pin")
    twin = ask("Twin", "hello", name="Twin", pin=PIN)["token"]
    ask("Teacher", "admin_merge", player="Twin", into="Dadi")
    talk.hear("Twin", "error")
    ask("Teacher", "admin_players", name="dad", less={"connected", "address"})
    ask("Twin again", "hello", token=twin, less={"token"})

    old = ask("Phone", "hello", name="Mover", pin=PIN)["token"]
    ask("New phone", "hello", code=ask("Phone", "recovery")["code"])
    ask("Third phone", "hello", token=ask("New phone", "recovery", revoke=True)["token"])
    ask("Old phone", "hello", token=old)
    ask("Teacher", "admin_log", cursor=None)


def use_the_box(talk):
    run = talk.run
    for name in "Joy", "Lata":
        run("admin", "add", name)
    for action in "grant", "revoke", "kick", "ban", "unban", "code":
        run("admin", action, "Joy")
    run("admin", "rename", "Joy", "Joya")
    run("admin", "add", "Spare")
    run("admin", "merge", "Spare", "Joya")
    run("admin", "players", "--all", "--find", "joy")
    kind = ["--clock", "5+3", "--rules", "forced_chain", "--no-show-ms", "600000"]
    kind += ["--turn-ms", "300000", "--rated"]
    game = run("admin", "pair", "Riya", "Asif", *kind, "--strict")[0]["game"]
    run("admin", "pause", game)
    run("admin", "time", game, "blue", "30")
    run("admin", "games")
    run("admin", "resume", game)
    run("admin", "result", game, "abort")
    for words in ["door", "closed"], ["door", "open"], ["pin"], ["announce", "Tea"], ["season"]:
        run("admin", *words)

    terms = ["--format", "knockout", "--games", "1", "--boards", "1", "--auto", "600"]
    run("event", "create", "Cup", *terms, *kind)
    run("event", "enter", "Cup", "Joya", "Lata", "guru:easy")
    run("event", "leave", "Cup", "guru:easy")
    run("event", "next", "Cup")
    for action in "pause", "resume":
        run("admin", action, "e3")
    run("event", "result", "e3", "1", "red", "--round", "1", "--game", "1")
    run("event", "create", "Called off", "--format", "swiss", "--rounds", "2", "--clock", "90s")
    run("event", "end", "e4")
    run("event", "create", "Blitz", "--format", "round-robin", "--clock", "3+2")
    run("event", "enter", "e5", "Riya", "Asif")
    for words in ["next", "e5"], ["start", "e5", "1"], ["end", "e5"]:
        run("event", *words)
    run("event", "list", less={"date"})


def use_the_terminal(talk, finished_game):
    server = ["SERVER", "--pin", PIN]
    talk.run("players", *server, "--all", "--find", "riy", less={"playing"})
    talk.run("events", *server, less={"date"})
    talk.run("events", *server, "e2", "--round", "1", less=SIDES | {"standings"})
    talk.run("watch", *server, finished_game)
    talk.run("review", *server, finished_game, less={"score", "mistake", "beads", "better"})


def record_club_requests():
    with Server(*PATIENT) as server:
        talk = Recorder(server, VARYING)
        enter(talk)
        rated_game = challenge(talk)
        for part in rule, hold_an_event, keep_order, use_the_box:
            part(talk)
        use_the_terminal(talk, rated_game)
    return talk.exchanges
