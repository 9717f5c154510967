"""The Python package's bots on a server."""

import ast
import json
import signal
import socket
import subprocess

from support.admin import admin
from support.checks import Checks, check, eventually, same
from support.client import CHAIN, history, player, welcomed
from support.proxy import Proxy
from support.python_package import Pupil, battisi
from support.server import PIN, UNLIMITED

load_tests = checks = Checks()
# A shell's background job ignores Ctrl-C, and so would the bots that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# It tells what it knows, and thinks until the test gives it a turn.
GUIDED = """
    def choose(position, game):
        assert game.positions()[-1] == position
        print(f"asked after {len(game.played)}: {game.played[-1:]}, in {game.budget:.1f} s")
        return input()
"""


def challenged(host, bot, **options):
    """The first state of a game against a bot that has connected."""
    bot.until(lambda: "connected to" in bot.output, "its welcome")
    game = host.ok("challenge", player="bot", **options)["game"]
    return host.expect("state", game=game, status="playing")


def turn(host, state, text):
    return host.ok("turn", game=state["game"], seq=state["seq"], path=battisi.Turn.parse(text))


def sent(proxy, type):
    return [request for request in proxy.requests if request["type"] == type]


@checks.with_server(*UNLIMITED)
def it_plays_the_guru_and_is_the_same_player_when_started_again(server):
    with Pupil() as pupil, Proxy(server) as proxy:
        check("--pin" in pupil.start(proxy.address).finish(status=1), "no hint")
        check("PIN" in pupil.start(proxy.address, "--pin", "1111").finish(status=1), "no reason")
        code = f"battisi://join?h=127.0.0.1&p={proxy.port}&k={PIN}&v=1"
        printed = pupil.start(code, "--level", "greedy", "--games", "2").finish()
        for side in "red", "blue":
            same(printed.count(f" as {side} against Guru (greedy): "), 1)
        moves = [(request["game"], request["seq"]) for request in sent(proxy, "turn")]
        same((len(set(moves)), len(sent(proxy, "create"))), (len(moves), 2))

        pupil.start(proxy.address, "--level", "best").says("cannot play the Guru").finish(status=1)
        (entry,) = player(server).ok("players", name="bot")["players"]
        same(entry["bot"], True)
        (token,) = pupil.folder.glob(".local/state/battisi-python/*")
        same(token.stat().st_mode & 0o777, 0o600)
        token.write_text("0" * 32)
        pupil.start(f"http://{proxy.address}/#k={PIN}").says("as a new player", "connected to")


@checks.with_server(*UNLIMITED)
def it_takes_challenges_and_pairings_and_plays_them_together(server):
    host = player(server)
    with Pupil() as pupil:
        bot = pupil.play(server, "--games", "2")
        first = challenged(host, bot, position=CHAIN, side="blue", rules={"forced_chain": True})
        same(host.expect("state", turn="blue")["last"]["path"], [20, 22, 24])
        second = admin(server, "pair", "bot", host.id, "--clock", "5+0", "--strict")["game"]
        same(host.expect("state", game=second, ply=1)["turn"], "blue")
        third = host.ok("challenge", player="bot")["game"]
        host.expect("state", game=third, declined=True)
        host.ok("offer", game=second, kind="draw")
        host.expect("state", game=second, offer=None, status="playing")
        for game in first["game"], second:
            host.ok("resign", game=game)
            bot.says(f"{game} won as red against Riya ({host.id}): resigned")
        bot.finish()


@checks.with_server("--ping-ms", "500")
def it_gets_a_share_of_its_clock_and_answers_pings_while_it_thinks(server):
    source = """
        import os, time
        def choose(position, game):
            print("budget", round(game.budget), round(game.clock.increment))
            while not os.path.exists("enough"):
                battisi.perft(position, 2)
                time.sleep(0.01)
            return "c4-c5"
    """
    host = player(server)
    with Pupil(source) as pupil, Proxy(server) as proxy:
        bot = pupil.play(proxy)
        clock = {"base_ms": 120_000, "increment_ms": 4000}
        challenged(host, bot, side="blue", clock=clock)
        bot.says("budget 7 4")
        before = len(sent(proxy, "pong"))
        eventually(lambda: len(sent(proxy, "pong")) > before + 4, "five pongs")
        (pupil.folder / "enough").touch()
        host.expect("state", ply=1)
        same(len(proxy.arrivals), 1)
        for budget, terms in (10, {}), (6, {"turn_ms": 12_400}):
            state = challenged(host, bot, side="blue", clock={"base_ms": 3_600_000}, **terms)
            bot.says(f"budget {budget} 0")
            host.ok("resign", game=state["game"])


