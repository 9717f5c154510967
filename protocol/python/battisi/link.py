"""One connection to a server: lines of JSON, pings, and noticing that it is dead."""

from __future__ import annotations

import contextlib
import json
import socket
import threading
import time
from typing import Any

from .address import Address
from .refused import Refused
from .text import excerpt

Message = dict[str, Any]

LONGEST_LINE = 4096
CONNECT_SECONDS = 3.0
WAKE_SECONDS = 0.5
PING_AFTER_SECONDS = 6.0
DEAD_AFTER_SECONDS = 16.0


def encode(type: str, fields: Message) -> bytes:
    """Raises TypeError or ValueError for what JSON cannot hold."""
    message = {**fields, "v": 1, "type": type}
    text = json.dumps(message, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return text.encode(errors="replace") + b"\n"


class Link:
    """One thread receives, and any may send."""

    def __init__(self, address: Address) -> None:
        self._socket = socket.create_connection((address.host, address.port), CONNECT_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.settimeout(WAKE_SECONDS)
        self._sending = threading.Lock()
        self._unread = b""
        self._heard = time.monotonic()
        self._pinged = False

    @property
    def peer(self) -> str:
        """The server's IP address, and the same one for every way to reach this machine."""
        there: str = self._socket.getpeername()[0]
        return "127.0.0.1" if there == self._socket.getsockname()[0] else there

    def send(self, line: bytes) -> None:
        """A failure breaks the link, which the receiver then finds."""
        try:
            with self._sending:
                self._socket.sendall(line)
        except OSError:
            self.hang_up()

    def receive(self) -> Message | None:
        """None after a short silence or a ping. Raises OSError when the link is broken."""
        while b"\n" not in self._unread:
            if len(self._unread) > LONGEST_LINE + 1:
                raise Refused(f"the server sent a line of over {LONGEST_LINE} bytes")
            try:
                piece = self._socket.recv(LONGEST_LINE)
            except socket.timeout:
                self._mind_silence()
                return None
            if not piece:
                raise ConnectionError("the server closed the connection")
            self._unread += piece
            self._heard, self._pinged = time.monotonic(), False
        line, _, self._unread = self._unread.partition(b"\n")
        message = _decode(line) if line.strip() else None
        if message and message["type"] == "ping":
            self.send(encode("pong", {}))
            return None
        return message

    def hang_up(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with self._sending:
            self._socket.close()

    def _mind_silence(self) -> None:
        silence = time.monotonic() - self._heard
        if silence > DEAD_AFTER_SECONDS:
            raise ConnectionError(f"the server has been silent for {DEAD_AFTER_SECONDS:.0f} s")
        if silence > PING_AFTER_SECONDS and not self._pinged:
            self._pinged = True
            self.send(encode("ping", {}))


def _decode(line: bytes) -> Message:
    with contextlib.suppress(ValueError, RecursionError):
        message = json.loads(line)
        if isinstance(message, dict) and "type" in message:
            return message
    raise Refused(f"that is not a Battisi server: it said {excerpt(line)}")
