"""bot.py HOST PORT PIN [LEVEL]: plays one game, against anyone or the Guru at LEVEL."""
import json
import random
import socket
import sys
from pathlib import Path
from typing import Any

if len(sys.argv) not in (4, 5):
    sys.exit(__doc__)
host, port, pin, *level = sys.argv[1:]
link = socket.create_connection((host, int(port)))
lines = link.makefile(encoding="utf-8")
token_file = Path("python-bot.token")
token_file.touch(mode=0o600)


def send(type: str, **fields: Any) -> None:
    link.sendall(json.dumps({"v": 1, "type": type, **fields}).encode() + b"\n")


def receive(wanted: str) -> Any:
    for message in map(json.loads, lines):
        if message["type"] == wanted:
            return message
        if message["type"] == "ping":
            send("pong")
        elif message.get("code") == "bad_token":  # The server has forgotten us.
            send("hello", name="Python bot", pin=pin)
        elif message["type"] == "error" and message["code"] not in ("stale_seq", "not_playing"):
            sys.exit(message["message"])
    sys.exit("the server closed the connection")


send("hello", name="Python bot", pin=pin, token=token_file.read_text().strip() or None)
welcome = receive("welcome")
token_file.write_text(welcome["token"])
unfinished = [s for s in (receive("state") for _ in welcome["games"]) if not s["result"]]
if not unfinished:
    send("create", level=level[0], pace_ms=0) if level else send("join")
state, moved_at = unfinished[0] if unfinished else receive("state"), None
while not state["result"]:
    if state["legal"] and state["turn"] == state["you"] and state["seq"] != moved_at:
        moved_at = state["seq"]
        hop = random.choice([hop for hop in state["legal"] if len(hop) == 3] or state["legal"])
        send("move", game=state["game"], seq=moved_at, **{"from": hop[0], "to": hop[1]})
    state = receive("state")
print(state["game"], state["result"]["winner"] or "nobody", "wins:", state["result"]["reason"])
