"""What a bot says to a server, and when."""

from __future__ import annotations

import contextlib
import time
from typing import Any, NamedTuple, TextIO

from .bot import Bot
from .game import Game
from .link import Message
from .outbox import Request
from .plan import Plan
from .refused import Refused
from .session import PASSING, Session
from .table import Moment, Table
from .text import log, write_line
from .turn import Turn

MAX_TABLES = 64
MAX_CHALLENGES = 16
RETRY_SECONDS = 1.0
PATIENCE_SECONDS = 10.0  # So long a wait is as urgent as a flag, or fast games could starve others.


class Asked(NamedTuple):
    type: str
    game: str | None
    seq: int | None  # The game's, when it was sent.
    planned: bool


class Player:
    """The listener of a bot's session, whose lock guards it."""

    def __init__(self, session: Session, plan: Plan, results: TextIO | None) -> None:
        self._session, self._plan, self._results = session, plan, results
        self._tables: dict[str, Table] = {}
        self._unanswered: list[Asked] = []
        self._unsynced: set[str] = set()
        self._challenges: list[str] = []
        self._quiet_until = 0.0
        self.bot_failed = False

    def play(self, bot: Bot) -> None:
        """Calls the bot on this thread, until the plan is done. Raises Refused."""
        self._session.start(self)
        try:
            while True:
                due = self._session.wait(lambda: self.done or self._question())
                if not isinstance(due, tuple):
                    return
                moment, game = due
                turn = bot.ask(moment.position, game)
                with self._session.lock:
                    self._answer(moment, turn)
        finally:
            self._session.close()

    def on_forgotten(self) -> None:
        log("the server does not know this bot's token, so it comes as a new player")
        self._tables.clear()

    def on_drop(self, reason: str) -> None:
        log(f"lost the server, and will keep trying: {reason}")
        self._unanswered, self._challenges = [], []
        self._plan.ask_again()
        for table in self._tables.values():
            table.forget_connection()

    @property
    def done(self) -> bool:
        return self._plan.is_done(self._tables.values())

    def _question(self) -> tuple[Moment, Game] | None:
        """The most urgent turn that the bot has yet to choose."""
        waiting = [table for table in self._tables.values() if table.needs_thought]
        if not waiting:
            return None
        table = min(waiting, key=lambda each: min(each.deadline(), each.heard + PATIENCE_SECONDS))
        return table.moment, table.game(len(waiting))

    def _answer(self, moment: Moment, turn: Turn | None) -> None:
        """None gives the game up."""
        self.bot_failed |= turn is None
        if table := self._tables.get(moment.game):
            table.answer = (moment, turn) if turn else None
            table.failed |= turn is None
            self.act()

    def on_push(self, message: Message) -> None:
        self._hear(message, None)

    def _hear(self, message: Message, request: Asked | None) -> None:
        if request:
            self._unanswered.remove(request)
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
        if not self._session.welcomed or self.done or time.monotonic() < self._quiet_until:
            return
        while self._unsynced:
            self._send("sync", game=self._unsynced.pop())
        for table in self._tables.values():
            busy = any(request.game == table.id for request in self._unanswered)
            if table.fresh and not busy:
                self._act_at(table)
        # One at a time, and after the rest, so that the count of its games is known.
        if any(each.type != "turn" for each in self._unanswered):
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

    def _send(self, type: str, planned: bool = False, **fields: Any) -> None:
        table = self._tables.get(fields.get("game", ""))
        asked = Asked(type, fields.get("game"), table.moment.seq if table else None, planned)
        self._unanswered.append(asked)
        self._session.send(
            Request(type, fields, lambda reply: self._hear(reply, asked), ends_with_link=True)
        )

    def _on_welcome(self, welcome: Message) -> None:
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
            write_line(self._results, result)
        except OSError as error:  # Or it would be taken for a broken link.
            with contextlib.suppress(OSError):  # Or Python would try again as it exits.
                if self._results:
                    self._results.close()
            raise Refused(f"cannot print the result: {error.strerror}") from None

    def _on_history(self, page: Message, request: Asked) -> None:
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

    def _on_error(self, error: Message, request: Asked | None) -> None:
        code, reason = error["code"], error["message"]
        if request is None:
            log(f"the server says: {reason}")
        elif code in PASSING or (request.planned and "retry_ms" in error):
            log(f"will try {request.type} again: {reason}")
            self._retry(request, error.get("retry_ms", 0) / 1000)
        elif request.planned:
            self._plan.refused(reason, self._tables.values())
        else:
            self._on_refusal(code, reason, request)

    def _retry(self, request: Asked, seconds: float) -> None:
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

    def _on_refusal(self, code: str, reason: str, request: Asked) -> None:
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
