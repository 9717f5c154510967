"""`battisi admin` and organisers on the wire, against the real daemon and its database."""

import json
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.admin import admin, admin_list, admin_text
from support.archive import archive, fetch, objects, overwrite_page, sql, status, won_by_red
from support.checks import Checks, check, eventually, same
from support.client import Client, first_hop, hop, player, returning, table, welcomed
from support.schema import SCHEMA
from support.server import UNLIMITED, Server, run

load_tests = checks = Checks()
LAST_BEAD = "_...__..._r.........rb............._...__..._ r 0"  # Red wins with 20-22.
MINUTE = {"base_ms": 60000}


def organiser(server, name="Didi"):
    client = player(server, name)
    admin(server, "grant", client.id)
    return client


@checks.with_server(*UNLIMITED)
def every_request_of_the_schema_has_a_command_and_is_refused_to_a_player(server):
    values = {"player": "p1", "into": "p1", "name": "X", "text": "X", "red": "p1", "blue": "p1"}
    values |= {"game": "K7QM2X", "result": "red", "side": "red", "seconds": 1}
    values |= {"event": "e1", "format": "swiss", "clock": MINUTE, "players": ["p1"], "board": 1}
    values |= {"from": 0, "data": "", "action": "switch_off"}
    commands = {"upload": "add", "add_list": "add", "free_name": "free"}
    requests = {name: each for name, each in SCHEMA["$defs"].items() if "request.admin_" in name}
    check(len(requests) >= 21, requests.keys())
    client = player(server)
    same(client.ok("players")["players"][0]["id"], "p1")
    for name, definition in requests.items():
        fields = {key: values[key] for key in definition["required"] if key != "type"}
        refusal = client.refused("not_allowed", name.removeprefix("request."), **fields)
        same(refusal["cause"], "not_organiser")
        if "admin_box" in name:  # Its page is for those who have no shell.
            continue
        command = name.removeprefix("request.admin_").removeprefix("event_")
        command = commands.get(command, command)
        is_of_event = "event_" in name and command not in ("pause", "resume")
        same(run("battisi", "event" if is_of_event else "admin", command, "--help").returncode, 0)
    same(admin_list(server, "log"), [])


@checks.with_server(*UNLIMITED, pin=None)
def what_organisers_did_survives_a_kill(server):
    pin = admin(server, "pin")["pin"]
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: b"settings reloaded" in server.logged(), "the reload")
    same(status(server)["pin"], pin)
    didi, rude, riya, asif = (welcomed(server, name=name, pin=pin) for name in "DRYA")
    key = admin(server, "key")["key"]
    didi.ok("organise", key=key)
    didi.ok("admin_ban", player="R")
    same(rude.expect("error")["cause"], "banned")
    code = didi.ok("admin_code", player=didi.ok("admin_add", name="Mou")["player"]["id"])["code"]
    game = didi.ok("admin_pair", red="Y", blue="A", clock=MINUTE, strict=True)["game"]
    for result in "red", "blue":
        didi.ok("admin_result", game=game, result=result)
    challenge = riya.ok("challenge", player=asif.id)["game"]
    didi.ok("admin_door", open=False)
    log = admin_list(server, "log")
    same([entry["action"] for entry in log][:4], ["door", "result", "result", "pair"])

    server.restart()
    same((admin_list(server, "log"), admin(server, "door")), (log, {"open": False, "pin": pin}))
    same(Client(server).refused("not_allowed", "hello", token=rude.token)["cause"], "banned")
    same(Client(server).refused("not_allowed", "hello", name="N", pin=pin)["cause"], "door_closed")
    same(Client(server).ok("hello", token=didi.token)["organiser"], True)
    same(Client(server).ok("hello", code=code)["player"]["name"], "Mou")
    riya, asif = returning(server, riya), returning(server, asif)
    asif.expect("challenge", game=challenge)
    same(asif.ok("sync", game=game)["result"], {"winner": "blue", "reason": "resigned"})
    riya.ok("organise", key=key)


