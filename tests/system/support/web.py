"""HTTP requests, and the usual client over a WebSocket. Neither ever goes through a proxy."""

import contextlib
import http.client
import json
import queue
import socket
import threading

import websocket

from .checks import Failure
from .client import WAIT_S, Client
from .schema import validate


def connect(server):
    return socket.create_connection((server.host, server.port), timeout=2 * WAIT_S)


def fetch(server, path="/", method="GET", **headers):
    """The response, with its `body` read. Underscores in a header's name stand for hyphens."""
    connection = http.client.HTTPConnection(server.host, server.port, timeout=WAIT_S)
    with contextlib.closing(connection):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, headers=named)
        response = connection.getresponse()
        response.body = response.read()
    return response


def until_closed(peer):
    return peer.makefile("rb").read()


def open_websocket(server, **options):
    """`options` are websocket-client's, such as `origin` and `host`."""
    url = f"ws://{server.host}:{server.port}/ws"
    return websocket.create_connection(url, socket=connect(server), **options)


class WebClient(Client):
    def __init__(self, server, answer_pings=True, **options):
        self.websocket = open_websocket(server, **options)
        self.socket = self.websocket.sock
        self.inbox = queue.Queue()
        self.answer_pings = answer_pings
        self.last_id = 0
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with contextlib.suppress(OSError, websocket.WebSocketException):
            while text := self.websocket.recv():
                message = json.loads(text)
                try:
                    validate(message)
                except Failure as error:
                    self.inbox.put({"type": "broken", "why": repr(error)})
                if not isinstance(text, str) or text != text.strip():
                    self.inbox.put({"type": "broken", "why": f"not a bare text frame: {text!r}"})
                elif message["type"] != "ping":
                    self.inbox.put(message)
                elif self.answer_pings:
                    self.send("pong")
        self.inbox.put({"type": "closed"})

    def write(self, data):
        self.websocket.send(data.rstrip(b"\n"))
