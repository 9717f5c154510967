"""protocol/schema.json against the docs and the code. support/client.py holds the daemon to it."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from support.admin import admin
from support.checks import Checks, Failure, check, same
from support.client import Client
from support.schema import SCHEMA, Validator, check_reply, validate
from support.server import BIN, PIN, ROOT, UNLIMITED

load_tests = checks = Checks()


def examples():
    """Each JSON object with a type, in a code block or span of the docs, and its page."""
    decoder = json.JSONDecoder()
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        text = page.read_text()
        for start in re.finditer(r'\{\s*"(v|type)"\s*:', text):
            try:
                yield page.name, decoder.raw_decode(text, start.start())[0]
            except ValueError as error:
                raise Failure(f"{page.name}: an example is not JSON: {error}") from None


def is_valid(line, kind):
    try:
        validate(line, kind)
    except Failure:
        return False
    return True


@checks.plain
def every_example_in_the_docs_is_valid():
    Validator.check_schema(SCHEMA)
    found = list(examples())
    check(len(found) >= 5, f"only {len(found)} examples were found")
    for page, line in found:
        check(Validator(SCHEMA).is_valid(line), f"{page}: {line}")
        check(is_valid(line, "request") or is_valid(line, "message"), f"{page}, strictly: {line}")


@checks.plain
def the_schema_and_the_libraries_types_are_what_the_structs_give():
    with tempfile.TemporaryDirectory() as folder:
        generate = [sys.executable, "-B", ROOT / "protocol/generate.py", BIN / "describe_protocol"]
        subprocess.run([*generate, folder], check=True, timeout=60)
        written = [file.relative_to(folder) for file in Path(folder).rglob("*.*")]
        same(len(written), 5)
        for name in written:
            is_fresh = Path(folder, name).read_text() == (ROOT / "protocol" / name).read_text()
            check(is_fresh, f"protocol/{name} is stale: build the target `schema`")


@checks.plain
def no_struct_with_a_type_is_left_out_of_the_catalogue():
    headers = ROOT / "protocol/include/battisi/protocol"
    code = "".join(header.read_text() for header in headers.glob("*.hpp"))
    of_requests = re.compile(r"namespace ([\w:]*(request|admin)) \{.*?// namespace \1", re.S)
    requests = "".join(found[0] for found in of_requests.finditer(code))
    requests += (headers / "common.hpp").read_text()
    for kind, part in ("request", requests), ("message", of_requests.sub("", code)):
        types = {f"{kind}.{name}" for name in re.findall(r' type = "(\w+)"', part)}
        listed = {each["$ref"].split("/")[-1] for each in SCHEMA["$defs"][kind]["oneOf"]}
        same(listed, types - {"message.unknown"})


@checks.with_server(*UNLIMITED)
def requests_get_the_replies_that_the_schema_names(server):
    client = Client(server)

    def ask(type, **fields):
        reply = client.ok(type, **fields)
        check_reply(type, reply)
        return reply

    ask("hello", name="Riya", pin=PIN)
    game = ask("create", opponent="self")["game"]
    for type in "hint", "history", "record", "resign":
        ask(type, game=game)
    for type in "ping", "list", "players", "recovery", "ratings", "rating_history", "events":
        ask(type)
    ask("organise", key=admin(server, "key")["key"])
    for type in "admin_players", "admin_games", "admin_log", "admin_losses", "admin_door":
        ask(type)
    event = ask("admin_event_create", name="Cup", format="swiss", clock={"base_ms": 60000})["event"]
    for type in "event", "event_enter", "standings", "pairings":
        ask(type, event=event)


@checks.plain
def wrong_lines_are_invalid():
    move = {"type": "move", "game": "K7QM2X", "seq": 0, "from": 17, "to": 22}
    check(is_valid(move, "request"), move)
    for line in (
        move | {"from": 4},
        move | {"seq": "0"},
        move | {"game": "K7QM20"},
        {"type": "move"},
        {"type": "create", "rules": {"forced": True}},
        {"v": 1, "type": "error", "code": "oops", "message": "?"},
    ):
        check(not Validator(SCHEMA).is_valid(line), line)
        check(not is_valid(line, "request") and not is_valid(line, "message"), line)
    check(not is_valid({"v": 1, "type": "ping", "extra": 1}, "message"), "an undescribed field")