@checks.with_server(*UNLIMITED, "--log-level", "debug")
def secrets_and_addresses_stay_where_they_belong(server):
    red, blue, game = won_by_red(server)
    key = admin(server, "key")["key"]
    secrets = [key, admin(server, "code", red.id)["code"], blue.ok("recovery")["code"]]
    didi = player(server, "Didi")
    didi.refused("not_allowed", "organise", key=secrets[1])
    didi.ok("organise", key=key)
    welcomed(server, code=secrets[1])
    same(didi.ok("admin_players")["players"][0]["address"], "127.0.0.1")
    with tempfile.NamedTemporaryFile("r") as sheet:
        printed = run("battisi", "status", "--sheet", sheet.name, "--data-dir", server.data)
        printed.check_returncode()
        public = [sheet.read(), fetch(server, "/metrics")[1], json.dumps(status(server))]
    public += [server.logged().decode(), admin_text(server, "log")]
    public.append(json.dumps(didi.ok("admin_log")))
    for kind in "text", "jsonl", "csv":
        public.append(archive(server.data, "export", "--format", kind))
    same([secret for secret in secrets if any(secret in text.upper() for text in public)], [])
    for seen in blue.ok("players"), didi.ok("players"), blue.ok("sync", game=game):
        check("127.0.0.1" not in json.dumps(seen), seen)


@checks.with_server(*UNLIMITED)
def the_commands_say_what_they_did_or_why_not(server):
    red, blue, state = table(server, clock=MINUTE, listed=False)
    game, twin = state["game"], player(server, "Riya")
    check("give an id, such as p1 or p3" in admin_text(server, "kick", "Riya", status=1), "twins")
    check("no player 'Nobody'" in admin_text(server, "ban", "Nobody", status=1), "nobody")
    check("settings fix the PIN" in admin_text(server, "pin", status=1), "a fixed PIN")
    check("red, blue, draw or abort" in admin_text(server, "result", game, "won", status=2), "word")
    same([each["game"] for each in admin_list(server, "games")], [game])
    check("paused" in admin_text(server, "pause", game.lower()), "the pause")
    admin(server, "time", game, "blue", -30)
    same(blue.ok("sync", game=game)["clock"]["blue_ms"], 30000)
    same(admin_text(server, "merge", twin.id, red.id), "Both are Riya (p1) now.\n")
    admin(server, "announce", "<b>চা</b> $(x) {}")
    same(blue.expect("announcement")["text"], "<b>চা</b> $(x) {}")
    admin_text(server, "announce", "a\x1b[2J", status=1)
    for number in range(25):
        admin(server, "add", f"Pupil {number}")
    same(len(admin_list(server, "players")), 27)
    same(len(admin_list(server, "players", "--find", "PUPIL 1")), 11)
    check("here from 127.0.0.1" in admin_text(server, "players"), "the address")
    check(f"the operator: time {game} blue -30" in admin_text(server, "log"), "the log")
    server.stop()
    check("is not running" in admin_text(server, "players", status=1), "no daemon")
    server.start()


@checks.with_server(*UNLIMITED)
def many_at_once_are_each_done_once(server):
    didi = organiser(server)
    with ThreadPoolExecutor(12) as pool:
        added = pool.map(lambda number: admin(server, "add", f"P{number}")["id"], range(36))
        ids = {didi.ok("admin_add", name="\U0001d400" * 32)["player"]["id"] for _ in range(24)}
        ids |= set(added)
    same((len(ids), len(admin_list(server, "log"))), (60, 61))
    didi.ok("admin_players", kept=True)  # The client checks that the longest names fit a line.
    for _ in range(3):
        didi.ok("admin_announce", text="\U0001d400" * 200)
    check(didi.ok("admin_log")["next"], "a next page")


