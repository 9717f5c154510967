"""Reading the schema's definitions, and naming them."""

import json
from typing import Any

Schema = dict[str, Any]

COLUMNS = 100
NOTICE = "Generated from the C++ structs by the build's target `schema`."
TABLES = ("repeatable", "paging", "constants")  # Definitions that hold facts, and are no types.


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def referred(node: Schema) -> str:
    return str(node["$ref"].removeprefix("#/$defs/"))


def replies(definitions: dict[str, Schema]) -> dict[str, str]:
    """The definition of what answers each type of request."""
    return {
        name.removeprefix("reply."): referred(node)
        for name, node in definitions.items()
        if name.startswith("reply.")
    }


def item_types(definitions: dict[str, Schema]) -> dict[str, Schema]:
    """What each paged request lists. That of a text is a piece of it."""
    answers, items = replies(definitions), {}
    for type, paging in definitions["paging"]["const"].items():
        member = definitions[answers[type]]["properties"][paging["items"]]
        items[type] = member.get("items", member)
    return items


def type_name(definition: str) -> str:
    """EndChainRequest for request.end_chain. Request alone would hide the browser's own."""
    name = {"request": "any_request", "message": "any_message"}.get(definition, definition)
    return "_".join(reversed(name.split("."))).title().replace("_", "")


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
