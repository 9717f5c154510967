"""Requests and commands, with what the release answered and pushed.

They are recorded once, and replayed to every build.
"""

import collections
import json

from .client import Client
from .release import differences, kept, text_records, without
from .surface import output

# Wording, lists that grow, and what follows from the moment of asking.
ALWAYS_VARIES = {"v", "re", "message", "version", "levels", "level_ratings", "features", "edition"}
ALWAYS_VARIES |= {"reconnect_ms", "claim_ms", "abort_ms", "turn_left_ms", "retry_ms"}
# For each paged reply, its list and the field that asks for the next page.
PAGED = {
    "games": ("games", "cursor"),
    "players": ("players", "cursor"),
    "log": ("entries", "cursor"),
    "events": ("events", "cursor"),
    "standings": ("standings", "from"),
    "pairings": ("pairings", "from"),
    "ratings": ("players", "from"),
    "rating_history": ("steps", "from"),
}


def whole_reply(client, type, **fields):
    """With its pages joined, since their lengths and cursors are the server's to choose."""
    reply = client.ask(type, **fields)
    if reply["type"] == "record":
        return reply | {"text": text_records(reply["text"])}
    while reply["type"] in PAGED and reply["next"] is not None:
        items, place = PAGED[reply["type"]]
        page = client.ok(type, **fields | {place: reply["next"]})
        reply = page | {items: reply[items] + page[items]}
    return reply


class Recorder:
    """`varying`, and `less` for one exchange, name the further keys that are not to be held."""

    def __init__(self, server, varying=()):
        self.server = server
        self.varying = ALWAYS_VARIES | set(varying)
        self.clients = collections.defaultdict(lambda: Client(server))
        self.exchanges = []

    def ask(self, who, type, less=(), **fields):
        reply = whole_reply(self.clients[who], type, **fields)
        return self._note({"who": who, "request": {"type": type, **fields}}, reply, less)

    def hear(self, who, type, less=(), **fields):
        return self._note({"who": who}, self.clients[who].expect(type, **fields), less)

    def run(self, *arguments, less=()):
        """Runs `battisi` with --json, on the box unless an argument is SERVER. Gives its lines."""
        folder = [] if "SERVER" in arguments else ["--data-dir", "DATA"]
        arguments = [*arguments, "--json", *folder]
        answer = output(self.server.data, arguments, self.server.port)
        return self._note({"arguments": arguments}, answer, less)["lines"]

    def _note(self, exchange, reply, less):
        self.exchanges.append(exchange | {"reply": without(reply, self.varying | set(less))})
        return reply


def replay(server, exchanges, fresh=()):
    """`fresh` names the keys whose values, such as ids and codes, each run makes for itself."""
    clients = collections.defaultdict(lambda: Client(server))
    names = {}
    for exchange in exchanges:
        released = exchange["reply"]

        def wanted(reply):
            return _renamed(released, dict(_pairs(released, reply, fresh)) | names)

        if "arguments" in exchange:
            asked = _renamed(exchange["arguments"], names)
            reply = output(server.data, asked, server.port)
        elif "request" in exchange:
            asked = _renamed(exchange["request"], names)
            reply = whole_reply(clients[exchange["who"]], **asked)
        else:
            asked = f"push of {released} to {exchange['who']}"
            client = clients[exchange["who"]]
            reply = client.wait(lambda each: not any(differences(wanted(each), each)), asked)
        kept(wanted(reply), reply, f"the reply to {asked}")
        names = dict(_pairs(released, reply, fresh)) | names


def _pairs(released, now, fresh):
    """The released and the present value of each fresh key. An error's `code` is not one."""
    if isinstance(released, list) and isinstance(now, list):
        for pair in zip(released, now):
            yield from _pairs(*pair, fresh)
    elif isinstance(released, dict) and isinstance(now, dict) and released.get("type") != "error":
        for key in released.keys() & now.keys():
            if key in fresh and isinstance(released[key], str) and isinstance(now[key], str):
                yield released[key], now[key]
            yield from _pairs(released[key], now[key], fresh)


def _renamed(value, names):
    text = json.dumps(value)
    for released, now in names.items():
        text = text.replace(f'"{released}"', f'"{now}"')
    return json.loads(text)
