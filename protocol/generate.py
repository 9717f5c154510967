"""Writes schema.json from the structs, and wire.d.ts from the schema.

    generate.py DESCRIBE_PROTOCOL [FOLDER]

The build's target `schema` runs it, with the program that src/describe.cpp makes.
"""

import copy
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

HERE = Path(__file__).resolve().parent
COLUMNS = 100
LONGEST_TUPLE = 3
BOARD = "_[rb.]{3}__[rb.]{3}_[rb.]{25}_[rb.]{3}__[rb.]{3}_"
SYMBOL = "2-9A-HJ-NP-Z"
NOTICE = "Generated from the C++ structs by the build's target `schema`."


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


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
    "code": text(f"[{SYMBOL}]{{10}}"),
    "card": text(f"[{SYMBOL}]{{12}}"),
    "key": text(f"[{SYMBOL}]{{16}}"),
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


def schema_of(described: dict[str, Schema]) -> Schema:
    definitions: dict[str, Schema] = {}
    for kind, sender in ("request", "a client"), ("message", "the server"):
        lines = [ref(name) for name in described if name.startswith(f"{kind}.")]
        definitions[kind] = {"description": f"A line from {sender}.", "oneOf": lines}
    definitions |= sorted(described.items(), key=lambda each: "." not in each[0])
    definitions |= FORMS
    definitions["seats"] = {"description": "A free seat is null."} | described["seats"]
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


def json_text(node: Any, indent: str = "", label: str = "") -> str:
    """On one line if it fits, and otherwise with a line for each member."""
    whole = indent + label + json.dumps(node)
    if len(whole) < COLUMNS or not isinstance(node, (dict, list)):
        return whole
    if isinstance(node, list):
        members, brackets = [json_text(item, indent + "  ") for item in node], "[]"
    else:
        members = [json_text(value, indent + "  ", f'"{key}": ') for key, value in node.items()]
        brackets = "{}"
    return f"{indent}{label}{brackets[0]}\n" + ",\n".join(members) + f"\n{indent}{brackets[1]}"


def type_name(definition: str) -> str:
    """EndChainRequest for request.end_chain. Request alone would hide the browser's own."""
    name = {"request": "any_request", "message": "any_message"}.get(definition, definition)
    return "_".join(reversed(name.split("."))).title().replace("_", "")


def type_text(node: Schema) -> str:
    if "$ref" in node:
        return type_name(node["$ref"].removeprefix("#/$defs/"))
    if "const" in node or "enum" in node:
        return " | ".join(map(json.dumps, node.get("enum", [node.get("const")])))
    if choices := node.get("anyOf", node.get("oneOf")):
        return " | ".join(map(type_text, choices))
    if isinstance(node["type"], list):
        return " | ".join(type_text(node | {"type": each}) for each in node["type"])
    if node["type"] != "array":
        return str({"integer": "number"}.get(node["type"], node["type"]))
    item, least, most = type_text(node["items"]), node.get("minItems", 0), node.get("maxItems")
    if most is None or most > LONGEST_TUPLE:
        return f"Array<{item}>"
    return "[" + ", ".join([item] * least + [item + "?"] * (most - least)) + "]"


def comment(node: Schema, indent: str = "") -> str:
    return f"{indent}/** {node['description']} */\n" if "description" in node else ""


def declaration(name: str, node: Schema) -> str:
    if "properties" not in node:
        choices = " " + type_text(node)
        if len(choices) > COLUMNS:
            choices = f" |{choices}".replace(" | ", "\n  | ")
        return f"{comment(node)}export type {name} ={choices};\n"
    members = ""
    for key, member in node["properties"].items():
        mark = "" if key in node.get("required", []) else "?"
        members += f"{comment(member, '  ')}  {key}{mark}: {type_text(member)};\n"
    return f"{comment(node)}export interface {name} {{\n{members}}}\n"


def typescript(definitions: dict[str, Schema]) -> str:
    parts = [f"// {NOTICE}\n"]
    for name, node in definitions.items():
        if not name.startswith("reply."):
            parts.append(declaration(type_name(name), node))
    for name, prefix, description in (
        ("Requests", "request.", "Each request, by its type."),
        ("Messages", "message.", "Each message, by its type."),
        ("Replies", "reply.", "What answers each type of request, unless an error does."),
    ):
        members = {
            key.removeprefix(prefix): node if "$ref" in node else ref(key)
            for key, node in definitions.items()
            if key.startswith(prefix)
        }
        table = {"description": description, "properties": members, "required": members}
        parts.append(declaration(name, table))
    return "\n".join(parts)


def main(describe_protocol: str, folder: Path) -> None:
    schema = schema_of(json.loads(subprocess.check_output([describe_protocol])))
    (folder / "schema.json").write_text(json_text(schema) + "\n")
    (folder / "wire.d.ts").write_text(typescript(schema["$defs"]))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else HERE)
