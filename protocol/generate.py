"""Writes schema.json from the structs, and the libraries' types and tables from the schema.

    generate.py DESCRIBE_PROTOCOL [FOLDER]

The build's target `schema` runs it, with the program that src/describe.cpp makes.
"""

import copy
import json
import re
import subprocess
import sys
from pathlib import Path

from writers import javascript, python
from writers.common import NOTICE, Schema, json_text, ref, replies

HERE = Path(__file__).resolve().parent
BOARD = "_[rb.]{3}__[rb.]{3}_[rb.]{25}_[rb.]{3}__[rb.]{3}_"
SYMBOL = "2-9A-HJ-NP-Z"
SECRET_LENGTHS = {"code": 10, "card": 12, "key": 16}


def text(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^{pattern}$"}


# The forms that a wire::Note names, and the C++ types that are neither objects nor words.
FORMS: dict[str, Schema] = {
    "request_id": {
        "description": "Chosen by the client, and returned as re. A string has at most 64 bytes.",
        "type": ["integer", "string"],
        "maxLength": 64,
    },
    "id": {"anyOf": [{"type": "null"}, ref("request_id")]},
    "game_id": text(f"[{SYMBOL}]{{6}}"),
    "any_case_game_id": text(f"[{SYMBOL}a-hj-np-z]{{6}}"),
    "event_id": text("e[0-9]+"),
    "player_choice": {
        "description": "An id, or a whole name that only one player has.",
        "type": "string",
    },
    "event_choice": {"description": "An id, or a name that only one event has.", "type": "string"},
    **{name: text(f"[{SYMBOL}]{{{length}}}") for name, length in SECRET_LENGTHS.items()},
    "pin": text("[0-9]{4}"),
    "given_pin": text("[0-9]{4}") | {"type": ["string", "integer"], "minimum": 0, "maximum": 9999},
    "date": text("[0-9]{4}-[0-9]{2}-[0-9]{2}"),
    "unix_time": {"description": "Unix milliseconds.", "type": "integer"},
    "only_true": {"const": True},
    "only_false": {"const": False},
    "players_ruling": {"enum": ["engine_failed"]},
    "board": text(BOARD),
    "position": {"description": "The 45 cells, the side to move and quiet."}
    | text(BOARD + " [rb] [0-9]{1,3}"),
    "point": {"description": "row * 5 + column.", "type": "integer", "minimum": 1, "maximum": 43}
    | {"not": {"enum": [4, 5, 9, 35, 39, 40]}},
    "hop": {"type": "array", "items": ref("point"), "minItems": 2, "maxItems": 3},
    "points": {"type": "number", "minimum": 0, "multipleOf": 0.5},
    "fine_points": {"type": "number", "minimum": 0, "multipleOf": 0.25},
    "score": {"type": "array", "items": ref("points"), "minItems": 2, "maxItems": 2},
}


DESCRIPTIONS = {
    "seats": "A free seat is null.",
    "push": "A message that may come unasked.",
    "repeatable": "Whether a request may be sent twice. Some may only with or without a field.",
    "paging": "The reply's next is the following request's key. Pages of one edition fit together.",
    "constants": "What every server has in common.",
}


def paging(described: dict[str, Schema]) -> Schema:
    """A reply with `next` is a page. Its items are its text, or else its only list."""
    table = {}
    for type, reply in replies(described).items():
        asked, page = described[f"request.{type}"]["properties"], described[reply]["properties"]
        if "next" in page:
            (key,) = {"from", "cursor"} & {*asked}
            (items,) = {"text"} & {*page} or [name for name in page if "items" in page[name]]
            edition = "edition" if "edition" in page else None
            table[type] = {"key": key, "items": items, "edition": edition}
    return {"const": table}


def schema_of(described: dict[str, Schema]) -> Schema:
    definitions: dict[str, Schema] = {}
    for kind, sender in ("request", "a client"), ("message", "the server"):
        lines = [ref(name) for name in described if name.startswith(f"{kind}.")]
        definitions[kind] = {"description": f"A line from {sender}.", "oneOf": lines}
    definitions |= sorted(described.items(), key=lambda each: "." not in each[0])
    definitions |= FORMS
    definitions["paging"] = paging(described)
    definitions["constants"]["const"]["secret_lengths"] = SECRET_LENGTHS
    for name, description in DESCRIPTIONS.items():
        definitions[name] = {"description": description} | definitions[name]
    welcomed = definitions["welcomed_player"] = copy.deepcopy(described["player"])
    welcomed["properties"]["name"] |= {"minLength": 1, "maxLength": 32}
    definitions["cause"] = {
        "description": "Tells the refusals of one code apart. Later servers may send more.",
        "enum": re.findall(r'"([a-z_]+)"', (HERE / "causes.hpp").read_text()),
    }
    if unknown := set(re.findall(r"#/\$defs/([\w.]+)", json.dumps(definitions))) - {*definitions}:
        sys.exit(f"FORMS of {__file__} lacks {', '.join(sorted(unknown))}")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": NOTICE,
        "title": "The Battisi wire protocol, version 1",
        "description": "One line, in either direction. Both ends ignore fields they do not know.",
        "anyOf": [ref("request"), ref("message")],
        "$defs": definitions,
    }


def main(describe_protocol: str, folder: Path) -> None:
    schema = schema_of(json.loads(subprocess.check_output([describe_protocol])))
    definitions = schema["$defs"]
    for name, content in {
        "schema.json": json_text(schema) + "\n",
        "js/wire.d.ts": javascript.types(definitions),
        "js/facts.js": javascript.facts(definitions),
        "python/battisi/messages.py": python.messages(definitions),
        "python/battisi/requests.py": python.requests(definitions),
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else HERE)
