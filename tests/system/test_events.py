"""Events and ratings on the wire, against the real daemon and its database."""

import json
import shutil

from support.admin import admin
from support.archive import archive, fetch, ids, sql, status, won_by_red
from support.checks import Checks, check, eventually, same, without
from support.client import first_hop, player, returning, welcomed
from support.events import created, event_text
from support.events import shown as shown_on_box
from support.release import LATEST, UpgradedServer, kept
from support.server import ROOT, UNLIMITED, Server

load_tests = checks = Checks()
HOUR = {"base_ms": 3600000}


def organiser(server):
    client = player(server, "Didi")
    admin(server, "grant", client.id)
    return client


def event_with(didi, entrants, **terms):
    terms = {"name": "Friday", "format": "swiss", "clock": HOUR} | terms
    event = didi.ok("admin_event_create", **terms)["event"]
    didi.ok("admin_event_enter", event=event, players=entrants)
    return event


def every(client, type, key, **fields):
    page = client.ok(type, **fields)
    found = page[key]
    while page["next"] is not None:
        page = client.ok(type, **fields, **{"from": page["next"]})
        found += page[key]
    return found


def shown(client, event):
    return [every(client, kind, kind, event=event) for kind in ("standings", "pairings")]


def red_wins_the_round(didi, event, clients):
    """`clients` are by id."""
    didi.ok("admin_event_next", event=event)
    for pairing in every(didi, "pairings", "pairings", event=event):
        if pairing["score"] is None:
            state = didi.ok("sync", game=pairing["game"])
            for side in "red", "blue":
                state = clients[pairing[side]].ok("move", **first_hop(state))
            clients[pairing["blue"]].ok("resign", game=pairing["game"])


def rated_event(server, rounds_played):
    """A round robin of four, which has three rounds."""
    didi = organiser(server)
    clients = {each.id: each for each in (player(server, name) for name in "ABCD")}
    event = event_with(didi, list(clients), format="round-robin", rated=True)
    for _ in range(rounds_played):
        red_wins_the_round(didi, event, clients)
    return didi, event, clients


@checks.with_server(*UNLIMITED)
def a_client_that_knows_only_the_releases_messages_plays_an_event_to_its_end(server):
    """Each line that it gets is held to the released schema."""
    didi, old = organiser(server), player(server)
    terms = {"format": "round-robin", "games": 2, "auto_ms": 0, "rules": {"capture_target": 1}}
    event = event_with(didi, [old.id, "guru:easy,nodes=1", "guru:casual,nodes=1"], **terms)
    didi.ok("admin_event_next", event=event)
    ended = set()
    while len(ended) < 4:
        state = old.expect("state")
        if state["result"]:
            ended.add(state["game"])
        elif state["turn"] == state["you"]:
            old.send("move", **first_hop(state))
    eventually(lambda: didi.ok("event", event=event)["status"] == "finished", "the end")
    standings, pairings = shown(didi, event)
    same(sum(each["points"] for each in standings), 6)
    same({each["game"] for each in pairings if old.id in (each["red"], each["blue"])}, ended)


@checks.with_server(*UNLIMITED)
def an_event_and_its_ratings_outlast_a_kill_and_their_games(server):
    didi, event, clients = rated_event(server, 2)
    same([status(server)[key] for key in ("running_events", "open_events")], [1, 0])
    check('battisi_events{status="running"} 1' in fetch(server, "/metrics")[1], "the metric")
    game = ids(server.data, "--event", event)[0]
    check("unfinished event" in archive(server.data, "delete", "--yes", game, status=1), "a game")
    refusal = archive(server.data, "delete", "--yes", "--player", "p2", status=1)
    check("unfinished event" in refusal, refusal)
    server.restart()
    didi = returning(server, didi)
    red_wins_the_round(didi, event, {id: returning(server, each) for id, each in clients.items()})
    before = shown(didi, event), didi.ok("ratings")["players"]
    same([each["games"] for each in before[1]], [3] * 4)
    for game in ids(server.data, "--event", event):
        archive(server.data, "delete", "--yes", game)
    server.restart()
    didi = returning(server, didi)
    same((shown(didi, event), didi.ok("ratings")["players"]), before)
    didi.ok("admin_event_result", event=event, round=1, board=1, result="blue")
    check(shown(didi, event)[0] != before[0][0], "the standings are corrected")
    check(didi.ok("ratings")["players"] != before[1], "the ratings are corrected")


