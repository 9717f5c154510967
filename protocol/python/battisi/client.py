"""connect(): a server's requests as calls, and its pushes as an iterator."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import Any, cast

from .address import parse_address
from .greeting import Greeting
from .inbox import Inbox, Push
from .link import Message
from .messages import StateMessage, WelcomeMessage
from .refused import Refused, error_of, refusal
from .requests import PAGING, Requests, is_repeatable
from .session import Session

MAX_READINGS = 20
REVIEW_PAUSE_SECONDS = 0.5
_SESSIONS_OWN = ("hello", "pong", "bye")


def connect(
    address: str,
    *,
    name: str | None = None,
    pin: str | None = None,
    token: str | None = None,
    code: str | None = None,
    key: str | None = None,
    bot: bool | None = None,
    says_ready: bool | None = None,
    unlisted: bool | None = None,
    unless_taken: bool | None = None,
    step_down: bool | None = None,
    timeout: float | None = 60.0,
) -> Client:
    """Returns once welcomed, or raises Refused. The options are `hello`'s, and `timeout` is the
    longest wait for a reply, in seconds. Without a `token` or `code` it is a new player."""
    server = parse_address(address)
    hello: Message = {"name": name, "pin": server.pin if pin is None else pin, "token": token}
    hello |= {"code": code, "key": key, "bot": bot, "says_ready": says_ready}
    hello |= {"unlisted": unlisted, "unless_taken": unless_taken, "step_down": step_down}
    return Client(Session(server, Greeting(hello)), timeout)


class Client(Requests):
    """Any thread may use it."""

    def __init__(self, session: Session, timeout: float | None) -> None:
        self._session, self._timeout = session, timeout
        self._inbox = Inbox(session)
        session.start(self._inbox)
        try:
            session.wait(lambda: self._inbox.welcome)
        except BaseException:
            session.close()
            raise

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Push]:
        return self.pushes()

    @property
    def welcome(self) -> WelcomeMessage:
        """The latest."""
        return cast(WelcomeMessage, self._inbox.welcome)

    @property
    def token(self) -> str:
        """Give it to connect() to be this player again."""
        return self._session.greeting.token or self.welcome["token"]

    def close(self) -> None:
        self._session.close()

    def pushes(self, timeout: float | None = None) -> Iterator[Push]:
        """All that comes unasked, until the client closes or `timeout` seconds bring nothing."""
        while message := self._session.wait(self._inbox.take_push, timeout):
            yield cast(Push, message)

    def moves(self, timeout: float | None = None) -> Iterator[StateMessage]:
        """Each state in which the player can move, once for each seq. It ends as pushes() does."""
        while state := self._session.wait(self._inbox.following.take_move, timeout):
            yield cast(StateMessage, state)

    def _ask(self, type: str, fields: dict[str, Any]) -> Any:
        if type in _SESSIONS_OWN:
            raise refusal(error_of("not_allowed", f"{type} is the library's business"))
        replies: list[Message] = []
        with self._session.lock:
            request = self._inbox.request(type, fields, replies.append)
            request.may_repeat = is_repeatable(type, fields)
            self._session.send(request)
        try:
            reply = self._session.wait(lambda: next(iter(replies), None), self._timeout)
        finally:
            self._session.withdraw(request)
        if reply is None:
            why = "the client is closed" if self._session.is_closed else "the time is up"
            reply = error_of("timeout", f"no reply to {type} came, and {why}")
        if reply["type"] == "error":
            raise refusal(reply)
        return reply

    def _all(self, type: str, fields: dict[str, Any]) -> Iterator[Any]:
        if type not in PAGING:
            raise ValueError(f"{type!r} has no pages; all() takes {', '.join(PAGING)}")
        return self._items(type, fields)

    def _items(self, type: str, fields: Message) -> Iterator[Any]:
        name = PAGING[type].items
        must_be_whole = PAGING[type].edition or type == "record"
        left_out = 0
        for page in (self._one_edition if must_be_whole else self._pages)(type, fields):
            yield from [page[name]] if isinstance(page[name], str) else page[name]
            left_out += len(page.get("gone", [])) + page.get("damaged", 0)
        if left_out:
            missing = f"{left_out} of the games were left out, being damaged or gone"
            raise refusal(error_of("no_such_game", missing))

    def _pages(self, type: str, fields: Message) -> Iterator[Message]:
        while True:
            page = self._ask(type, fields)
            yield page
            if page["next"] is None:
                return
            if type == "review" and not page["turns"]:
                time.sleep(REVIEW_PAUSE_SECONDS)
            fields = {**fields, PAGING[type].key: page["next"]}

    def _one_edition(self, type: str, fields: Message) -> list[Message]:
        edition = PAGING[type].edition or ""
        for _ in range(MAX_READINGS):
            pages: list[Message] = []
            try:
                for page in self._pages(type, fields):
                    pages.append(page)
                    if page.get(edition) != pages[0].get(edition):
                        break
                else:
                    return pages
            except Refused as refused:
                if refused.cause != "record_changed":
                    raise
        raise refusal(error_of("stale_seq", f"{type} changed during {MAX_READINGS} readings"))
