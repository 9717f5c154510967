"""What a client has heard and not yet handed over."""

from __future__ import annotations

from collections import deque
from typing import Callable, Literal, TypedDict, Union

from . import messages
from .following import ACTIONS, Following
from .link import Message
from .outbox import Request
from .refused import Refused
from .session import Session

MAX_PUSHES = 10_000


class Disconnected(TypedDict):
    """The library's own word that the link broke. A welcome follows when it is back."""

    type: Literal["disconnected"]
    reason: str


Push = Union[messages.Push, messages.WelcomeMessage, Disconnected]


class Inbox:
    """The listener of a client's session, whose lock guards it."""

    def __init__(self, session: Session) -> None:
        self.welcome: Message | None = None
        self.following = Following()
        self._session = session
        self._pushes: deque[Message] = deque(maxlen=MAX_PUSHES)
        self._has_lost_pushes = False

    def take_push(self) -> Message | None:
        if self._has_lost_pushes:
            self._has_lost_pushes = False
            raise Refused(f"over {MAX_PUSHES} pushes waited unread, so the oldest are lost")
        return self._pushes.popleft() if self._pushes else None

    def request(self, type: str, fields: Message, on_reply: Callable[[Message], None]) -> Request:
        """One whose reply is noted before it is handed over."""
        before = self.following.state_of(fields.get("game"))

        def note(reply: Message) -> None:
            self.following.note_reply(type, fields, reply)
            if request.was_sent_before and type in ACTIONS and reply.get("code") == "stale_seq":
                now = self.following.state_of(fields.get("game"))
                if before and now and now["ply"] > before["ply"]:
                    reply = now  # The first copy had arrived.
            on_reply(reply)

        request = Request(type, fields, note)
        return request

    def on_push(self, message: Message) -> None:
        if message["type"] == "state":
            self.following.note_state(message)
        if message["type"] == "welcome":
            is_first, self.welcome = self.welcome is None, message
            if is_first:
                return
            for type, fields in self.following.renewals(message):
                renewal = self.request(type, fields, self._on_renewal)
                renewal.ends_with_link = True
                self._session.send(renewal)
        self._keep(message)

    def on_forgotten(self) -> None:
        """Renewing its games finds which of them are gone."""

    def on_drop(self, reason: str) -> None:
        self._keep({"type": "disconnected", "reason": reason})

    def act(self) -> None:
        """A client does only what it is asked."""

    def _on_renewal(self, reply: Message) -> None:
        """What changed in the outage comes as pushes."""
        if reply["type"] == "state":
            self._keep(reply)
        for event in reply.get("events", []):
            self._keep({"type": "event", **event})

    def _keep(self, message: Message) -> None:
        self._has_lost_pushes |= len(self._pushes) == MAX_PUSHES
        self._pushes.append(message)
