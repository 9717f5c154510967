"""Rated games and events count the beads at a stall, unless they or the server say otherwise."""

import json

from support.admin import admin, admin_list
from support.checks import Checks, same
from support.client import player
from support.programs import User
from support.server import run

load_tests = checks = Checks()

RATED = {"rated": True, "clock": {"base_ms": 600000}}


def stall_of(state):
    return state["rules"]["stall"]


def stall_of_event(server, *flags):
    terms = "--format", "swiss", "--clock", "5+3", "--json", "--data-dir", server.data
    made = run("battisi", "event", "create", "Cup", *terms, *flags)
    return stall_of(player(server).ok("event", event=json.loads(made.stdout)["event"]))


def stall_of_event_by_wire(server, **terms):
    teacher = player(server, "Teacher")
    admin(server, "grant", teacher.id)
    made = teacher.ok("admin_event_create", name="Cup", format="swiss", **terms)
    return stall_of(teacher.ok("event", event=made["event"]))


def stall_of_pairing(server, *flags):
    red, blue = player(server, "Mou"), player(server, "Tariq")
    admin(server, "pair", red.id, blue.id, "--clock", "5+3", *flags)
    return stall_of(admin_list(server, "games")[0])


@checks.with_server()
def every_way_to_a_contest_counts_beads(server):
    riya, asif = player(server, "Riya"), player(server, "Asif")
    same(stall_of(riya.ok("create")), "draw")
    same(stall_of(riya.ok("create", **RATED, rules={"forced_chain": True})), "count")
    same(stall_of(riya.ok("create", **RATED, rules={"stall": "draw"})), "draw")

    game = riya.ok("challenge", player="Asif", **RATED)["game"]
    same(stall_of(asif.ok("join", game=game)), "count")
    riya.ok("resign", game=game)
    riya.ok("offer", game=game, kind="rematch")
    asif.ok("accept", game=game, kind="rematch")
    same(stall_of(riya.ok("sync", game=riya.ok("sync", game=game)["rematch"])), "count")

    same(stall_of_event(server), "count")
    same(stall_of_event(server, "--rules", "forced_chain"), "count")
    same(stall_of_event(server, "--rules", "STALL=draw"), "draw")
    same(stall_of_event(server, "--real-boards"), "count")
    same(stall_of_event_by_wire(server, clock=RATED["clock"]), "count")
    same(stall_of_event_by_wire(server, real_boards=True, rules={"forced_chain": True}), "count")
    same(stall_of_event_by_wire(server, real_boards=True, rules={"stall": "draw"}), "draw")
    same(stall_of_pairing(server, "--rules", "forced_chain", "--rated"), "count")
    same(stall_of_pairing(server, "--rated", "--rules", "forced_chain"), "count")
    same(stall_of_pairing(server, "--rules", "forced_chain"), "draw")


@checks.with_server("--rules", "stall=draw")
def a_server_that_names_a_draw_keeps_it(server):
    same(stall_of(player(server).ok("create", **RATED)), "draw")
    same(stall_of_event(server, "--rules", "forced_chain"), "draw")
    same(stall_of_event(server, "--rules", "stall=count"), "count")
    same(stall_of_event_by_wire(server, real_boards=True), "draw")
    same(stall_of_pairing(server, "--rated", "--rules", "forced_chain"), "draw")


@checks.with_server("--rules", "forced_chain")
def a_server_that_names_other_rules_still_counts_beads(server):
    rules = player(server).ok("create", **RATED)["rules"]
    same((rules["forced_chain"], rules["stall"]), (True, "count"))


@checks.with_server("--rules", "stall=count")
def the_rules_of_a_friendly_game_are_relative_to_the_standard_ones(server):
    same(stall_of_pairing(server), "count")
    same(stall_of_pairing(server, "--rules", "forced_chain"), "draw")


@checks.with_server()
def a_terminal_that_asks_for_a_rated_game_joins_one_that_waits(server):
    game = player(server, "Riya").ok("create", **RATED)["game"]
    with User() as user:
        user.play(server, "--name", "Asif", "--rated", "--clock", "10").says(game)


@checks.with_server("--rules", "stall=count")
def a_terminal_s_friendly_rules_are_relative_to_the_standard_ones(server):
    game = player(server, "Riya").ok("create", rules={"forced_chain": True, "stall": "draw"})
    with User() as user:
        user.play(server, "--name", "Asif", "--rules", "forced_chain").says(game["game"])
