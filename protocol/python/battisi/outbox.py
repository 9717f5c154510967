"""Requests that have no reply yet. Few are sent at once, which keeps within the server's rate."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from .link import LONGEST_LINE, Link, Message, encode
from .refused import error_of, refusal

MAX_WAITING = 1024
# Well within what the server lets wait for its rate limit.
MAX_IN_FLIGHT = 32
MAX_BYTES_IN_FLIGHT = 32 * 1024


@dataclass(eq=False)
class Request:
    type: str
    fields: Message
    on_reply: Callable[[Message], None]
    may_repeat: bool = False
    ends_with_link: bool = False  # Whoever asked will ask afresh, and needs no word of it.
    was_sent_before: bool = False
    in_flight: bool = False
    line: bytes = b""


class Outbox:
    def __init__(self) -> None:
        self._waiting: dict[int, Request] = {}
        self._last_id = 0

    def __bool__(self) -> bool:
        return any(not request.ends_with_link for request in self._waiting.values())

    def add(self, request: Request) -> None:
        if len(self._waiting) >= MAX_WAITING:
            raise refusal(error_of("rate_limited", f"{MAX_WAITING} requests already wait"))
        self._last_id += 1
        request.line = encode(request.type, {**request.fields, "id": self._last_id})
        if len(request.line) > LONGEST_LINE:  # The server would close the connection.
            too_long = f"the request does not fit in {LONGEST_LINE} bytes"
            raise refusal(error_of("line_too_long", too_long))
        self._waiting[self._last_id] = request

    def send_due(self, link: Link) -> None:
        room = MAX_BYTES_IN_FLIGHT
        for request, _ in zip(self._waiting.values(), range(MAX_IN_FLIGHT)):
            room -= len(request.line)
            if room < 0:
                return
            if not request.in_flight:
                request.in_flight = True
                link.send(request.line)

    def take_answered(self, reply: Message) -> Request | None:
        return self._waiting.pop(reply.get("re", 0), None)

    def withdraw(self, request: Request) -> None:
        """One that is in flight keeps its place until its reply, and is not sent again."""
        request.ends_with_link = True
        if not request.in_flight:
            self._waiting = {id: each for id, each in self._waiting.items() if each is not request}

    def link_lost(self) -> None:
        for id, request in list(self._waiting.items()):
            request.was_sent_before |= request.in_flight
            request.in_flight = False
            if request.ends_with_link:
                del self._waiting[id]
            elif request.was_sent_before and not request.may_repeat:
                del self._waiting[id]
                unsure = "the link broke before the reply came, so it may or may not have counted"
                request.on_reply(error_of("timeout", unsure))
