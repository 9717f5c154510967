"""The project's clients as processes that a test talks to."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading

from .checks import Failure, eventually
from .server import BIN, PIN, ROOT

# BATTISI_BOT_PYTHON and BATTISI_NODE run the libraries under others, such as the oldest allowed.
PYTHON = os.environ.get("BATTISI_BOT_PYTHON", sys.executable)
NODE = os.environ.get("BATTISI_NODE", "node")
PUPPETS = {
    "cpp": [BIN / "client_puppet"],
    "js": [NODE, ROOT / "tests/client/puppet.mjs"],
    "python": [PYTHON, ROOT / "tests/client/puppet.py"],
}


class Program:
    """Gathers standard output and standard error, and finds things in them in order."""

    def __init__(self, *command, **options):
        self.process = subprocess.Popen(
            [str(part) for part in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )
        self.raw = b""
        self.seen = 0
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        while piece := self.process.stdout.read1():
            self.raw += piece

    @property
    def output(self):
        return self.raw.decode(errors="replace")

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()
        return self

    def until(self, condition, what, seconds=30):
        try:
            return eventually(condition, what, seconds)
        except Failure as failure:
            raise Failure(f"{failure}; the output ends:\n{self.output[-2500:]}") from None

    def says(self, *texts):
        for text in texts:
            self.until(lambda: text in self.output[self.seen :], repr(text))
            self.seen = self.output.index(text, self.seen) + len(text)
        return self

    def finish(self, status=0):
        """Ends its input, and gives all its output once it has exited."""
        self.process.stdin.close()
        self.until(lambda: self.process.poll() is not None, "it to exit", 90)
        self.reader.join()
        if self.process.returncode != status:
            raise Failure(f"exit status {self.process.returncode}:\n{self.output[-2500:]}")
        return self.output

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        if "Sanitizer" in self.output:
            raise Failure(self.output[-8000:])


class Puppet(Program):
    """A client library, through its puppet in tests/client."""

    def __init__(self, *addresses, language="cpp", **options):
        options = {"name": "Riya", "pin": PIN, "first_retry": 20, "longest_retry": 200} | options
        arguments = [f"address={address}" for address in addresses]
        arguments += [f"{key}={value}" for key, value in options.items()]
        super().__init__(*PUPPETS[language], *arguments)
        self.language = language
        self.last_id = 0

    def events(self, event, **fields):
        # A message may have an `event` of its own, after the puppet's.
        decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: dict(reversed(pairs)))
        lines = map(decoder.decode, self.output.split("\n")[:-1])
        return [line for line in lines if ({"event": event} | fields).items() <= line.items()]

    def told(self, event, times=1, seconds=30, **fields):
        """Waits until there have been that many such events, and gives the last of them."""
        what = f"{times} of {event} {fields}"
        return self.until(lambda: self.events(event, **fields)[times - 1 :], what, seconds)[0]

    def send(self, type, prefix="", /, **fields):
        self.last_id += 1
        self.type(prefix + json.dumps({"type": type, "id": self.last_id, **fields}))
        return self.last_id

    def ask(self, type, **fields):
        return self.told("reply", re=self.send(type, **fields))

    def all(self, type, **fields):
        """One page with the items of all."""
        return self.told("reply", re=self.send(type, "all ", **fields))


class User:
    """Someone with a home folder of their own, who runs `battisi`."""

    def __init__(self):
        self.home = tempfile.TemporaryDirectory()
        self.env = {"HOME": self.home.name, "USER": "riya"}
        self.env |= {name: os.environ.get(name, "") for name in ("PATH", "TSAN_OPTIONS")}
        self.programs = []

    def start(self, *arguments):
        self.programs.append(Program(BIN / "battisi", *arguments, env=self.env))
        return self.programs[-1]

    def play(self, server, *flags):
        return self.start("play", f"127.0.0.1:{server.port}", "--pin", PIN, *flags)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.home, contextlib.ExitStack() as programs:
            for program in self.programs:
                programs.push(program)