@checks.plain
def a_released_swiss_keeps_its_tie_breaks_and_a_new_one_caps_unplayed_wins():
    def buchholz_of_winner(event):
        return shown_on_box(server, event)["standings"][0]["buchholz"]

    with UpgradedServer(LATEST) as server:
        # The winner has 3 of 3, one of them a bye, and met players who have 1 and a half.
        same(buchholz_of_winner("e1"), 1.5 + 3)
        event = created(server, entrants=["p6", "p8", "p9"])
        for _ in range(3):
            event_text(server, "next", event)
            board = [each for each in shown_on_box(server, event)["pairings"] if each["blue"]][-1]
            winner = "red" if board["red"] < board["blue"] else "blue"
            event_text(server, "result", event, 1, winner)
        same(buchholz_of_winner(event), 2 + 1 + 1.5)


@checks.with_server(*UNLIMITED)
def a_deleted_player_leaves_no_name_in_standings_or_ratings(server):
    didi, event, clients = rated_event(server, 3)
    points = [each["points"] for each in shown(didi, event)[0]]
    clients["p2"].drop()
    eventually(lambda: len(didi.ok("players", online=True)["players"]) == 4, "A to go")
    archive(server.data, "delete", "--yes", "--player", "p2")
    server.restart()
    didi = returning(server, didi)
    standings = shown(didi, event)[0]
    same([each["points"] for each in standings], points)
    check("A" not in [each["name"] for each in standings], standings)
    same(sorted(each["name"] for each in didi.ok("ratings")["players"]), ["B", "C", "D"])


@checks.with_server(*UNLIMITED)
def only_the_games_of_finished_events_expire(server):
    didi, _, clients = rated_event(server, 3)
    running = event_with(didi, list(clients))
    red_wins_the_round(didi, running, clients)
    kept, before = ids(server.data, "--event", running), shown(didi, "e1")
    server.stop()
    sql(server.data / "battisi.db", "UPDATE games SET finished = finished - 172800000")
    server.command += ["--keep-days", "1"]
    server.start()
    eventually(lambda: ids(server.data) == kept, "the expiry")
    same(shown(returning(server, didi), "e1"), before)


@checks.with_server(*UNLIMITED)
def a_rescue_keeps_events_and_ratings(server):
    didi, event, clients = rated_event(server, 2)
    didi.ok("admin_season")
    won_by_red(server, rated=True, clock=HOUR)
    before = shown(didi, event), every(didi, "ratings", "players")
    server.stop()
    archive(server.data, "rescue")
    server.start()
    didi = returning(server, didi)
    same((shown(didi, event), every(didi, "ratings", "players")), before)
    red_wins_the_round(didi, event, {id: returning(server, each) for id, each in clients.items()})
    eventually(lambda: didi.ok("event", event=event)["status"] == "finished", "the end")
    same(event_with(didi, ["guru:easy"]), "e2")


@checks.with_server(*UNLIMITED)
def the_longest_pages_fit_a_line(server):
    """The client fails on a longer line."""
    didi = organiser(server)
    names = ["𝐀" * 23 + chr(0x20000 + number) for number in range(40)]
    entrants = [didi.ok("admin_add", name=name)["player"]["id"] for name in names]
    terms = {"name": "𝐀" * 60, "rated": True, "boards": 128, "turn_ms": 86400000, "rounds": 39}
    for _ in range(6):
        event = event_with(didi, entrants, auto_ms=86400000, **terms)
    didi.ok("admin_event_next", event=event)
    for board in range(1, 21):
        didi.ok("admin_event_result", event=event, board=board, result="draw")
    same([len(each) for each in shown(didi, event)], [40, 20])
    same(len(every(didi, "ratings", "players")), 40)
    same(len(didi.ok("events")["events"]), 5)
    for each in didi.ok("events")["events"]:
        didi.ok("admin_event_change", event=each["event"], real_boards=True, pinned=True)
    same(len(didi.ok("events")["events"]), 5)


