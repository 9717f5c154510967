"""The room's connections, which hold the daemon to one reply for each request, in order.

They use bare sockets on one event loop: asyncio's streams stop reading when a write fails, and
would lose the error that says why the daemon closed.
"""

import asyncio
import contextlib
import json
import os
import socket
import time
from collections import namedtuple

from support.checks import Failure, check

from .tally import PATIENCE_S

HOST = "127.0.0.1"
Pending = namedtuple("Pending", "request since reply")


class Thwarted(Exception):
    """A request was refused, or its connection closed. In this room that is no fault."""


def encoded(request):
    return json.dumps(request, separators=(",", ":"), ensure_ascii=False).encode()


async def in_time(awaitable, what):
    try:
        async with asyncio.timeout(PATIENCE_S):
            return await awaitable
    except TimeoutError:
        raise Failure(f"no reply in {PATIENCE_S} s to {what}") from None


def accepted(reply):
    if reply is None or reply["type"] == "error":
        raise Thwarted
    return reply


class TcpLink:
    def __init__(self, tally, port, source, listener):
        self.tally, self.listener = tally, listener
        self.socket = socket.create_connection((HOST, port), source_address=(source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.loop = asyncio.get_running_loop()
        self.loop.add_reader(self.socket, self._read)
        self.input = b""
        self.pending = {}  # By id, oldest first.
        self.last_id = 0
        self.player = None
        self.is_warned = False  # That the daemon is about to close.
        self.is_open = True

    async def opened(self, phone):
        return self

    def send(self, type, **fields):
        """A future of the reply, which is None if the connection closes first."""
        reply = self.loop.create_future()
        if self.is_open:
            self.last_id += 1
            request = self._tell(type, id=self.last_id, **fields)
            self.pending[self.last_id] = Pending(request, time.monotonic(), reply)
        else:
            reply.set_result(None)
        return reply

    async def ask(self, type, **fields):
        return accepted(await in_time(self.send(type, **fields), (type, fields)))

    async def say_bye(self):
        self.is_warned = True
        check(await in_time(self.send("bye"), "bye") is None, "bye was answered")
        self.tally.succeeded("wire", "bye")

    def is_kept_waiting(self):
        return any(time.monotonic() - each.since > 1 for each in self.pending.values())

    def drop(self):
        if not self.is_open:
            return
        self.is_open = False
        self.loop.remove_reader(self.socket)
        self.socket.close()
        for each in self.pending.values():
            if not each.reply.done():
                each.reply.set_result(None)
        self.pending.clear()

    def _tell(self, type, **fields):
        request = {"v": 1, "type": type, **fields}
        self.tally.sent("wire", request)
        self._write(self._framed(encoded(request)))
        return request

    def _write(self, data):
        with contextlib.suppress(ConnectionError):  # Reading will tell.
            self.socket.sendall(data)

    def _framed(self, line):
        return line + b"\n"

    def _take_lines(self):
        *lines, self.input = self.input.split(b"\n")
        return lines

    def _read(self):
        try:
            piece = b""
            with contextlib.suppress(ConnectionError):
                piece = self.socket.recv(65536)
            if not piece:
                return self._closed()
            self.input += piece
            for line in self._take_lines():
                check(len(line) <= 4096, f"a line of {len(line)} bytes")
                self._take(json.loads(line.decode()))
        except Exception as error:  # The event loop would only print it.
            self.tally.faults.append(repr(error))
            self.drop()

    def _closed(self):
        waiting = [each.request for each in self.pending.values()]
        check(self.is_warned, f"a {type(self).__name__} closed without a reason, owing {waiting}")
        self.drop()

    def _take(self, message):
        self.tally.heard(message)
        match message:
            case {"type": "ping"}:
                self._tell("pong")
                self.tally.succeeded("wire", "pong")
            case {"type": "welcome"}:
                self.player = message["player"]["id"]
            case {"type": "notice", "action": "merge"}:
                self.is_warned |= message["player"]["id"] != self.player
            case {"type": "error", "code": "replaced" | "locked"}:
                self.is_warned = True
            case {"type": "error"}:
                check("re" in message, f"an error that answers nothing: {message}")
        if "re" in message:
            self._take_reply(message)
        self.listener(message)

    def _take_reply(self, reply):
        check(reply["re"] in self.pending, f"a second reply, or one to nothing: {reply}")
        asked = self.pending.pop(reply["re"])
        overtaken = [
            each.request
            for id, each in self.pending.items()
            if id < reply["re"] and each.request["type"] != "hint"
        ]
        check(not overtaken or reply["type"] == "pong", f"{asked.request} overtook {overtaken}")
        self.tally.answered("wire", asked.request["type"], reply)
        if not asked.reply.done():
            asked.reply.set_result(reply)


class WebLink(TcpLink):
    """As little of RFC 6455 as the daemon's short, whole text frames need."""

    TEXT, CLOSE = 0x81, 0x88

    async def opened(self, phone):
        self.upgraded = self.loop.create_future()
        self._write(
            f"GET /ws HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Origin: http://{HOST}\r\nCookie: battisi_phone={phone:032x}\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        await in_time(self.upgraded, "a WebSocket's handshake")
        return self

    def _framed(self, line, kind=TEXT):
        size = [0x80 + len(line)] if len(line) < 126 else [0xFE, *len(line).to_bytes(2, "big")]
        return bytes([kind, *size, 0, 0, 0, 0]) + line  # A mask of zeros changes nothing.

    def _take_lines(self):
        if not self.upgraded.done():
            if b"\r\n\r\n" not in self.input:
                return
            head, self.input = self.input.split(b"\r\n\r\n", 1)
            check(head.startswith(b"HTTP/1.1 101"), head)
            self.upgraded.set_result(None)
        while len(self.input) >= 2:
            kind, size, start = self.input[0], self.input[1], 2
            check(kind in (self.TEXT, self.CLOSE) and size < 127, f"a frame {self.input[:2]}")
            if size == 126:
                size, start = int.from_bytes(self.input[2:4], "big"), 4
            if len(self.input) < start + size:
                return
            line, self.input = self.input[start : start + size], self.input[start + size :]
            if kind == self.CLOSE:
                self._write(self._framed(line, kind))
                return self._closed()
            yield line


async def ask_locally(data_folder, request):
    """The one line with which the daemon of that folder answers on its local socket."""
    folder = os.stat(data_folder)
    with socket.socket(socket.AF_UNIX) as local:
        local.connect(f"\0battisid/{folder.st_dev}/{folder.st_ino}")
        local.sendall(encoded(request) + b"\n")
        local.setblocking(False)
        answer = b""
        while piece := await in_time(asyncio.get_running_loop().sock_recv(local, 65536), request):
            answer += piece
    check(answer.count(b"\n") == 1, f"{request} got {answer} on the local socket")
    return json.loads(answer)
