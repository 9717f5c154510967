"""Adds the club to a database: roles, bans, codes, rulings, ratings, challenges and events."""

import itertools

from games import STEPS, TIMED, TRADE
from support.admin import admin
from support.client import first_hop, welcomed
from support.exchanges import whole_reply
from support.server import PIN

PLAYERS = ["Anika", "বাবুল", "Chitra", "Dev", "=Esha"]
OTHERS = ["Teacher", "Deputy", "Former", "Rude", "Pest", "Pardoned", "Twin", "Mover", "Dead phone"]
OPENINGS = ["_rrr__rrr_rrrrr.rrrrr...bbbbb.bbbbb_bbb__bbb_ r 0"]


class Members:
    """By their first names. `secrets` has the keys, codes and tokens that are to be tried."""

    def __init__(self, club):
        self.club = club
        self.clients = {name: self.hello(name=name, pin=PIN) for name in PLAYERS + OTHERS}
        self.clients["Robo"] = self.hello(name="Robo", pin=PIN, bot=True)
        self.ids = {name: client.id for name, client in self.clients.items()}
        self.secrets = {}
        self.events = {}

    def __getitem__(self, name):
        return self.clients[name]

    def hello(self, **fields):
        """No board starts unasked."""
        return welcomed(self.club.server, says_ready=True, **fields)

    def come_back(self):
        self.clients = {name: self.hello(token=each.token) for name, each in self.clients.items()}

    def order(self, action, **fields):
        return self["Teacher"].ok(f"admin_{action}", **fields)

    def pair(self, kind, red, blue, turns=2, **terms):
        sides = {"red": self.ids[red], "blue": self.ids.get(blue, blue)}
        game = self.club.games[kind] = self.order("pair", **sides, clock=TIMED, **terms)["game"]
        self.play(game, turns)
        return game

    def seated(self, state, side):
        """None for the Guru."""
        player = state["players"][side]["id"]
        return next((each for each in self.clients.values() if each.id == player), None)

    def play(self, game, hops):
        state = self["Teacher"].ok("sync", game=game)
        while state["ply"] < hops:
            if mover := self.seated(state, state["turn"]):
                mover.ok("move", **first_hop(state))
            state = self["Teacher"].ok("sync", game=game)
        return state

    def create(self, name, format, entrants, **terms):
        terms = {"name": name, "format": format, "clock": TIMED, "no_show_ms": 3600000} | terms
        event = self.events[name] = self.order("event_create", **terms)["event"]
        self.order("event_enter", event=event, players=[self.ids.get(e, e) for e in entrants])
        return event

    def boards(self, event):
        """The games without a score."""
        pairings = whole_reply(self["Teacher"], "pairings", event=event)["pairings"]
        return [each for each in pairings if not each["score"]]

    def start(self, event):
        """The first game without a score. One that follows another starts by itself."""
        while not (board := self.boards(event)[0])["game"]:
            self["Teacher"].ask("admin_event_start", event=event, board=board["board"])
        self.club.games[event + " {round}.{board}.{number}".format(**board)] = board["game"]
        return board["game"]

    def settle(self, event, how):
        """The next game: played out, never begun, or on a real board with `how` as its result."""
        if how in ("red", "blue", "draw"):
            board = self.boards(event)[0]["board"]
            return self.order("event_result", event=event, board=board, result=how)
        game = self.start(event)
        if how == "no show":
            self["Teacher"].ok("watch", game=game)
            return self["Teacher"].expect("state", game=game, status="finished")
        state = self.play(game, 2)
        people = [each for side in ("blue", "red") if (each := self.seated(state, side))]
        if how == "agreed":
            return self.club.agree(game, "draw", *people)
        people[0].ok("resign", game=game)

    def play_round(self, event, *ways):
        self.order("event_next", event=event)
        for how in itertools.cycle(ways):
            if not self.boards(event):
                return
            self.settle(event, how)


def give_roles(members):
    server = members.club.server
    members.secrets["void key"] = admin(server, "key")["key"]
    for name in "Deputy", "Former":
        admin(server, "grant", name)
    admin(server, "revoke", "Former")
    members.secrets["key"] = admin(server, "key")["key"]
    members["Teacher"].ok("organise", key=members.secrets["key"])


def rate(members):
    """Two seasons, after which some have a rank and some are off the ladder."""
    club = members.club
    for red, blue in ("Rude", "Pest"), ("Twin", "Dev"), ("Mover", "Dead phone"):
        members[blue].ok("resign", game=members.pair(f"last season, {red}", red, blue, rated=True))
    members.order("season")
    members["Dev"].ok("resign", game=members.pair("bot's", "Robo", "Dev", rated=True))
    game = members.pair("corrected", "Anika", "Chitra", rated=True)
    members["Anika"].ok("resign", game=game)
    members.order("result", game=game, result="red")
    game = members.pair("own ruling", "Teacher", "Anika", rated=True)
    members.order("result", game=game, result="draw")
    terms = {"rated": True, "listed": False, "clock": TIMED}
    game = club.begin("hidden, rated", members["Anika"], members["Pardoned"], STEPS, **terms)
    members["Pardoned"].ok("resign", game=game)


