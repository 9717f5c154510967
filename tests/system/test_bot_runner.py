"""`battisi bot` on a server, and `battisi engine`."""

import json
import signal
from pathlib import Path

from support.admin import admin_list
from support.checks import Checks, check, eventually, same
from support.client import history, player, welcomed
from support.engines import RANDOM, processes_of, unruly
from support.events import created, event_text, shown
from support.programs import User
from support.proxy import Proxy
from support.python_package import PYTHON, Pupil, battisi, engine_line
from support.server import BIN, PIN, UNLIMITED, run

load_tests = checks = Checks()

CROWDED = "_.r.__..r_.b.b.bbbbb.brb.bbbbb.b.b._.r.__..._ r 0"  # 317,906 turns

# It keeps each line in a file, and answers with what the test puts in another.
GUIDED = """
import os, sys, time
for number, line in enumerate(sys.stdin):
    open(f"{sys.argv[1]}.{os.getpid()}.{number}", "w").write(line)
    print(f"asked {sys.argv[1]}.{os.getpid()}.{number}", file=sys.stderr, flush=True)
    for _ in range(6000):
        if os.path.exists(sys.argv[1]):
            break
        time.sleep(0.01)
    answer = open(sys.argv[1]).read()
    os.remove(sys.argv[1])
    print(answer, flush=True)
"""


def seated(user, server, *flags, engine=RANDOM, name="Robo"):
    flags = ("--pin", PIN, "--name", name, "--startup-ms", "0", *flags)
    return user.start("bot", f"127.0.0.1:{server.port}", *flags, "--", *engine)


class Guided:
    def __init__(self, user, server):
        self.file = Path(user.home.name, "answer")
        self.bot = seated(user, server, engine=[PYTHON, "-c", GUIDED, self.file])
        self.bot.says("connected to")

    def asked(self):
        start = self.bot.says("asked ").seen
        return json.loads(Path(self.bot.says("\n").output[start : self.bot.seen - 1]).read_text())

    def answer(self, text):
        self.file.with_suffix(".new").write_text(text)
        self.file.with_suffix(".new").rename(self.file)
        eventually(lambda: not self.file.exists(), "the engine to answer")


def challenged(host, **terms):
    game = host.ok("challenge", player="Robo", side="blue", **terms)["game"]
    return host.expect("state", game=game, status="playing")


@checks.with_server(*UNLIMITED)
def it_plays_the_guru_and_is_the_same_player_when_started_again(server):
    with User() as user:
        printed = seated(user, server, "--level", "greedy", "--games", "2").finish()
        for side in "red", "blue":
            same(printed.count(f" as {side} against Guru (greedy): "), 1)
        seated(user, server, "--level", "best").says("cannot play the Guru").finish(status=1)
        seated(user, server, "--join", "ZZZZZZ").says("cannot join ZZZZZZ").finish(status=1)
        seated(user, server, "--event", "e9").says("cannot enter e9").finish(status=1)
        missing = user.start("bot", f"127.0.0.1:{server.port}", "--startup-ms=30000", "--", "nobot")
        missing.says("was not found").finish(status=1)
        user.start("bot", "localhost").says("expected -- and then the COMMAND").finish(status=2)
        (entry,) = player(server).ok("players", name="Robo")["players"]
        same((entry["bot"], processes_of(user)), (True, {}))


@checks.with_server(*UNLIMITED)
def an_engine_is_told_the_game_and_at_most_a_thousand_turns(server):
    host = player(server)
    with User() as user:
        engine = Guided(user, server)
        state = challenged(host, clock={"base_ms": 90_000, "increment_ms": 2000})
        opening = battisi.Position()
        asked = engine.asked()
        same(sorted(map(tuple, asked.pop("turns"))), sorted(opening.turns()))
        check(4000 < asked.pop("budget_ms") <= 4500, asked)
        same(asked.pop("clock")["increment_ms"], 2000)
        told = {"game": state["game"], "position": str(opening), "rules": state["rules"]}
        same(asked, told | {"start": str(opening), "played": [], "more": False})
        engine.answer("c4-c5")
        seq = host.expect("state", ply=1)["seq"]
        host.ok("turn", game=state["game"], seq=seq, path=[27, 17])
        same(engine.asked()["played"], [[17, 22], [27, 17]])
        host.ok("resign", game=state["game"])
        challenged(host, position=CROWDED)
        asked = engine.asked()
        same((len(asked["turns"]), asked["more"]), (1000, True))


