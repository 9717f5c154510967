"""wire.d.ts and facts.js of the npm package."""

import json
from collections.abc import Iterable

from .common import (
    COLUMNS,
    NOTICE,
    TABLES,
    Schema,
    item_types,
    json_text,
    ref,
    referred,
    replies,
    type_name,
)

LONGEST_TUPLE = 3


def type_text(node: Schema) -> str:
    if "$ref" in node:
        return type_name(referred(node))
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


def by_type(names: Iterable[str]) -> dict[str, Schema]:
    return {name.partition(".")[2]: ref(name) for name in names}


def types(definitions: dict[str, Schema]) -> str:
    parts = [f"// {NOTICE}\n"]
    for name, node in definitions.items():
        if not name.startswith("reply.") and name not in TABLES:
            parts.append(declaration(type_name(name), node))
    pushed = map(referred, definitions["push"]["oneOf"])
    for name, description, members in (
        ("Requests", "Each request", by_type(map(referred, definitions["request"]["oneOf"]))),
        ("Messages", "Each message", by_type(map(referred, definitions["message"]["oneOf"]))),
        ("Pushes", "Each message that may come unasked", by_type(pushed)),
        ("Replies", "What answers a request", {k: ref(v) for k, v in replies(definitions).items()}),
        ("Items", "What a paged request lists", item_types(definitions)),
    ):
        table = {"description": f"{description}, by its type.", "properties": members}
        parts.append(declaration(name, table | {"required": members}))
    return "\n".join(parts)


def facts(definitions: dict[str, Schema]) -> str:
    def constant(name: str, value: object, type: str = "") -> str:
        note = f"/** @type {{{type}}} */\n" if type else ""
        return note + json_text(value, label=f"export const {name.upper()} = ") + ";\n"

    repeatable = {type: when for type, when in definitions["repeatable"]["const"].items() if when}
    condition = "true | {with?: string, without?: string}"
    paging = "{key: string, items: string, edition: string | null}"
    kinds = {"standard_rules": 'import("./wire.js").Rules'}
    constants = definitions["constants"]["const"].items()
    parts = [
        f"// {NOTICE}\n",
        "".join(constant(name, value, kinds.get(name, "")) for name, value in constants),
        constant("repeatable", repeatable, f"Record<string, {condition}>"),
        constant("paging", definitions["paging"]["const"], f"Record<string, {paging}>"),
    ]
    return "\n".join(parts)
