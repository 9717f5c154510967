"""The example bots, each played to the end of a game, and the docs' game through nc."""

import re
import sys
import tempfile
from pathlib import Path

from support.checks import Checks, check, same
from support.client import listed, player
from support.programs import Program
from support.proxy import Proxy
from support.server import BIN, PIN, ROOT, UNLIMITED

load_tests = checks = Checks()

EXAMPLES = ROOT / "protocol/examples"
BOTS = {
    "cpp": [BIN / "example_bot"],
    "python": [sys.executable, "-I", "-S", EXAMPLES / "bot.py"],  # Without any site package.
}


def start(language, folder, server, *arguments):
    return Program(*BOTS[language], "127.0.0.1", server.port, *arguments, cwd=folder)


def game_played(bot):
    with bot:
        printed = re.fullmatch(r"(\w{6}) (red|blue|nobody) wins: \w+\n", bot.finish())
    check(printed, bot.output)
    return printed[1]


def plays_the_guru_and_keeps_its_token(language, server):
    with tempfile.TemporaryDirectory() as folder, Proxy(server) as proxy:
        with start(language, folder, proxy, "1111") as refused:
            check("PIN" in refused.finish(status=1), refused.output)
        Path(folder, f"{language}-bot.token").touch(mode=0o600)
        Path(folder, f"{language}-bot.token").write_text("forgotten")
        first = game_played(start(language, folder, proxy, PIN, "greedy"))
        second = game_played(start(language, folder, proxy, "1111", "greedy"))
    games = [player(server).ok("sync", game=game) for game in (first, second)]
    check(first != second and all(game["result"] for game in games), games)
    same(games[0]["players"]["red"]["id"], games[1]["players"]["red"]["id"])


def goes_on_after_being_killed(language, server):
    host = player(server)
    game = host.ok("create")["game"]
    with tempfile.TemporaryDirectory() as folder:
        with start(language, folder, server, PIN):
            state = host.expect("state", status="playing")
        host.wait(lambda m: not m["players"]["blue"]["connected"], "the bot to drop")
        same(Path(folder, f"{language}-bot.token").stat().st_mode & 0o777, 0o600)
        bot = start(language, folder, server, PIN)
        host.ok("turn", game=game, seq=state["seq"], path=[15, 20])
        host.expect("state", ply=2)
        host.ok("resign", game=game)
        same(game_played(bot), game)


def add(language, test):
    def for_language(server):
        test(language, server)

    for_language.__name__ = f"the_{language}_bot_{test.__name__}"
    checks.with_server(*UNLIMITED)(for_language)


for each in BOTS:
    add(each, plays_the_guru_and_keeps_its_token)
    add(each, goes_on_after_being_killed)


@checks.with_server("--ping-ms", "600000")
def the_game_by_hand_works_as_written(server):
    page = (ROOT / "docs/clients.md").read_text().split("## Without a library")[0]
    hello, create, move, _end_chain, resign = re.findall(r'^\{"type".*', page, re.M)
    with Program("nc", "127.0.0.1", server.port) as nc:
        nc.type(hello, create).says('"type":"welcome"', '"unmoved":["red","blue"]}')
        game = re.search(r'"game":"(\w+)"', nc.output)[1]
        nc.type(move.replace("K7QM2X", game)).says('"path":[17,22]', '"last":{"side":"blue"')
        nc.type(resign.replace("K7QM2X", game)).says('"reason":"resigned"')


@checks.with_server()
def two_bots_meet_and_finish_at_the_default_rate_limit(server):
    with tempfile.TemporaryDirectory() as folder:
        with start("cpp", folder, server, PIN) as one, start("python", folder, server, PIN) as two:
            same(game_played(one), game_played(two))
    same([game["status"] for game in listed(player(server))], ["finished"])
