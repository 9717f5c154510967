"""Starts battisid on loopback. BATTISI_BIN names the folder that the programs are in."""

import os
import re
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from .checks import Failure, check

ROOT = Path(__file__).resolve().parents[3]
BIN = Path(os.environ.get("BATTISI_BIN", ROOT / "build/release/bin")).resolve()
PIN = "0427"
UNLIMITED = ("--rate", "0")


class Server:
    """A daemon with a data folder of its own, which a restart keeps. Later flags win."""

    def __init__(self, *flags, launcher=(), env=None, mdns=False, pin=PIN):
        self.folder = tempfile.TemporaryDirectory()
        self.data = Path(self.folder.name)
        self.host = "127.0.0.1"
        self.env = {**os.environ, **(env or {})}
        self.command = [*launcher, str(BIN / "battisid"), "--port", "0"]
        if pin:
            self.command += ["--pin", pin]
        if not mdns:  # Only tests inside a network namespace of their own ask for it.
            self.command += ["--listen", self.host, "--no-mdns"]
        self.command += ["--tables", "0", "--data-dir", self.folder.name, *flags]
        self.log = tempfile.TemporaryFile("a+b")
        self.prepare()
        self.start()

    def prepare(self):
        """For a subclass to fill the folder or change the command before the first start."""

    def start(self):
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, stderr=self.log, env=self.env
        )
        watchdog = threading.Timer(30, self.process.kill)
        watchdog.start()
        try:
            for line in self.process.stdout:
                if found := re.search(rb"listening on \S+:(\d+)", line):
                    self.port = int(found[1])
                    return
            raise Failure(f"the daemon did not start: {self.logged()[-300:]!r}")
        finally:
            watchdog.cancel()

    def logged(self):
        """Since the first start."""
        file = self.log.fileno()
        return os.pread(file, os.fstat(file).st_size, 0)  # The daemon shares the file's offset.

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        self.process.terminate()
        status = self.process.wait(timeout=10)
        check(status == 0, f"the daemon exited with {status}: {self.logged()[-2000:]!r}")

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.folder.cleanup()
        logged = self.logged().decode(errors="replace")
        self.log.close()
        check("Sanitizer" not in logged, logged[-8000:])


def run(program, *arguments, **options):
    """Runs battisi or battisid to its end."""
    command = [str(BIN / program), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