@checks.with_server(*UNLIMITED)
def every_kind_and_ruling_goes_through_export_and_import(server):
    red, blue, state = table(server, position=LAST_BEAD, strict=True, clock=MINUTE, turn_ms=9000)
    overruled = red.ok("move", **hop(state, 20, 22))["game"]
    before = archive(server.data, "export")
    admin(server, "grant", blue.id)
    blue.ok("admin_result", game=overruled, result="draw")
    between = archive(server.data, "export")
    blue.ok("admin_result", game=overruled, result="blue")
    text = red.ok("record", game=overruled)["text"]
    for tag in 'Result "1-0"', 'Ruling "organiser"', 'RuledResult "0-1"', 'OwnRuling "true"':
        check(f"[{tag}]" in text, text)
    check("own_ruling" in archive(server.data, "list"), "the mark in a list")
    check("organiser who played in it" in archive(server.data, "show", overruled), "and in show")
    bot = welcomed(server, name="Bot", pin="0427", bot=True)
    state = bot.ok("create", level="hard", nodes=3000, pace_ms=0)
    bot.ok("move", **first_hop(state))
    bot.wait(lambda m: m.get("turn") == "red" and m.get("ply", 0) > 1, "the Guru's turn")
    bot.ok("resign", game=state["game"], ruling="engine_failed")
    absent = [admin(server, "add", name)["id"] for name in ("Mou", "Sen")]
    admin(server, "pair", *absent, "--strict", "--clock", "1", "--no-show-ms", 1000)
    eventually(lambda: len(objects(server.data, "list", "--result", "aborted")) == 1, "no-shows")

    def essence(data):
        games = objects(data, "export")
        for game in games:
            for each in game, *game["players"].values():
                each.pop("game", None), each.pop("id", None)
        return games

    games = essence(server.data)
    same([game["ruling"] for game in games], ["organiser", "engine_failed", "no_show"])
    same((games[1]["players"]["blue"]["nodes"], games[1]["turns"][1]["nodes"][0]), (3000, 3000))
    for format in "text", "jsonl":
        export = archive(server.data, "export", "--format", format)
        with tempfile.TemporaryDirectory() as data:
            for file in before, export, between, before:
                done = run("battisi", "archive", "import", "-", "--data-dir", data, input=file)
                same((done.returncode, done.stderr), (0, ""))
            same(essence(data), games)
            check("is sound" in archive(data, "check"), "the imported games")
    admin(server, "rename", red.id, "Renamed")
    archive(server.data, "import", "-", input=before + between)
    same([game["result"] for game in essence(server.data)], [game["result"] for game in games])


@checks.with_server(*UNLIMITED)
def deleting_a_player_clears_every_name_of_theirs(server):
    red, _, _ = won_by_red(server)
    admin(server, "merge", player(server, "Second Self").id, red.id)
    admin(server, "rename", red.id, "Third Name")
    admin(server, "announce", "THIRD NAME, once riya, beat Priyanka")
    admin(server, "grant", red.id)
    red.ok("admin_door", open=True)
    archive(server.data, "delete", "--name", "second self", "--yes")
    red.refused("not_allowed", "admin_log")
    admin(server, "kick", red.id)
    same(red.expect("error")["cause"], "kicked")
    log = admin_text(server, "log")
    check(log.count("(deleted)") == 9 and "(deleted), once (deleted), beat Priyanka" in log, log)
    server.stop()
    held = str(sql(server.data / "battisi.db", "SELECT * FROM players, audit, games")).lower()
    same([name for name in ("'riya", "second", "third") if name in held], [])
    server.start()


@checks.plain
def a_rescue_keeps_the_club():
    with Server(*UNLIMITED, "--backups", "0") as server:
        didi, rude = organiser(server), player(server, "Rude")
        won_by_red(server)
        twin = player(server, "Twin")
        admin(server, "merge", twin.id, didi.id)
        admin(server, "ban", rude.id)
        admin(server, "door", "closed")
        before = admin_list(server, "log")
        server.stop()
        file = Path(server.data, "battisi.db")
        [(root,)] = sql(file, "SELECT rootpage FROM sqlite_schema WHERE name = 'games'")
        overwrite_page(file, root)
        archive(server.data, "rescue")
        server.start()
        same((admin_list(server, "log"), admin(server, "door")["open"]), (before, False))
        same(returning(server, twin).ok("admin_players", name="RUDE")["players"][0]["banned"], True)