def rule(members):
    club = members.club
    game = members.pair("engine failed", "Robo", "guru:medium", nodes=100, turn_ms=3600000)
    members["Robo"].ok("resign", game=game, ruling="engine_failed")
    members.order("result", game=members.pair("ruled out", "Dev", "Chitra"), result="abort")
    rules = {"capture_target": 1}
    game = club.begin("overruled", members["Dev"], members["=Esha"], TRADE, rules=rules)
    members.order("result", game=game, result="red")


def hold_events(members):
    members.ids["Dadi"] = members.order("add", name="Dadi")["player"]["id"]
    swiss = members.create("শুক্রবার Swiss", "swiss", PLAYERS, rated=True, no_show_ms=2000)
    members.play_round(swiss, "resigned", "agreed")
    members.play_round(swiss, "no show", "blue")
    members["Dev"].ok("event_leave", event=swiss)
    members.play_round(swiss, "resigned", "red")
    members.order("event_result", event=swiss, round=1, board=1, result="blue")
    club = members.club
    club.archive("delete", club.games[f"{swiss} 1.2.1"], "--yes")

    entrants = ["Teacher", "Dadi", "Twin", "Rude"]
    robin = members.create("Real boards", "round-robin", entrants, rated=True, date="2026-03-09")
    members.play_round(robin, "red", "draw")
    members.order("event_leave", event=robin, player="Rude")
    members.play_round(robin, "blue")
    members.play_round(robin, "red")

    knockout = members.create("Cup", "knockout", PLAYERS[:3])
    members.play_round(knockout, "agreed", "resigned")
    members.play_round(knockout, "resigned")

    entrants = ["Robo", "guru:medium,nodes=100"]
    match = members.create("Match", "round-robin", entrants, openings=OPENINGS)
    members.play_round(match, "resigned")

    cut_short = members.create("Cut short", "swiss", PLAYERS[1:], rounds=3)
    members.play_round(cut_short, "red", "draw")
    members.order("event_end", event=cut_short)


def keep_order(members):
    secrets = members.secrets
    members.order("rename", player="Rude", name="Polite")
    members.order("kick", player="Pardoned")
    members.order("ban", player="Pardoned")
    members.order("unban", player="Pardoned")
    members.order("ban", player="Pest")
    members.order("merge", player="Twin", into="Chitra")
    for name in "Pest", "Twin":
        secrets[f"token of {name}"] = members.clients.pop(name).token
    secrets["revoked token"] = members["Mover"].token
    recovery = members["Mover"].ok("recovery", revoke=True)
    secrets["used code"] = recovery["code"]
    members.clients["Mover"] = members.hello(code=recovery["code"])
    secrets["own code"] = members["Mover"].ok("recovery")["code"]
    secrets["organiser's code"] = members.order("code", player="Dead phone")["code"]


def leave_unfinished(members):
    club = members.club
    game = members.pair("organiser's pause", "Former", "Mover", strict=True, no_show_ms=3600000)
    members.order("time", game=game, side="red", seconds=90)
    members.order("time", game=game, side="blue", seconds=-30)
    members.order("pause", game=game)
    members.pair("rated, in play", "Former", "Pardoned", rated=True, turn_ms=3600000)
    members.pair("patient", "Rude", "Mover", patient=True)
    terms = {"side": "blue", "rated": True, "clock": TIMED}
    club.games["challenge"] = members["Rude"].ok("challenge", player="Mover", **terms)["game"]

    swiss = members.create("Running Swiss", "swiss", PLAYERS, rated=True, rounds=3)
    members.play_round(swiss, "red", "draw")
    members.order("event_next", event=swiss)
    members.play(members.start(swiss), 2)

    terms = {"openings": OPENINGS, "rules": {"forced_capture": True}, "turn_ms": 3600000}
    robin = members.create("Paused", "round-robin", ["Robo", "Dead phone", "Pardoned"], **terms)
    members.order("event_next", event=robin)
    members.play(members.start(robin), 1)
    members.order("event_pause", event=robin)

    entrants = ["Teacher", "Dadi", "Former", "Rude"]
    knockout = members.create("Running cup", "knockout", entrants, boards=1, auto_ms=3600000)
    members.order("event_next", event=knockout)
    members.settle(knockout, "blue")

    members.create("Next week", "swiss", ["Dadi", "guru:medium,nodes=100"], games=2, rounds=1)
    members.order("door", open=False)


def play_until_killed(members):
    """These are only in the write-ahead log."""
    members.play(members.start(members.events["Running Swiss"]), 3)
    members.order("rename", player="Former", name="Formerly")