@checks.with_server(*UNLIMITED)
def it_comes_through_outages_and_never_plays_a_stale_answer(server):
    host = player(server)
    with Pupil(GUIDED) as pupil, Proxy(server) as proxy:
        bot = pupil.play(proxy)
        game = challenged(host, bot, side="blue")["game"]

        bot.says("asked after 0: (), in 1.0 s")
        proxy.cut(stay_down=True)
        bot.says("lost the server").type("a4-a5")  # Chosen in the outage, and sent after it.
        proxy.mend()
        state = host.expect("state", ply=1)

        turn(host, state, "e6-e5")
        bot.says("asked after 2: (<e6-e5>,)")
        proxy.lose_replies()
        bot.type("a5-a4")  # It counts, but the bot never hears so.
        turn(host, host.expect("state", ply=3), "e5-e6")
        proxy.cut()
        bot.says("asked after 4: (<e5-e6>,)")

        server.restart()
        host = welcomed(server, token=host.token)
        host.expect("state", status="playing")
        bot.type("c4-c5").says("asked after 4")  # The pause has raised the seq.
        bot.type("b4-b5")
        host.expect("state", ply=5)
        played = [str(battisi.Turn(each["path"])) for each in history(host, game)]
        same(played, ["a4-a5", "e6-e5", "a5-a4", "e5-e6", "b4-b5"])
        same(len(sent(proxy, "turn")), 3)

        proxy.cut(stay_down=True)
        host.ok("resign", game=game)
        proxy.mend()
        bot.says(f"{game} won as red")


@checks.with_server(*UNLIMITED)
def a_second_copy_takes_over_a_long_game_and_the_first_stays_away(server):
    host = player(server)
    with Pupil(GUIDED) as pupil, Proxy(server) as proxy:
        first = pupil.play(proxy)
        state = challenged(host, first, rules={"draw_turns": 200})
        first.type(*["e6-e5", "e5-e6"] * 45)
        for index in range(90):
            turn(host, state, ["a4-a5", "a5-a4"][index % 2])
            state = host.expect("state", ply=2 * index + 2)
        same(sent(proxy, "history"), [])
        second = pupil.play(proxy).says("connected to")
        check("--name" in first.finish(status=1), first.output)
        turn(host, state, "b4-b5")
        second.says("asked after 181: (<b4-b5>,)").type("e6-e5")
        host.expect("state", ply=182)
        check(len(sent(proxy, "history")) > 1, "the history had only one page")
        same(len(proxy.arrivals), 2)
        second.process.send_signal(signal.SIGINT)
        second.until(lambda: second.process.poll() is not None, "it to stop")
        check("Traceback" not in second.finish(status=130), second.output)


@checks.with_server(*UNLIMITED)
def it_ends_a_chain_that_another_client_left_open(server):
    with Pupil() as pupil:
        bot = pupil.play(server).says("connected to")
        (token,) = pupil.folder.glob(".local/state/battisi-python/*")
        own, host = welcomed(server, token=token.read_text()), player(server)
        bot.finish(status=1)
        for forced in False, True:
            game = own.ok("create", position=CHAIN, rules={"forced_chain": forced})["game"]
            host.ok("join", game=game)
            own.ok("move", game=game, seq=0, **{"from": 20, "to": 22})
        pupil.play(server)
        paths = [host.expect("state", turn="blue")["last"]["path"] for _ in range(2)]
        same(sorted(paths), [[20, 22], [20, 22, 24]])


@checks.with_server(*UNLIMITED)
def a_failure_loses_that_game_alone(server):
    source = """
        answers = iter([lambda: 1 / 0, lambda: "c4-d5", lambda: "c4-c5"])
        def choose(position): return next(answers)()
    """
    host = player(server)
    with Pupil(source) as pupil:
        table = host.ok("create", side="blue")["game"]
        bot = pupil.play(server, "--join", table.lower())
        bot.says("Traceback", "ZeroDivisionError", f"{table} lost as red").finish(status=1)
        same(host.expect("state", status="finished")["ruling"], "engine_failed")
        pupil.play(server, "--join", "ZZZZZZ").says("cannot join ZZZZZZ").finish(status=1)
    with Pupil(source.replace("lambda: 1 / 0, ", "")) as pupil:
        bot = pupil.play(server, "--name", "Other").says("connected to")
        host.ok("challenge", player="Other", side="blue")
        same(host.expect("state", status="finished")["ruling"], "engine_failed")
        bot.says("c4 to d5 is not one step")
        host.ok("challenge", player="Other", side="blue")
        same(host.expect("state", ply=1)["last"]["path"], [17, 22])


@checks.with_server(*UNLIMITED)
def it_stops_when_its_results_cannot_be_printed(server):
    with Pupil() as pupil, open("/dev/full", "w") as full:
        flags = [f"127.0.0.1:{server.port}", "--pin", PIN, "--level", "greedy", "--games", "9"]
        done = subprocess.run(
            pupil.command + flags, env=pupil.env, stdout=full, stderr=subprocess.PIPE, timeout=30
        )
    same((done.returncode, done.stderr.count(b"playing")), (1, 1))
    check(b"cannot print the result" in done.stderr and b"Traceback" not in done.stderr, done)


@checks.with_server(*UNLIMITED)
def it_is_one_player_under_every_name_of_its_server(server):
    with Pupil() as pupil:
        for host, pin in ("localhost", ["--pin", PIN]), ("127.0.0.1", []), ("127.1", []):
            pupil.start(f"{host}:{server.port}", *pin, "--level", "greedy").says("(p1)").finish()


