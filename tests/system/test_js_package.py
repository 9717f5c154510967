"""The npm package installs with no network, and the manual's samples work outside the checkout."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.checks import Checks, check, same
from support.client import player, welcomed
from support.events import created, event_text
from support.programs import NODE, Program
from support.proxy import Proxy
from support.server import PIN, ROOT, UNLIMITED

load_tests = checks = Checks()

PACKAGE = ROOT / "protocol/js"
MANUAL = (ROOT / "docs/clients.md").read_text()
SCOREBOARD, PLAYER, BULK = re.findall(r"```js\n(.*?)```", MANUAL, re.S)
TSC = [NODE, ROOT / "tests/web/node_modules/typescript/bin/tsc", "--strict", "--noEmit"]
TSC += ["--checkJs", "--module", "nodenext", "--target", "es2022"]

TYPED = """
import { connect, type Hop, placeOf, Refusal } from "battisi";
const client = await connect("localhost", { name: "Mou", pin: "0427" });
const state = await client.ask("create", { level: "easy", rules: { draw_turns: 20 } });
const [from, to, over]: Hop = state.legal[0];
await client.ask("move", { game: state.game, seq: state.seq, from, to });
for await (const { points } of client.all("standings", { event: "e1" })) points.toFixed();
client.on("challenge", (challenge) => challenge.from.name);
client.ask("ping").catch((error) => error instanceof Refusal && error.cause?.length);
placeOf(over ?? to).x;
"""
SLIPS = {
    "pin:": "pim:",
    "level:": "levle:",
    "draw_turns": "draw_turn",
    ", seq: state.seq": "",
    "state.legal": "state.legals",
    "{ points }": "{ point: points }",
    '"standings"': '"sync"',
    '"challenge"': '"challenges"',
    "from.name": "from.nmae",
    "over ?? to": "over",
}


def shell(folder, command):
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "npm_config_offline": "true"}
    env |= {f"npm_config_{name}": "false" for name in ("audit", "update_notifier")}
    done = subprocess.run(
        command, shell=True, cwd=folder, env=env, capture_output=True, text=True, timeout=120
    )
    check(done.returncode == 0, f"{command}: {done.stdout}{done.stderr}")


@contextlib.contextmanager
def project():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "package.json").write_text("{}")
        yield Path(folder)


def documented(start):
    return re.search(f"`({start}[^`]*)`", MANUAL)[1]


def run(folder, sample, address):
    (folder / "sample.mjs").write_text(sample.replace('"localhost"', f'"{address}"'))
    return Program(NODE, "sample.mjs", cwd=folder)


def plays_a_game(folder, server):
    check(not (folder / "node_modules/battisi").is_symlink(), "it is only linked")
    with run(folder, PLAYER, f"localhost:{server.port}") as bot:
        game, winner, reason = re.fullmatch(r"(\w{6}) (\w+) wins: (\w+)\n", bot.finish()).groups()
    result = player(server).ok("sync", game=game)["result"]
    same((result["winner"] or "nobody", result["reason"]), (winner, reason))


@checks.with_server(*UNLIMITED)
def from_a_file_it_plays_a_game_and_its_types_find_slips(server):
    version = re.search(r"battisi VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    with project() as folder:
        shell(folder, documented("npm pack").replace("./", f"{ROOT}/"))
        shell(folder, documented(r"npm install \./"))
        installed = folder / "node_modules/battisi"
        same(json.loads((installed / "package.json").read_text())["version"], version)
        same((installed / "LICENSE").read_text(), (ROOT / "LICENSE").read_text())
        plays_a_game(folder, server)

        right = {"scoreboard.mjs": SCOREBOARD, "player.mjs": PLAYER, "typed.mts": TYPED}
        wrong = {f"slip{n}.mts": TYPED.replace(*slip) for n, slip in enumerate(SLIPS.items())}
        for name, source in (right | wrong).items():
            (folder / name).write_text(source)
        said = subprocess.run([*TSC, *right, *wrong], cwd=folder, capture_output=True, timeout=120)
        blamed = set(re.findall(r"^([^\s(]+)", said.stdout.decode(), re.M))
        check(blamed == set(wrong), said.stdout.decode())


@checks.with_server(*UNLIMITED)
def from_a_git_url_it_plays_a_game(server):
    with project() as folder:
        shutil.copytree(PACKAGE, folder / "origin/battisi/protocol/js")
        who = "-c user.name=Riya -c user.email=riya@battisi.invalid"
        shell(folder / "origin/battisi", f"git init && git add . && git {who} commit -m Sources")
        shell(folder, documented("git clone").replace("/path/to", f"{folder}/origin"))
        for each in "origin", "battisi":
            shutil.rmtree(folder / each)
        plays_a_game(folder, server)


@checks.with_server(*UNLIMITED)
def the_scoreboard_follows_an_event_through_a_restart(server):
    check(max(sample.count("\n") for sample in (SCOREBOARD, PLAYER)) < 25, "a sample is too long")
    ids = [welcomed(server, name=f"Guest {n}", pin=PIN, says_ready=True).id for n in range(14)]
    event = created(server, entrants=ids)
    with project() as folder, Proxy(server) as proxy:
        shutil.copytree(PACKAGE, folder / "node_modules/battisi")
        with run(folder, SCOREBOARD, proxy.address) as board:
            board.says("Friday Cup, round 0\n", "\n\n")
            same(board.output.count(" Guest "), 14)
            event_text(server, "next", event)
            board.says("Friday Cup, round 1\n")
            proxy.cut(stay_down=True)
            server.restart()
            event_text(server, "result", event, 1, "red")
            proxy.mend()
            board.until(lambda: re.search(r"round 1\n1\. Guest \d+ 1\n", board.output), "a winner")


@checks.with_server(*UNLIMITED)
def games_in_bulk_go_to_a_file(server):
    riya = player(server)
    event_text(server, "next", created(server, entrants=[riya.id, "guru:easy"]))
    game = riya.expect("state")["game"]
    riya.ok("resign", game=game)
    before = PLAYER[: PLAYER.index("client.on")] + 'import fs from "node:fs";\n'
    with project() as folder:
        shutil.copytree(PACKAGE, folder / "node_modules/battisi")
        with run(folder, f"{before}{BULK}client.close();", f"127.0.0.1:{server.port}") as sample:
            same(sample.finish(), "")
        (line,) = (folder / "cup.jsonl").read_text().splitlines()
    same(json.loads(line)["game"], game)
