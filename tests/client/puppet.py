"""The Python client, driven by the same lines as puppet.cpp."""

import json
import sys
import threading
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[2] / "protocol/python"))

import battisi  # noqa: E402
from battisi.requests import PAGING  # noqa: E402

EVENTS = {
    "welcome": "connected",
    "disconnected": "disconnected",
    "state": "changed",
    "listing": "listing",
}
FLAGS = ("bot", "says_ready", "unlisted", "unless_taken", "step_down")
printing = threading.Lock()


def tell(event, fields):
    line = {"event": event} | {name: each for name, each in fields.items() if name != "event"}
    with printing:
        print(json.dumps(line), flush=True)


def answer(client, line):
    is_all = line.startswith("all ")
    fields = json.loads(line.removeprefix("all "))
    type, id = fields.pop("type"), fields.pop("id")
    try:
        if is_all:
            name, items = PAGING[type].items, list(client.all(type, **fields))
            reply = {name: "".join(items) if name == "text" else items}
        else:
            reply = client.ask(type, **fields)
    except battisi.Refused as refused:
        reply = refused.error
    tell("reply", reply | {"re": id})


def tell_pushes(client):
    try:
        for message in client:
            tell(EVENTS.get(message["type"], "news"), message)
    except battisi.Refused as refused:
        tell("closed", refused.error)


def tell_moves(client):
    try:
        for state in client.moves():
            tell("your_move", state)
    except battisi.Refused:
        pass  # The pushes tell it.


def main():
    given = dict(argument.split("=", 1) for argument in sys.argv[1:])
    options = {name: given[name] for name in ("name", "pin", "token", "key") if name in given}
    options |= {name: True for name in FLAGS if name in given}
    try:
        client = battisi.connect(given["address"], **options)
    except battisi.Refused as refused:
        return tell("closed", refused.error)
    with client:
        tell("connected", client.welcome)
        for work in tell_pushes, tell_moves:
            threading.Thread(target=work, args=[client], daemon=True).start()
        for line in sys.stdin:
            asking = threading.Thread(target=answer, args=[client, line], daemon=True)
            asking.start()
            asking.join(0.01)  # Time to be queued, which keeps the lines' order.
        time.sleep(0.1)


main()
