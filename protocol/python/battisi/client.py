"""A bot on a server. One thread keeps the link, so pings are answered while the caller's thinks."""

from __future__ import annotations

import threading
import time

from .address import Address
from .bot import Bot
from .game import Game
from .link import WAKE_SECONDS, Link, Refused
from .session import Session
from .table import Moment
from .text import log

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 5.0


class Client:
    def __init__(self, address: Address, session: Session) -> None:
        self._address = address
        self._session = session
        self._changed = threading.Condition()  # Guards the session and the link.
        self._link: Link | None = None
        self._stopped = threading.Event()
        self._failure: Exception | None = None

    def play(self, bot: Bot) -> None:
        """Until the session is done. Raises Refused."""
        threading.Thread(target=self._keep_link, name="battisi link", daemon=True).start()
        try:
            while question := self._next_question():
                moment, game = question
                turn = bot.ask(moment.position, game)
                with self._changed:
                    self._session.answer(moment, turn)
        finally:
            with self._changed:
                self._stopped.set()
                if self._link:
                    self._link.hang_up()

    def _next_question(self) -> tuple[Moment, Game] | None:
        with self._changed:
            while not self._session.done:
                if self._failure:
                    raise self._failure
                if question := self._session.question():
                    return question
                self._changed.wait(WAKE_SECONDS)  # On Windows, Ctrl-C cannot end a wait.
        return None

    def _keep_link(self) -> None:
        try:
            self._reconnect_until_stopped()
        except Exception as failure:  # It is raised again in the caller's thread.
            with self._changed:
                self._failure = failure
                self._changed.notify()

    def _reconnect_until_stopped(self) -> None:
        wait = None  # Until the first welcome, when a failure is more likely a slip than an outage.
        while not self._stopped.wait(wait or 0):
            began = time.monotonic()
            try:
                self._converse(Link(self._address))
            except OSError as error:
                reason = error.strerror or str(error)
                with self._changed:
                    was_welcomed = self._session.welcomed
                    self._session.disconnect()
                if wait is None and not was_welcomed:
                    raise Refused(f"cannot connect to {self._address}: {reason}") from None
                if was_welcomed and not self._stopped.is_set():
                    log(f"lost the server, and will keep trying: {reason}")
                lasted = was_welcomed and time.monotonic() - began > FIRST_RETRY_SECONDS
                if wait is None or lasted:
                    wait = FIRST_RETRY_SECONDS
                else:
                    wait = min(2 * wait, LONGEST_RETRY_SECONDS)

    def _converse(self, link: Link) -> None:
        try:
            with self._changed:
                self._link = link
                self._session.connect(link)
            while True:
                message = link.receive()
                with self._changed:
                    if self._stopped.is_set():
                        return
                    try:
                        if message:
                            self._session.hear(message)
                        self._session.act()
                    except (LookupError, TypeError, ValueError, AttributeError) as error:
                        raise Refused(f"cannot understand the server: {error!r}") from error
                    self._changed.notify()
        finally:
            with self._changed:
                self._link = None
                link.close()
