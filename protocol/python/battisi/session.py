"""A player's session with a server, which outlives connections. A thread keeps the link, so pings
are answered while the caller's thinks."""

from __future__ import annotations

import threading
import time
from typing import Callable, Protocol, TypeVar

from .address import Address
from .greeting import Greeting
from .link import WAKE_SECONDS, Link, Message, encode
from .outbox import Outbox, Request
from .refused import Refused, error_of, refusal

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 5.0
CLOSING_SECONDS = 2.0
LONGEST_PAGE = 64 << 20
_CLOSING = ("timeout", "rate_limited", "server_full", "shutting_down")
PASSING = ("storage_unavailable", "internal")

Found = TypeVar("Found")


class Listener(Protocol):
    """Called on the session's thread, with its lock held."""

    def on_push(self, message: Message) -> None:
        """Each welcome too."""

    def on_forgotten(self) -> None:
        """The server knows no token of ours, so a new player follows."""

    def on_drop(self, reason: str) -> None:
        """A link that had been welcomed has broken."""

    def act(self) -> None:
        """After each message, and each short silence, while welcomed."""


class Session:
    def __init__(self, address: Address, greeting: Greeting) -> None:
        self.lock = threading.Condition()  # Guards all of this, and the listener.
        self.greeting = greeting
        self.welcomed = False
        self._address = address
        self._outbox = Outbox()
        self._link: Link | None = None
        self._pieces: list[str] = []
        self._piece_letters = 0
        self._was_ever_welcomed = False
        self._stopped = threading.Event()
        self._failure: Exception | None = None

    def start(self, listener: Listener) -> None:
        self._listener = listener
        threading.Thread(target=self._keep_link, name="battisi link", daemon=True).start()

    def send(self, request: Request) -> None:
        """Offline, it waits its turn."""
        with self.lock:
            self._outbox.add(request)
            self._send_due()

    def withdraw(self, request: Request) -> None:
        with self.lock:
            self._outbox.withdraw(request)

    def wait(self, look: Callable[[], Found | None], seconds: float | None = None) -> Found | None:
        """What `look` finds; or None after `seconds`, or once closed. Raises what ended it."""
        deadline = time.monotonic() + (float("inf") if seconds is None else seconds)
        with self.lock:
            while (found := look()) is None:
                if self._failure:
                    raise self._failure
                left = deadline - time.monotonic()
                if left <= 0 or self._stopped.is_set():
                    return None
                self.lock.wait(min(left, WAKE_SECONDS))  # On Windows, Ctrl-C cannot end a wait.
            return found

    @property
    def is_closed(self) -> bool:
        return self._stopped.is_set()

    def close(self) -> None:
        with self.lock:
            self.lock.wait_for(lambda: self._failure or not self._outbox, CLOSING_SECONDS)
            self._stopped.set()
            if self._link:
                self._link.hang_up()
            self.lock.notify_all()

    def _keep_link(self) -> None:
        try:
            self._reconnect_until_stopped()
        except Exception as failure:  # It is raised again in the callers' threads.
            with self.lock:
                self._failure, self.welcomed = failure, False
                self.lock.notify_all()

    def _reconnect_until_stopped(self) -> None:
        wait = 0.0
        while not self._stopped.wait(wait):
            began = time.monotonic()
            try:
                self._converse(Link(self._address))
            except OSError as error:
                reason = error.strerror or str(error)
                if not self._was_ever_welcomed:  # So it is more likely a slip than an outage.
                    cannot = f"cannot connect to {self._address}: {reason}"
                    raise refusal(error_of("unreachable", cannot)) from None
                lasted = self.welcomed and time.monotonic() - began > FIRST_RETRY_SECONDS
                longer = min(2 * wait, LONGEST_RETRY_SECONDS)
                wait = FIRST_RETRY_SECONDS if lasted or not wait else longer
                self._on_link_lost(reason)

    def _on_link_lost(self, reason: str) -> None:
        with self.lock:
            was_welcomed, self.welcomed = self.welcomed, False
            self._take_pieces()
            self._outbox.link_lost()
            if was_welcomed and not self._stopped.is_set():
                self._listener.on_drop(reason)
            self.lock.notify_all()

    def _converse(self, link: Link) -> None:
        try:
            with self.lock:
                self._link = link
                self.greeting.reached(link.peer)
                self._greet()
            while True:
                message = link.receive()
                with self.lock:
                    if self._stopped.is_set():
                        return
                    try:
                        if message:
                            (self._hear if self.welcomed else self._hear_at_door)(message)
                        if self.welcomed:
                            self._listener.act()
                    except (LookupError, TypeError, ValueError, AttributeError) as error:
                        raise Refused(f"cannot understand the server: {error!r}") from error
                    self._send_due()
                    self.lock.notify_all()
        finally:
            with self.lock:
                self._link = None
                link.close()

    def _send_due(self) -> None:
        if self._link and self.welcomed:
            self._outbox.send_due(self._link)

    def _greet(self) -> None:
        assert self._link
        self._link.send(encode("hello", {"id": 0, **self.greeting.fields()}))

    def _hear_at_door(self, message: Message) -> None:
        if message["type"] == "welcome":
            self.welcomed = self._was_ever_welcomed = True
            self.greeting.welcomed(message)
            self._listener.on_push(message)
        elif message["type"] != "error":
            return
        elif message["code"] in _CLOSING + PASSING and self._was_ever_welcomed:
            raise ConnectionError(message["message"])
        elif message["code"] == "bad_token" and self.greeting.give_up_token():
            if not self.greeting.token:
                self._listener.on_forgotten()
            self._greet()
        else:
            raise refusal(message)

    def _hear(self, message: Message) -> None:
        kind = message["type"]
        if request := self._outbox.take_answered(message):
            if kind in ("recovery", "done") and message.get("token"):
                self.greeting.keep(message["token"])  # Before the pong that retires the old one.
            if kind != "pong" and kind != "hint" and (text := self._take_pieces()):
                message["text"] = text + message.get("text", "")
            request.on_reply(message)
        elif kind == "piece":
            self._pieces.append(message["text"])
            self._piece_letters += len(message["text"])
            if self._piece_letters > LONGEST_PAGE:
                raise Refused(f"the server sent a page of over {LONGEST_PAGE >> 20} MiB")
        elif kind == "error" and message["code"] in _CLOSING:
            raise ConnectionError(message["message"])
        elif kind == "error" and message["code"] == "replaced":
            raise refusal(message)
        elif kind != "pong":
            self._listener.on_push(message)

    def _take_pieces(self) -> str:
        text, self._pieces, self._piece_letters = "".join(self._pieces), [], 0
        return text