@checks.with_server(*UNLIMITED)
def clients_are_told_the_plan_and_the_tie_breaks(server):
    didi = organiser(server)

    def plan(**terms):
        reply = didi.ok("event_plan", **terms)
        return reply["rounds"], reply["most_entrants"]

    same(plan(format="swiss", entrants=3), (3, 256))
    same(plan(format="knockout", entrants=9), (4, 256))
    same(plan(format="round-robin", entrants=300), (63, 64))
    same(plan(format="round-robin", entrants=5, games=100), (5, 20))
    same(didi.ask("event_plan", format="knockout", entrants=4, rounds=2)["field"], "rounds")
    entrants = [didi.ok("admin_add", name=name)["player"]["id"] for name in ("Mina", "M1na", "Ali")]
    event = event_with(didi, entrants)
    state = didi.ok("event", event=event)
    same((state["rounds"], state["expected_rounds"]), (None, 3))
    same(state["tie_breaks"], ["buchholz", "sonneborn_berger", "beads"])
    mina, twin, ali = (each["looks"] for each in didi.ok("standings", event=event)["standings"])
    same((mina == twin, mina == ali), (True, False))
    didi.ok("admin_event_next", event=event)
    same(didi.ok("event", event=event)["rounds"], 3)


@checks.with_server(*UNLIMITED)
def what_is_deleted_is_shown_no_longer(server):
    red, blue, game = won_by_red(server, rated=True, clock={"base_ms": 600000})
    event = created(server, entrants=[red.id, blue.id])
    event_text(server, "end", event)
    red.ok("offer", game=game, kind="rematch")

    def names():
        pages = red.ok("ratings", **{"from": 1}), red.ok("players", online=True)
        people = [each for page in pages for each in page["players"]]
        people += red.ok("standings", event=event)["standings"]
        return [each["name"] for each in people + [red.ok("sync", game=game)["players"]["blue"]]]

    same(names().count("Asif"), 4)
    archive(server.data, "delete", "--player", blue.id, "--yes")
    same(names().count("Asif"), 0)
    archive(server.data, "delete", game, "--yes")
    red.refused("no_such_game", "sync", game=game)


@checks.plain
def an_upgrade_marks_the_rulings_that_merges_had_made_someone_s_own():
    token = json.loads((ROOT / "tests/data/version_5.json").read_text())["token"]
    with Server(*UNLIMITED) as server:
        server.stop()
        file = shutil.copy(ROOT / "tests/data/version_5.db", server.data / "battisi.db")
        sql(file, "UPDATE games SET ruling = 'organiser' WHERE id = 'FEVKS4'")
        sql(file, "INSERT INTO players (id, name, merged_into) VALUES (900, '', 2)")
        columns = "time, by_player, action, game, event, detail"
        entries = "(0, 900, 'result', 'FEVKS4', 1, 'red'), (0, 3, 'event_result', NULL, 2, ?)"
        ((round_, board),) = sql(
            file,
            "SELECT round, board FROM pairings WHERE event = 2 AND 'p3' IN (red, blue)"
            " AND red_halves NOT NULL LIMIT 1",
        )
        sql(file, f"INSERT INTO audit ({columns}) VALUES {entries}", f"{round_}.{board}.1 draw")
        server.start()
        didi = welcomed(server, token=token)
        same(didi.ok("sync", game="FEVKS4")["own_ruling"], True)
        for event, wanted in ("e1", (1, 1)), ("e2", (round_, board)):
            marked = [each for each in shown(didi, event)[1] if each.get("own_ruling")]
            same([(each["round"], each["board"]) for each in marked], [wanted])


@checks.plain
def a_version_5_database_opens_whole():
    expected = json.loads((ROOT / "tests/data/version_5.json").read_text())
    with Server(*UNLIMITED) as server:
        server.stop()
        shutil.copy(ROOT / "tests/data/version_5.db", server.data / "battisi.db")
        server.start()
        didi = welcomed(server, token=expected["token"])
        for event, wanted in expected["events"].items():
            kept(wanted, shown(didi, event), event)
        same(without("looks", every(didi, "ratings", "players")), expected["ladder"])
        same(didi.ok("ratings")["season"], 2)
        didi.ok("admin_event_result", event="e3", board=1, result="red")
        same([each["games"] for each in didi.ok("ratings")["players"]], [4, 4])


@checks.plain
def a_version_9_database_opens_whole():
    """It has cards, a locked name, an entrant who was taken out, and a pinned real-boards event."""
    expected = json.loads((ROOT / "tests/data/version_9.json").read_text())
    with Server(*UNLIMITED) as server:
        server.stop()
        shutil.copy(ROOT / "tests/data/version_9.db", server.data / "battisi.db")
        server.start()
        didi = welcomed(server, token=expected["token"])
        for request, reply in expected["replies"]:
            kept(reply, didi.ok(request.pop("type"), **request), "version 9")
        asif = welcomed(server, code=expected["card"])
        same(asif.ask("event_enter", event="e2")["cause"], "taken_out")
