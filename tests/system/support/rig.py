"""Checks that run on host A of mdns/rig.sh, with networks, mounts and processes of their own."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path

from .checks import check

SYSTEM = Path(__file__).resolve().parents[1]


def in_rig(function):
    """Outside a rig, runs this one check again inside a new one."""

    @functools.wraps(function)
    def run():
        if os.environ.get("MDNS_RIG_INSIDE"):
            return function()
        command = [SYSTEM / "mdns/rig.sh", SYSTEM / "mdns/controlled.sh", sys.executable, "-B"]
        command += ["-m", "unittest", "-k", function.__name__, function.__module__]
        done = subprocess.run(command, cwd=SYSTEM, capture_output=True, text=True, timeout=300)
        check(done.returncode == 0 and "Ran 1 test" in done.stderr, done.stderr)

    return run


def host_a(*commands):
    """Runs shell commands, which may use the rig's functions."""
    for command in commands:
        print(command, flush=True)
        check(input() == "0", f"{command} failed")


def host_b(*arguments):
    """Runs Python on the second host, and gives the JSON lines that it prints."""
    command = ["ip", "netns", "exec", "b", sys.executable, "-B", *map(str, arguments)]
    done = subprocess.run(command, cwd=SYSTEM, stdout=subprocess.PIPE, timeout=90)
    return [json.loads(line) for line in done.stdout.splitlines()]


def browse(seconds=2):
    return host_b("mdns/browse.py", seconds)