@checks.with_server(*UNLIMITED)
def it_comes_through_outages_and_never_plays_a_stale_answer(server):
    host = player(server)
    with User() as user, Proxy(server) as proxy:
        engine = Guided(user, proxy)
        game = challenged(host)["game"]
        engine.asked()
        proxy.cut(stay_down=True)
        engine.bot.says("trying to return")
        engine.answer("a4-a5")  # Chosen in the outage, and sent after it.
        proxy.mend()
        host.ok("turn", game=game, seq=host.expect("state", ply=1)["seq"], path=[29, 24])

        engine.asked()
        proxy.lose_replies()
        engine.answer("a5-a4")  # It counts, but the bot never hears so.
        host.ok("turn", game=game, seq=host.expect("state", ply=3)["seq"], path=[24, 29])
        proxy.cut()
        same(len(engine.asked()["played"]), 4)

        server.restart()
        host = welcomed(server, token=host.token)
        host.expect("state", status="playing")
        engine.answer("b4-b5")
        host.ok("turn", game=game, seq=host.expect("state", ply=5)["seq"], path=[29, 24])
        played = [str(battisi.Turn(each["path"])) for each in history(host, game)]
        same(played, ["a4-a5", "e6-e5", "a5-a4", "e5-e6", "b4-b5", "e6-e5"])

        engine.asked()
        host.ok("resign", game=game)  # What it is thinking about must not reach the next game.
        second = challenged(host)["game"]
        same(engine.asked()["game"], second)


@checks.with_server(*UNLIMITED)
def a_failure_loses_that_game_alone(server):
    host = player(server)
    with User() as user:
        engine = Guided(user, server)
        challenged(host)
        engine.answer("c4-d5")
        same(host.expect("state", status="finished")["ruling"], "engine_failed")
        engine.bot.says("answered illegally", "c4 to d5 is not one step", "lost as red")
        challenged(host)
        engine.answer("[17,22]")
        same(host.expect("state", ply=1)["last"]["path"], [17, 22])


@checks.with_server(*UNLIMITED)
def it_leaves_no_process_and_keeps_its_seat_when_it_is_stopped(server):
    host = player(server)
    with User() as user:
        table = host.ok("create")["game"]
        for stop in signal.SIGINT, signal.SIGKILL:
            bot = seated(user, server, "--join", table, engine=unruly("clings")).says("playing")
            eventually(lambda: len(processes_of(user)) >= 5, "the engine's descendants")
            bot.process.send_signal(stop)
            bot.finish(status=0 if stop == signal.SIGINT else -stop)
            eventually(lambda: not processes_of(user), "all to end")
        first = seated(user, server).says("playing")
        second = seated(user, server).says("playing")
        check("--name" in first.finish(status=1), first.output)
        host.ok("resign", game=table)
        second.says(f"{table} won as blue")


@checks.with_server(*UNLIMITED)
def bots_of_both_kinds_play_an_event_through_a_restart(server):
    rules = ("--rules", "capture_target=3,draw_turns=20")
    event = created(server, "--auto", "0", "--games", "2", *rules, format="round-robin")
    with User() as user, Pupil() as pupil, Proxy(server) as proxy:
        guru = [BIN / "battisi", "engine", "--level", "easy"]
        bots = [
            seated(user, proxy, "--event", "friday cup", engine=unruly("dawdles")),
            seated(user, proxy, "--event", event, engine=guru, name="Sparring"),
            pupil.play(proxy, "--event", event),
        ]
        for bot in bots:
            bot.says("entered Friday Cup")
        event_text(server, "next", event)
        bots[0].says(": playing as")
        server.restart()
        for bot in bots:
            bot.says("Friday Cup has finished").finish()
    same(sum(standing["points"] for standing in shown(server)["standings"]), 6)
    same(admin_list(server, "games"), [])


@checks.plain
def the_guru_as_an_engine_obeys_the_rules_of_each_line():
    forced = battisi.Position(rules="forced_capture").play("c4-c5")
    positions = [battisi.Position(), forced, battisi.Position(CROWDED)]
    for level in "easy", "hard", "master":
        lines = "\r\n".join(engine_line(each).strip() for each in positions) + "\n\n"
        done = run("battisi", "engine", "--level", level, "--nodes", "500", input=lines)
        same((done.returncode, len(done.stdout.splitlines())), (0, len(positions)))
        for position, answer in zip(positions, done.stdout.splitlines()):
            position.play(json.loads(answer))
    for line, told in [
        ("hello\n", "line 1: it is not a JSON object"),
        ("{}\n", "it has no game"),
        (engine_line(forced, start=battisi.Position()), "do not lead to position"),
        ("[" * (2 << 20), "over 1048576 bytes"),
    ]:
        done = run("battisi", "engine", "--level", "easy", input=line)
        check(done.returncode == 1 and told in done.stderr, done)
