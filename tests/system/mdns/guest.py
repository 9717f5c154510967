"""guest.py HOST PORT: from host B of rig.sh, plays the Guru to the end and prints the result."""

import json
import sys
from types import SimpleNamespace

from support.client import first_hop, player

client = player(SimpleNamespace(host=sys.argv[1], port=int(sys.argv[2])))
state = client.ok("create", level="greedy", pace_ms=0, rules={"capture_target": 2})
while not state["result"]:
    mine = state["turn"] == "red"
    state = client.ok("move", **first_hop(state)) if mine else client.expect("state")
print(json.dumps(state["result"]))
