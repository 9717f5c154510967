"""The Python client as its users call it. test_libraries.py has the faults of the link."""

import os
import subprocess
import tempfile
import textwrap
from pathlib import Path
from xml.etree import ElementTree

from support.archive import archive, won_by_red
from support.checks import Checks, check, same
from support.client import CHAIN, player
from support.proxy import Proxy
from support.python_package import PACKAGE, Pupil, battisi
from support.server import PIN, ROOT, UNLIMITED

load_tests = checks = Checks()


def connect(server, **options):
    return battisi.connect(f"127.0.0.1:{server.port}", **{"name": "Mou", "pin": PIN} | options)


def raised(kind, action):
    try:
        action()
    except kind as error:
        return error
    check(False, f"no {kind.__name__}")


@checks.with_server(*UNLIMITED)
def the_manuals_client_lists_players_and_plays_a_game(server):
    manual = (ROOT / "docs/python.md").read_text()
    sample = manual.split("## A client")[1].split("```python\n")[1].split("```")[0]
    for number in range(12):
        player(server, f"Pupil {number}")
    with Pupil() as pupil:
        source = sample.replace("localhost", f"127.0.0.1:{server.port}").replace("0427", PIN)
        (pupil.folder / "bot.py").write_text(source)
        printed = pupil.start().finish()
    same(printed.count("Pupil"), 12)
    check("reason" in printed, printed)


@checks.with_server(*UNLIMITED)
def a_refusal_has_its_code_and_cause_and_the_client_goes_on(server):
    same(raised(battisi.Refused, lambda: connect(server, pin="1111")).error["tries_left"], 4)
    with connect(server) as client:
        game = client.ask("create", opponent="self")["game"]
        hop = {"game": game, "seq": 0, "from_": 17}
        refused = raised(battisi.Refused, lambda: client.ask("move", **hop, to=23))
        same((refused.code, refused.cause), ("illegal_move", "not_along_a_line"))
        for fields, code in [({"name": "x" * 5000}, "line_too_long"), ({"name": 7}, "bad_request")]:
            same(raised(battisi.Refused, lambda: client.ask("players", **fields)).code, code)
        raised(TypeError, lambda: client.ask("players", name=object()))
        raised(ValueError, lambda: client.all("sync", game=game))
        same(client.ask("move", **hop, to=22)["ply"], 1)
    same(raised(battisi.Refused, lambda: client.ask("list")).code, "timeout")
    with connect(server, name=None, pin=None, token=client.token) as again:
        same(again.welcome["games"], [game])


@checks.with_server(*UNLIMITED)
def a_request_that_timed_out_offline_is_not_sent_later(server):
    with Proxy(server) as proxy, connect(proxy, timeout=0.3) as client:
        proxy.cut(stay_down=True)
        same(next(iter(client))["type"], "disconnected")
        same(raised(battisi.Refused, lambda: client.ask("create")).code, "timeout")
        proxy.mend()
        same(next(iter(client))["type"], "welcome")
        same(list(client.pushes(timeout=0.3)), [])
        same([each["type"] for each in proxy.requests], ["hello", "hello"])


@checks.with_server(*UNLIMITED)
def exported_games_are_read_however_the_file_was_saved(server):
    red, _, won = won_by_red(server)
    open_chain = red.ok("create", opponent="self", position=CHAIN, rules={"forced_chain": True})
    red.ok("move", game=open_chain["game"], seq=0, **{"from": 20, "to": 22})
    lines = archive(server.data, "export", "--json").replace("Asif", "আসিফ")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.jsonl")
        for encoding, end in ("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n"):
            file.write_bytes(lines.replace("\n", end).encode(encoding))
            first, second = battisi.read_games(file)
            same((first.id, first.red, first.blue, str(first.result)), (won, "Riya", "আসিফ", "1-0"))
            same([each.count("red") for each in first.positions()], [16, 16, 15])
            same(second.result, None)
            same(second.positions(), [battisi.Position(CHAIN, "forced_chain")])
        for text, told in [
            (archive(server.data, "export"), "line 1: this looks like text records"),
            (lines + '{"game":"K7QM2X"}', "line 3: the game has no 'players'"),
            (lines[:-30], "line 2"),
        ]:
            file.write_text(text)
            error = raised(ValueError, lambda: list(battisi.read_games(file)))
            check(told in str(error), error)


@checks.plain
def a_position_is_a_picture_in_a_notebook():
    picture = ElementTree.fromstring(battisi.Position().play("c4-c5")._repr_svg_())
    red = {(each.get("cx"), each.get("cy")) for each in picture if each.get("fill") == "#c8372d"}
    same((len(red), ("0", "0") in red, ("0", "-2") in red), (16, True, False))
    same(picture[-1].text, "Blue to move")


@checks.plain
def a_sample_passes_mypy_and_a_misspelt_field_fails():
    sample = """\
        import battisi
        with battisi.connect("localhost", name="Mou") as client:
            points: float = sum(row["points"] for row in client.all("standings", event="e1"))
            for message in client:
                if message["type"] == "state":
                    print(message["legal"][0][1] + 1)
            client.ask("create", levle="easy")
            print(client.ask("create", level="easy")["boadr"])
    """
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.py").write_text(textwrap.dedent(sample))
        command = ["mypy", "--strict", "sample.py"]
        env = os.environ | {"MYPYPATH": str(PACKAGE)}
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    wrong = {line.split(":")[1] for line in done.stdout.splitlines() if ": error:" in line}
    same((wrong, done.stderr), ({"7", "8"}, ""))
