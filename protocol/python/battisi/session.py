"""What a bot says to a server, and when. It outlives connections, and has no thread of its own."""

from __future__ import annotations

import time
from typing import Any, NamedTuple, TextIO

from .game import Game
from .link import Link, Message, Refused
from .plan import Plan
from .table import Moment, Table
from .text import log, printable
from .tokens import TokenFile
from .turn import Turn

MAX_TABLES = 64
MAX_CHALLENGES = 16
MAX_UNANSWERED = 32  # Well within what the server lets wait for its rate limit.
RETRY_SECONDS = 1.0
PATIENCE_SECONDS = 10.0  # So long a wait is as urgent as a flag, or fast games could starve others.
_PASSING = ("storage_unavailable", "internal")
_CLOSING = ("timeout", "rate_limited", "server_full", "shutting_down")
_HINTS = {
    "pin_required": "give it with --pin",
    "replaced": "two bots at once need two names: see --name",
}


class Request(NamedTuple):
    type: str
    game: str | None
    seq: int | None  # The game's, when it was sent.
    planned: bool


class Session:
    def __init__(
        self, name: str, pin: str | None, tokens: TokenFile, plan: Plan, results: TextIO
    ) -> None:
        self._name, self._pin, self._plan, self._results = name, pin, plan, results
        self._tokens, self._token = tokens, tokens.read()
        self._tables: dict[str, Table] = {}
        self._last_id = 0
        self._quiet_until = 0.0
        self.bot_failed = False
        self.disconnect()

    def connect(self, link: Link) -> None:
        self._link: Link | None = link
        self._hello()

    def disconnect(self) -> None:
        self._link = None
        self.welcomed = False
        self._unanswered: dict[int, Request] = {}
        self._unsynced: set[str] = set()
        self._challenges: list[str] = []
        self._plan.ask_again()
        for table in self._tables.values():
            table.forget_connection()

    @property
    def done(self) -> bool:
        return self._plan.is_done(self._tables.values())

    def question(self) -> tuple[Moment, Game] | None:
        """The most urgent turn that the bot has yet to choose."""
        waiting = [table for table in self._tables.values() if table.needs_thought]
        if not waiting:
            return None
        table = min(waiting, key=lambda each: min(each.deadline(), each.heard + PATIENCE_SECONDS))
        return table.moment, table.game(len(waiting))

    def answer(self, moment: Moment, turn: Turn | None) -> None:
        """None gives the game up."""
        self.bot_failed |= turn is None
        if table := self._tables.get(moment.game):
            table.answer = (moment, turn) if turn else None
            table.failed |= turn is None
            self.act()

    def hear(self, message: Message) -> None:
        request = self._unanswered.pop(message.get("re", 0), None)
        kind = message["type"]
        if kind == "error":
            self._on_error(message, request)
        elif kind == "welcome":
            self._on_welcome(message)
        elif kind == "state":
            self._on_state(message)
        elif kind == "history" and request:
            self._on_history(message, request)
        elif kind == "challenge" and len(self._challenges) < MAX_CHALLENGES:
            self._challenges.append(message["game"])
        elif kind == "entry":
            self._plan.note_entry(message, is_reply=request is not None)
        elif kind == "announcement":
            log(f"announcement: {message['text']}")

    def act(self) -> None:
        """Sends what is due. That follows from the state, so it is safe to call at any time."""
        if not self.welcomed or self.done or time.monotonic() < self._quiet_until:
            return
        while self._unsynced and self._may_send():
            self._send("sync", game=self._unsynced.pop())
        for table in self._tables.values():
            busy = any(request.game == table.id for request in self._unanswered.values())
            if table.fresh and not busy and self._may_send():
                self._act_at(table)
        # One at a time, and after the rest, so that the count of its games is known.
        if self._unsynced or any(r.type != "turn" for r in self._unanswered.values()):
            return
        if request := self._plan.next_request(self._tables.values()):
            self._send(planned=True, **request)
        elif self._challenges:
            room = self._plan.has_room(self._tables.values())
            self._send("join" if room else "decline_challenge", game=self._challenges.pop(0))

    def _act_at(self, table: Table) -> None:
        state = table.state
        if table.failed:
            self._send("resign", game=table.id, ruling="engine_failed")
        elif state["offer"] and state["offer"]["by"] != state["you"]:
            self._send("decline", game=table.id, kind=state["offer"]["kind"])
        elif not table.to_move:
            return
        elif state["chain"] is not None:  # Another client of this player left it open.
            table.sent_seq = state["seq"]
            if state["can_end_chain"]:
                self._send("end_chain", game=table.id, seq=state["seq"])
            else:
                hop = dict(zip(("from", "to"), state["legal"][0]))
                self._send("move", game=table.id, seq=state["seq"], **hop)
        elif table.answer and table.answer[0] == table.moment:
            table.sent_seq = state["seq"]
            self._send("turn", game=table.id, seq=state["seq"], path=table.answer[1])
        elif not table.knows_history:
            self._send("history", game=table.id)

    def _may_send(self) -> bool:
        return len(self._unanswered) < MAX_UNANSWERED - 1  # One is kept for the plan.

    def _send(self, type: str, planned: bool = False, **fields: Any) -> None:
        assert self._link
        table = self._tables.get(fields.get("game", ""))
        seq = table.moment.seq if table else None
        self._last_id += 1
        self._unanswered[self._last_id] = Request(type, fields.get("game"), seq, planned)
        self._link.send(type, id=self._last_id, **fields)

    def _hello(self) -> None:
        known = {"pin": self._pin, "token": self._token}
        given: Message = {key: value for key, value in known.items() if value}
        self._send("hello", name=self._name, bot=True, **given)

    def _on_welcome(self, welcome: Message) -> None:
        self._token = welcome["token"]
        self._tokens.write(welcome["token"])
        self.welcomed = True
        # The welcome leaves out a game that ended during an outage, unless it was the latest.
        self._unsynced = {*welcome["games"], *self._tables}
        player = welcome["player"]
        log(f"connected to {welcome['server']['name']} as {player['name']} ({player['id']})")

    def _on_state(self, state: Message) -> None:
        game = state["game"]
        if state["result"]:
            played = self._tables.pop(game, None) is not None
            if played:
                self._report(f"{game} {_outcome(state)}")
            self._plan.note_end(state, played)
        elif state["you"] is None:
            self._tables.pop(game, None)
        elif game in self._tables:
            self._tables[game].update(state)
        elif len(self._tables) < MAX_TABLES:
            self._tables[game] = Table(state)
            log(f"game {game}: playing {state['you']} against {_opponent(state)}")
        else:
            raise Refused(f"the server gave this bot over {MAX_TABLES} games at once")

    def _report(self, result: str) -> None:
        try:
            self._results.write(printable(result) + "\n")
        except OSError as error:  # Or it would be taken for a broken link.
            raise Refused(f"cannot print the result: {error.strerror}") from None

    def _on_history(self, page: Message, request: Request) -> None:
        table = self._tables.get(page["game"])
        if table is None or table.moment.seq != request.seq:
            return
        table.add_history(page)
        if page["next"] is not None:
            self._send("history", False, game=table.id, **{"from": page["next"]})
        elif not table.knows_history:
            self._give_up(table, "its turns do not lead to its position")

    def _give_up(self, table: Table, why: str) -> None:
        log(f"game {table.id} is lost, since the server's rules are not this package's: {why}")
        table.failed = self.bot_failed = True

    def _on_error(self, error: Message, request: Request | None) -> None:
        code, reason = error["code"], error["message"]
        if code in _CLOSING or (code in _PASSING and not self.welcomed):
            raise ConnectionError(reason)
        if code == "bad_token" and self._token:
            log("the server does not know this bot's token, so it comes as a new player")
            self._token = None
            self._tables.clear()
            self._hello()
        elif code == "replaced" or not self.welcomed:
            hint = _HINTS.get(code) if "cause" not in error else None
            raise Refused(f"{reason} ({hint})" if hint else reason)
        elif request is None:
            log(f"the server says: {reason}")
        elif code in _PASSING or (request.planned and "retry_ms" in error):
            log(f"will try {request.type} again: {reason}")
            self._retry(request, error.get("retry_ms", 0) / 1000)
        elif request.planned:
            self._plan.refused(reason, self._tables.values())
        else:
            self._on_refusal(code, reason, request)

    def _retry(self, request: Request, seconds: float) -> None:
        if request.planned:
            self._plan.ask_again(max(seconds, RETRY_SECONDS))
            return
        assert request.game
        self._quiet_until = time.monotonic() + RETRY_SECONDS
        if request.type == "sync":
            self._unsynced.add(request.game)
        elif request.type == "join":
            self._challenges.append(request.game)
        elif table := self._tables.get(request.game):
            table.sent_seq = None

    def _on_refusal(self, code: str, reason: str, request: Request) -> None:
        table = self._tables.get(request.game or "")
        if code in ("stale_seq", "not_playing", "not_your_turn", "no_offer"):
            return  # The game has moved on, and its state says how.
        if table and code == "illegal_move":
            self._give_up(table, reason)
        elif table and code in ("no_such_game", "not_seated"):
            log(f"game {table.id} is gone: {reason}")
            del self._tables[table.id]
            self._plan.ask_again()
        elif table:
            raise Refused(f"the server refused {request.type} in game {table.id}: {reason}")
        else:
            log(f"the server refused {request.type} for game {request.game}: {reason}")


def _opponent(state: Message) -> str:
    seat = state["players"]["blue" if state["you"] == "red" else "red"]
    if seat is None:
        return "whoever joins"
    return f"{seat['name']} ({seat['guru'] or seat['id']})"


def _outcome(state: Message) -> str:
    winner, reason = state["result"]["winner"], state["result"]["reason"]
    if reason == "aborted":
        return f"aborted against {_opponent(state)}"
    word = "drew" if winner is None else "won" if winner == state["you"] else "lost"
    return f"{word} as {state['you']} against {_opponent(state)}: {state.get('ruling', reason)}"
