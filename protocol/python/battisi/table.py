"""A bot's copy of one unfinished game on a server."""

from __future__ import annotations

import contextlib
import time
from typing import NamedTuple

from .game import Game, clock_from_json
from .link import Message
from .position import IllegalTurn, Position
from .refused import Refused
from .rules import rules_from_json
from .turn import Turn

UNTIMED_BUDGET = 1.0
LONGEST_BUDGET = 10.0
LAG_MARGIN = 0.05
TURNS_AHEAD = 30
# No game can be longer: 200 turns before each of 31 captures, and after the last.
MAX_TURNS = 6400


class Moment(NamedTuple):
    """What an answer is for. The position is in it since a restored server may repeat a seq."""

    game: str
    seq: int
    position: Position


class Table:
    def __init__(self, state: Message) -> None:
        self.id: str = state["game"]
        self.answer: tuple[Moment, Turn] | None = None
        self.failed = False
        self.forget_connection()
        self.update(state)

    def forget_connection(self) -> None:
        """What was sent may not have arrived, and anything may have been missed."""
        self.sent_seq: int | None = None
        self.fresh = False
        self._fetched: list[list[int]] = []
        self._played: list[Turn] = []
        self._reached: Position | None = None

    def update(self, state: Message) -> None:
        self.state, self.fresh, self.heard = state, True, time.monotonic()
        text = f"{state['board']} {state['turn'][0]} {state['quiet']}"
        position = Position(text, rules_from_json(state["rules"]))
        self.moment = Moment(self.id, state["seq"], position)
        if state["ply"] == 0:
            self._start, self._played, self._reached = position, [], position
        elif state["chain"] is None and self._reached not in (None, position):
            self._catch_up([state["last"]["path"]])

    @property
    def playing(self) -> bool:
        return bool(self.state["status"] == "playing")

    @property
    def to_move(self) -> bool:
        mine = self.state["you"] in (self.state["turn"], "both")
        return self.fresh and self.playing and mine and self.sent_seq != self.moment.seq

    @property
    def knows_history(self) -> bool:
        return self._reached == self.moment.position

    @property
    def needs_thought(self) -> bool:
        answered = self.answer is not None and self.answer[0] == self.moment
        return self.to_move and self.knows_history and not answered and not self.failed

    def add_history(self, page: Message) -> None:
        if page["from"] == 0:
            self._fetched = []
        self._fetched += [turn["path"] for turn in page["turns"]]
        if len(self._fetched) > MAX_TURNS:
            raise Refused(f"game {self.id} has over {MAX_TURNS} turns")
        if page["next"] is None:
            self._start = self._reached = Position(page["start"], self.moment.position.rules)
            self._played = []
            self._catch_up(self._fetched)

    def _catch_up(self, paths: list[list[int]]) -> None:
        """Each turn raises `quiet` or takes a bead, so a gap or a takeback shows as a mismatch."""
        position, self._reached = self._reached, None
        assert position
        with contextlib.suppress(IllegalTurn):
            for path in paths:
                position = position.play(path)
            if position == self.moment.position:
                self._reached = position
                self._played += map(Turn, paths)

    def deadline(self) -> float:
        """When this turn would be lost on time, on the monotonic clock."""
        state = self.state
        limits = [
            (state["clock"] or {}).get(f"{state['turn']}_ms"),
            state.get("turn_left_ms"),
            state.get("no_show_ms") if len(self._played) < 2 else None,
        ]
        least_ms: float = min((ms for ms in limits if ms is not None), default=float("inf"))
        return self.heard + least_ms / 1000

    def game(self, waiting: int) -> Game:
        """For thinking that starts now, while `waiting` games, this one too, need a turn."""
        now = time.monotonic()
        clock = clock_from_json(self.state["clock"], self.moment.position)
        share = UNTIMED_BUDGET
        if clock:
            clock = clock._replace(mine=max(0.0, clock.mine - (now - self.heard)))
            share = min(clock.mine / TURNS_AHEAD + clock.increment * 0.75, LONGEST_BUDGET)
        budget = min(share, (self.deadline() - now - LAG_MARGIN) / 2) / waiting
        return Game(self.id, self._start, tuple(self._played), max(0.0, budget), clock, now)
