"""Holds the server's messages to the released schema. New types, fields, codes and causes pass.

The browser tests run it as a program, which checks each line of standard input.
"""

import functools
import json
import sys

import jsonschema

from .checks import Failure, noted_failures
from .release import LATEST

DEFINITIONS = LATEST.fixture("schema.json")["$defs"]
DEFINITIONS["message.error"]["properties"] |= dict.fromkeys(("code", "cause"), {"type": "string"})


def _filled(node):
    """With references filled in, which is faster."""
    if isinstance(node, list):
        return [_filled(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _filled(DEFINITIONS[node["$ref"].removeprefix("#/$defs/")])
    return {key: _filled(value) for key, value in node.items()}


@functools.cache
def _validator(definition, key):
    return jsonschema.Draft202012Validator(_filled(DEFINITIONS[definition]["properties"][key]))


# Field by field, since most of a state repeats the one before and jsonschema is slow.
@functools.lru_cache(maxsize=65536)
def _field_complaint(definition, key, value):
    errors = _validator(definition, key).iter_errors(json.loads(value))
    return next((f"{key}: {error.message}" for error in errors), None)


def complaint(message):
    """Why a released client may refuse the message, or None."""
    definition = f"message.{message.get('type')}"
    if definition not in DEFINITIONS:
        return None
    schema = DEFINITIONS[definition]
    if missing := [key for key in schema["required"] if key not in message]:
        return f"{missing} missing"
    for key, value in message.items():
        if key not in schema["properties"]:
            continue
        if found := _field_complaint(definition, key, json.dumps(value)):
            return found
    return None


def validate(message):
    if found := complaint(message):
        noted_failures.append(f"against the released schema: {found}, in {message}")
        raise Failure(noted_failures[-1])


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        validate(json.loads(line))
