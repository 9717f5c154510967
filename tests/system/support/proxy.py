"""A loopback proxy in front of a test's daemon, which can cut, stall or deafen the link."""

import contextlib
import json
import socket
import threading
import time

from .checks import check
from .schema import validate


class Proxy:
    """Checks every line against the schema, in both directions."""

    def __init__(self, server):
        self.server = server
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.refusing = False
        self.arrivals = []  # When each connection came.
        self.requests = []  # Those that were passed on.
        self.sockets = []
        self.muted = set()
        self.faults = []
        self.bytes_until_cut = None
        self.traps = []
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                self.arrivals.append(time.monotonic())
                far = socket.socket()
                if self.refusing or far.connect_ex((self.server.host, self.server.port)):
                    near.close()
                    far.close()
                    continue
                self.sockets += [near, far]
                for ends in (near, far, "request"), (far, near, "message"):
                    threading.Thread(target=self._pass, args=ends, daemon=True).start()

    def _pass(self, source, sink, kind):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for line in source.makefile("rb"):
                if source in self.muted or not line.endswith(b"\n"):
                    continue
                try:
                    validate(json.loads(line), kind)
                except (AssertionError, ValueError) as fault:
                    self.faults.append(fault)
                if kind == "request":
                    self._spring_trap(json.loads(line))
                    self.requests.append(json.loads(line))
                sink.sendall(line)
                if self.bytes_until_cut is not None:
                    self.bytes_until_cut -= len(line)
                    if self.bytes_until_cut < 0:
                        self.bytes_until_cut = None
                        self.cut()
        if source not in self.muted:
            with contextlib.suppress(OSError):
                sink.shutdown(socket.SHUT_WR)

    def before_first(self, is_wanted, action):
        """Holds the next such request back until the action is done."""
        self.traps.append((is_wanted, action))

    def _spring_trap(self, request):
        if self.traps and self.traps[0][0](request):
            self.traps.pop(0)[1]()

    def cut(self, stay_down=False):
        self.refusing = stay_down
        for end in list(self.sockets):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def cut_after(self, size):
        self.bytes_until_cut = size

    def mend(self):
        self.refusing = False

    def stall(self):
        """Nothing more passes on the present connections, not even their closing."""
        self.muted.update(self.sockets)

    def lose_replies(self):
        self.muted.update(self.sockets[1::2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.cut()
        for end in self.listener, *self.sockets:
            end.close()
        check(not self.faults, f"lines against the schema: {self.faults[:3]}")