@checks.with_server(*UNLIMITED)
def it_uses_an_editors_streams_and_plays_without_a_console(server):
    # As Thonny and IDLE do, whose own descriptors lead to the editor or nowhere.
    in_an_editor = """
        import atexit, io, os, sys
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), io.StringIO(), io.StringIO()
        shell = sys.stdout, sys.stderr
        atexit.register(lambda: os.write(1, repr([each.getvalue() for each in shell]).encode()))
        def choose(position):
            assert not os.path.sameopenfile(0, os.open(os.devnull, os.O_RDONLY))
            return position.turns()[0]
    """
    with Pupil(in_an_editor) as pupil:
        results, log = ast.literal_eval(pupil.play(server, "--level", "greedy").finish())
        check(" against Guru (greedy): " in results and "connected to" in log, (results, log))
        check("battisi.run(choose, [" in ast.literal_eval(pupil.start().finish())[1], "no hint")
    with Pupil() as pupil:
        flags = [f"127.0.0.1:{server.port}", "--pin", PIN, "--name", "Quiet", "--level", "greedy"]
        shut = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *pupil.command, *flags]
        same(subprocess.run(shut, env=pupil.env, timeout=30).returncode, 0)
        same(len(player(server).ok("list", name="Quiet", status="finished")["games"]), 1)


class Script:
    """A server that says what the test tells it to."""

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(30)
        self.port = self.listener.getsockname()[1]

    def accept(self):
        link, _ = self.listener.accept()
        with link:
            link.settimeout(30)
            self.lines = link.makefile("rwb")
        return self.expect("hello", bot=True)

    def welcome(self):
        names = {"player": {"id": "p1", "name": "bot"}, "server": {"name": "Chai\x1b[2J"}}
        return self.accept().reply("welcome", token="abc", games=[], **names)

    def expect(self, type, **fields):
        self.request = json.loads(self.lines.readline())
        check(({"type": type} | fields).items() <= self.request.items(), self.request)
        return self

    def say(self, type, **fields):
        self.lines.write(json.dumps({"v": 1, "type": type, **fields}).encode() + b"\n")
        self.lines.flush()
        return self

    def reply(self, type, **fields):
        return self.say(type, re=self.request["id"], **fields)


@checks.plain
def it_enters_an_event_and_stays_until_the_end():
    entry = {"event": "e1", "name": "Cup", "status": "open", "entered": True}
    script = Script()
    with Pupil() as pupil, script.listener:
        bot = pupil.play(script, "--event", "cup")
        script.welcome().expect("event_enter", event="cup").reply("entry", **entry)
        script.say("entry", **entry | {"event": "e2", "name": "Other", "status": "finished"})
        script.say("from_the_future").say("ping").expect("pong").lines.close()
        script.welcome().expect("event_enter", event="e1")
        script.reply("error", code="storage_unavailable", message="the disk is full")
        script.expect("event_enter").reply("error", code="not_allowed", message="it has begun")
        script.say("ping").expect("pong").say("entry", **entry | {"status": "finished"})
        bot.says("connected to Chai?[2J", "entered Cup", "Cup has finished").finish()

        bot = pupil.play(script, "--event", "e9")
        script.welcome().expect("event_enter").reply("error", code="x", message="no such event")
        bot.says("cannot enter e9: no such event").finish(status=1)


@checks.plain
def what_is_no_server_is_told_apart():
    script = Script()
    with Pupil() as pupil:
        with script.listener:
            for line, told in (b"SSH-2.0\n", "not a Battisi server"), (b"x" * 9000, "over 4096"):
                bot = pupil.play(script)
                script.accept().lines.write(line)
                script.lines.flush()
                bot.says(told).finish(status=1)
        pupil.play(script).says(f"cannot connect to 127.0.0.1:{script.port}").finish(status=1)
        pupil.start("localhost:0").says("the port must be from 1 to 65535").finish(status=2)


@checks.plain
def addresses_are_read_as_the_library_reads_them():
    from battisi.address import parse_address

    for text, wanted in {
        "chai.local": ("chai.local", 16032, None),
        "[::1]:7": ("::1", 7, None),
        "fe80::1%eth0": ("fe80::1%eth0", 16032, None),
        " BATTISI://join/?h=192.168.1.20&k=0427&new=1 ": ("192.168.1.20", 16032, "0427"),
        "http://10.0.0.1/play#k=0427": ("10.0.0.1", 80, "0427"),
        "a b": "is not HOST[:PORT]",
        "a..b": "is not HOST[:PORT]",
        "x" * 513: "512 characters",
        "https://10.0.0.1": "starts with battisi://join?",
        "http://192.0.2.1:16032/": "is not in 10/8",
        "battisi://join?h=010.0.0.1": "is not in 10/8",
        "battisi://join?h=10.0.0.1&h=10.0.0.2": "twice",
        "battisi://join?h=10.0.0.1&k=427": "4 digits",
        "battisi://join?h=10.0.0.1&v=2": "version '2'",
    }.items():
        try:
            same(parse_address(text), wanted)
        except ValueError as error:
            check(isinstance(wanted, str) and wanted in str(error), f"{text}: {error}")
