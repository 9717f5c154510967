"""Which games a bot looks for and takes, and when it has had enough."""

from __future__ import annotations

import time
from collections.abc import Collection
from dataclasses import dataclass

from .link import Message
from .refused import Refused
from .table import Table
from .text import log


@dataclass
class Plan:
    level: str | None = None
    join: str | None = None
    event: str | None = None
    games: int | None = None

    def __post_init__(self) -> None:
        self._finished = 0
        self._asked = False  # To join or enter, on this connection.
        self._not_before = 0.0
        self._entered = False
        self._over = False  # The game that it joined, or its part in the event.

    def ask_again(self, after: float = 0.0) -> None:
        self._asked = False
        self._not_before = time.monotonic() + after

    def next_request(self, tables: Collection[Table]) -> Message | None:
        """`tables` must be all of its games, or it may start one too many."""
        if time.monotonic() < self._not_before:
            return None
        if self.level:
            if any(map(_has_guru, tables)) or not self.has_room(tables):
                return None
            side = "blue" if self._finished % 2 else "red"
            return {"type": "create", "level": self.level, "side": side, "pace_ms": 0}
        if self._asked or self._over:
            return None
        self._asked = True
        if self.join:
            return {"type": "join", "game": self.join}
        # Entering again after an outage is how it learns of an end that it missed.
        return {"type": "event_enter", "event": self.event} if self.event else None

    def refused(self, reason: str, tables: Collection[Table]) -> None:
        if self.event and (self._entered or tables):
            log(f"could not enter {self.event} again, and plays on: {reason}")
            return
        wish = f"enter {self.event}" if self.event else f"join {self.join}"
        raise Refused(f"cannot {'play the Guru' if self.level else wish}: {reason}")

    def has_room(self, tables: Collection[Table]) -> bool:
        """A paused game takes no room, since its other player may never return."""
        taken = self._finished + sum(table.playing for table in tables)
        return not self._over and (self.games is None or taken < self.games)

    def note_end(self, state: Message, played: bool) -> None:
        self._finished += played and state["result"]["reason"] != "aborted"
        if state["game"] == self.join and not self._over:
            self._over = True
            if not played:
                log(f"game {self.join} is already over")

    def note_entry(self, entry: Message, is_reply: bool) -> None:
        if not is_reply and self.event not in (entry["event"], entry["name"]):
            return
        self.event = entry["event"]
        if self._over:
            return
        if entry["status"] == "finished":
            log(f"{entry['name']} has finished")
            self._over = True
        elif entry["entered"] and not self._entered:
            log(f"entered {entry['name']}")
            self._entered = True
        elif not entry["entered"] and (is_reply or self._entered):
            log(f"no longer entered in {entry['name']}")
            self._over = True

    def is_done(self, tables: Collection[Table]) -> bool:
        if self.games is not None and self._finished >= self.games:
            return True
        return self._over and not any(table.playing for table in tables)


def _has_guru(table: Table) -> bool:
    return any(seat and seat["guru"] for seat in table.state["players"].values())
