"""messages.py and requests.py of the Python package. They run on Python 3.9, with no packages."""

import json
import keyword
import textwrap

from .common import COLUMNS, NOTICE, Schema, item_types, referred, replies, type_name

PLAIN = {"integer": "int", "number": "float", "string": "str", "boolean": "bool", "null": "None"}
ENVELOPE = ("type", "v", "id")

MESSAGES = f'''"""The server's messages. {NOTICE}"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict, Union

if TYPE_CHECKING:
    from typing_extensions import NotRequired
'''

REQUESTS = f'''"""Facts about requests. {NOTICE}"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, overload

from . import messages as wire


class Paging(NamedTuple):
    key: str  # Of the request, for the reply's `next`.
    items: str
    edition: str | None
'''

CLASS = '''def is_repeatable(type: str, fields: Mapping[str, Any]) -> bool:
    when = _REPEATABLE.get(type, False)
    if isinstance(when, bool):
        return when
    return bool(fields.get(when["with"]) if "with" in when else not fields.get(when["without"]))


def _on_wire(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.removesuffix("_"): value for key, value in fields.items()}


class Requests(ABC):
    """Types `ask` and `all` by request. The field `from` is written `from_`."""

    @abstractmethod
    def _ask(self, type: str, fields: dict[str, Any]) -> Any:
        """The reply."""

    @abstractmethod
    def _all(self, type: str, fields: dict[str, Any]) -> Iterator[Any]:
        """The items of every page."""
'''


def listed(before: str, items: list[str], after: str, indent: str = "") -> str:
    """On one line if it fits, and otherwise with a line for each item."""
    whole = f"{indent}{before}{', '.join(items)}{after}\n"
    if len(whole) <= COLUMNS:
        return whole
    lines = "".join(f"{indent}    {item},\n" for item in items)
    return f"{indent}{before}\n{lines}{indent}{after}\n"


def docstring(node: Schema, indent: str) -> str:
    lines = textwrap.wrap(f'"""{node["description"]}"""', COLUMNS - len(indent))
    return "".join(f"{indent}{line}\n" for line in lines)


def literal(value: object) -> str:
    return json.dumps(value) if isinstance(value, (str, dict)) else repr(value)


class Types:
    """Spells the schema's types. Only objects and lists of words have names."""

    def __init__(self, definitions: dict[str, Schema], module: str, list_type: str) -> None:
        self._definitions, self._module, self._list = definitions, module, list_type

    def choices(self, node: Schema) -> list[str]:
        if "$ref" in node:
            target = self._definitions[referred(node)]
            is_named = "properties" in target or "enum" in target
            return [self._module + type_name(referred(node))] if is_named else self.choices(target)
        if "const" in node or "enum" in node:
            return [f"Literal[{', '.join(map(literal, node.get('enum', [node.get('const')])))}]"]
        if members := node.get("anyOf", node.get("oneOf")):
            return [choice for member in members for choice in self.choices(member)]
        if isinstance(node["type"], list):
            return self.choices({"anyOf": [node | {"type": each} for each in node["type"]]})
        return [PLAIN.get(node["type"]) or f"{self._list}[{self.text(node['items'])}]"]

    def text(self, node: Schema) -> str:
        return " | ".join(sorted(self.choices(node), key=lambda choice: choice == "None"))


def typed_dict(name: str, node: Schema, types: Types) -> str:
    members = {key: types.text(member) for key, member in node["properties"].items()}
    for key in members.keys() - node.get("required", []):
        members[key] = f"NotRequired[{members[key]}]"
    if any(map(keyword.iskeyword, members)):
        pairs = [f"{literal(key)}: {type!r}" for key, type in members.items()]
        return listed(f'{name} = TypedDict("{name}", {{', pairs, "})")
    about = docstring(node, "    ") + "\n" if "description" in node else ""
    lines = "".join(f"    {key}: {type}\n" for key, type in members.items())
    return f"class {name}(TypedDict):\n{about}{lines}"


def messages(definitions: dict[str, Schema]) -> str:
    types, words, objects = Types(definitions, "", "list"), "", []
    for name, node in definitions.items():
        if "enum" in node:
            words += listed(f"{type_name(name)} = Literal[", [*map(literal, node["enum"])], "]")
        elif "properties" in node and not name.startswith("request."):
            objects.append(typed_dict(type_name(name), node, types))
    unions = "".join(
        listed(f"{name.title()} = Union[", types.choices(definitions[name]), "]")
        for name in ("message", "push")
    )
    return "\n\n".join([f"{MESSAGES}\n{words}", *objects, unions])


def overloads(method: str, results: dict[str, str], definitions: dict[str, Schema]) -> str:
    types, text = Types(definitions, "wire.", "Sequence"), ""
    for type, result in results.items():
        request = definitions[f"request.{type}"]
        fields = [
            f"{key}{'_' * keyword.iskeyword(key)}: {types.text(member)}"
            + ("" if key in request["required"] else " = ...")
            for key, member in request["properties"].items()
            if key not in ENVELOPE
        ]
        parameters = ["self", f'type: Literal["{type}"]', "/", *(["*", *fields] if fields else [])]
        signature = listed(f"def {method}(", parameters, f") -> {result}:", "    ")
        text += f"\n    @overload\n{signature}{docstring(request, ' ' * 8)}"
    return f"""{text}
    def {method}(self, type: str, /, **fields: Any) -> Any:
        return self._{method}(type, _on_wire(fields))
"""


def requests(definitions: dict[str, Schema]) -> str:
    types = Types(definitions, "wire.", "list")
    answers = {type: f"wire.{type_name(name)}" for type, name in replies(definitions).items()}
    del answers["hello"]
    items = {key: f"Iterator[{types.text(node)}]" for key, node in item_types(definitions).items()}
    repeatable = definitions["repeatable"]["const"].items()
    tables = listed(
        "_REPEATABLE: dict[str, bool | dict[str, str]] = {",
        [f'"{type}": {literal(when)}' for type, when in repeatable if when],
        "}",
    ) + listed(
        "PAGING = {",
        [
            f'"{type}": Paging({", ".join(map(literal, paging.values()))})'
            for type, paging in definitions["paging"]["const"].items()
        ],
        "}",
    )
    methods = overloads("ask", answers, definitions) + overloads("all", items, definitions)
    return "\n\n".join([REQUESTS, tables, CLASS + methods])
