"""Events on real boards and changes to events: from the box, and through restores and rescues."""

import json

from support.admin import admin, admin_text
from support.archive import archive, lose, with_its_indexes
from support.checks import Checks, check, same
from support.client import player
from support.events import created, event_text, on_box, shown
from support.season import facts_of
from support.season import player as quick_player
from support.server import UNLIMITED

load_tests = checks = Checks()


def organiser_with_guests(server, count):
    didi = quick_player(server, "Didi")
    admin(server, "grant", didi.id)
    return didi, [didi.ok("admin_add", name=f"Guest {n}")["player"]["id"] for n in range(count)]


@checks.with_server(*UNLIMITED)
def an_evening_on_real_boards_is_run_from_the_box(server):
    _, guests = organiser_with_guests(server, 4)
    create = "create", "Mela", "--format", "swiss", "--rated", "--rounds", 1
    check("--clock is required" in event_text(server, *create, status=2), "screens need a clock")
    event_text(server, *create, "--real-boards")
    event_text(server, "enter", "Mela", *guests)
    event_text(server, "next", "Mela")
    check("real boards" in event_text(server, "start", "Mela", status=1), "no game starts")
    event_text(server, "result", "Mela", 1, "red")
    event_text(server, "result", "Mela", 2, "blue", "--forfeit")
    same(shown(server)["status"], "finished")
    same(len(on_box(server, "ratings", "--json").splitlines()), 2)
    check("has a result" in event_text(server, "delete", "Mela", status=1), "it is kept")

    event_text(server, "reopen", "Mela", 1)
    same(on_box(server, "ratings", "--json"), "")
    event_text(server, "rename", "Mela", "Winter Mela")
    event_text(server, "rounds", "e1", 2)
    event_text(server, "pin", "e1")
    server.stop()
    server.start()
    state = player(server, "Riya").ok("event", event="Winter Mela")
    same([state[key] for key in ("status", "rounds", "pinned")], ["running", 2, True])
    event_text(server, "unpin", "e1")
    event_text(server, "use", "e1", "screens")
    event_text(server, "start", "e1")
    check("--abort" in event_text(server, "end", "e1", status=1), "it offers to abort")
    event_text(server, "end", "e1", "--abort")
    same([each["score"] for each in shown(server)["pairings"]], [[0, 0], [0, 1]])
    same(json.loads(event_text(server, "delete", created(server), "--json")), {"event": "e2"})
    same(len(event_text(server, "list", "--json").splitlines()), 1)
    log = admin_text(server, "log")
    for line in (
        "event_result e1 round 1, board 2, game 1: forfeit blue",
        "event_reopen e1 round 1, board 1, game 1",
        "event_rename e1 Winter Mela",
        "event_rounds e1 2",
        "event_pin e1",
        "event_unpin e1",
        "event_screens e1",
        "event_delete e2 Friday Cup",
    ):
        check(line + "\n" in log, f"{line} is not in {log}")


@checks.with_server(*UNLIMITED)
def only_organisers_change_events(server):
    riya, event = player(server, "Riya"), created(server)
    for type, more in ("reopen", {"board": 1}), ("change", {"pinned": True}), ("delete", {}):
        same(riya.ask(f"admin_event_{type}", event=event, **more)["cause"], "not_organiser")


@checks.with_server(*UNLIMITED)
def the_records_of_an_event_s_games_have_its_new_name(server):
    players = [player(server, name) for name in ("Riya", "Asif")]
    event = created(server, entrants=[each.id for each in players])
    event_text(server, "next", event)
    players[0].ok("resign", game=shown(server)["pairings"][0]["game"])
    event_text(server, "rename", event, "Finals")
    check('[Event "Finals"]' in event_text(server, "export", event, "--format", "text"), "its tag")


@checks.with_server(*UNLIMITED, "--backups", "0")
def a_rescue_or_a_restore_keeps_what_organisers_changed(server):
    didi, guests = organiser_with_guests(server, 8)

    def order(what, event="e1", **fields):
        didi.ok(f"admin_event_{what}", event=event, **fields)

    for event in "e1", "e2":
        terms = {"format": "swiss", "rounds": 1, "rated": True, "real_boards": True}
        didi.ok("admin_event_create", name="Mela", **terms)
        order("enter", event, players=guests)
        order("next", event)
    for board in 1, 2, 3, 4:
        order("result", board=board, result="red")
    order("change", "e2", pinned=True)
    archive(server.data, "backup", older := server.data / "older.db")
    order("reopen", board=1)
    order("reopen", board=2)
    order("result", board=2, result="draw")
    order("result", board=3, result="blue", forfeit=True)
    order("change", name="Winter Mela", rounds=3, pinned=True)
    order("delete", "e2")
    didi.close()
    before, _ = facts_of(server, didi.token)
    archive(server.data, "backup", newer := server.data / "newer.db")
    server.stop()
    file = server.data / "battisi.db"
    sound = file.read_bytes()

    def after_losing(*names):
        for side_file in server.data.glob("battisi.db-*"):
            side_file.unlink()
        file.write_bytes(sound)
        lose(server.data, *names)
        archive(server.data, "rescue", "--from", older)
        server.start()
        facts, losses = facts_of(server, didi.token)
        server.stop()
        same((names, facts), (names, before))
        return losses

    for table in "events", "pairings", "ledger":
        same(after_losing(table), [])
        losses = after_losing(*with_its_indexes(server.data, table))
        same([each for each in losses if each.get("event")], [])
    archive(server.data, "restore", newer, "--yes")
    server.start()
    same(facts_of(server, didi.token)[0], before)
