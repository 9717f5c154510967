"""Checks lines against protocol/schema.json, and also for fields that it does not describe.

The server's lines must pass the released schema too.
"""

import functools
import json
from pathlib import Path

import jsonschema

from . import released_schema
from .checks import check

SCHEMA = json.loads((Path(__file__).resolve().parents[3] / "protocol/schema.json").read_text())
Validator = jsonschema.Draft202012Validator


def _strict(node):
    """With references filled in, which is faster, and with no unknown fields allowed."""
    if isinstance(node, list):
        return [_strict(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _strict(SCHEMA["$defs"][node["$ref"].removeprefix("#/$defs/")])
    closed = {"additionalProperties": False} if "properties" in node else {}
    return {key: _strict(value) for key, value in node.items()} | closed


STRICT = {name: _strict(node) for name, node in SCHEMA["$defs"].items() if "." in name}


def check_reply(request_type, reply):
    """That it is an error, or of the type that the schema gives for such a request."""
    if reply["type"] != "error":
        wanted = STRICT[f"reply.{request_type}"]["properties"]["type"]["const"]
        check(reply["type"] == wanted, f"the reply to {request_type} is no {wanted}: {reply}")


# Field by field, since most of a state repeats the one before and jsonschema is slow.
@functools.lru_cache(maxsize=65536)
def _complaint(definition, key, value):
    schema = STRICT[definition]["properties"].get(key)
    if schema is None:
        return "is not in the schema"
    return next((error.message for error in Validator(schema).iter_errors(json.loads(value))), None)


def validate(line, kind="message"):
    """`kind` is "message" for a decoded line from the server, and "request" for one to it."""
    definition = f"{kind}.{line.get('type')}"
    check(definition in STRICT, f"the schema has no {definition}: {line}")
    missing = [key for key in STRICT[definition]["required"] if key not in line]
    check(not missing, f"{missing} missing from {line}")
    for key, value in line.items():
        complaint = _complaint(definition, key, json.dumps(value))
        check(not complaint, complaint and f"{key}: {complaint}, in {line}")
    if kind == "message":
        released_schema.validate(line)
