#!/usr/bin/env python3
"""contest.py [FOLDER]: what `battisi contest` costs, with engines that answer at once.

The contests are played under FOLDER, by default the current one. /dev/shm leaves out the disk.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BIN = Path(__file__).resolve().parents[2] / "build/release/bin"


def kilobytes(process: Path, file: str, key: str) -> int:
    lines = (process / file).read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith(key)), 0)


def memory_under(runner: int) -> dict[str, int]:
    """In kB: the peaks of the runner and the daemon, and the supervisors' shares of their pages."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            name, rest = (process / "stat").read_text().split(" (", 1)[1].rsplit(") ", 1)
            found.append((int(process.name), int(rest.split()[1]), name, process))
    supervisors = {id for id, parent, _, _ in found if parent == runner}
    memory = {"runner": 0, "daemon": 0, "supervisors": 0}
    for id, parent, name, process in found:
        with contextlib.suppress(OSError):
            if id == runner:
                memory["runner"] = kilobytes(process, "status", "VmHWM")
            elif id in supervisors:
                memory["supervisors"] += kilobytes(process, "smaps_rollup", "Pss:")
            elif parent in supervisors and name == "battisid":
                memory["daemon"] = kilobytes(process, "status", "VmHWM")
    return memory


def measure(title: str, engines: int, *flags: str) -> None:
    entrants = [f"E{number}=exec {BIN / 'example_engine'}" for number in range(engines)]
    with tempfile.TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else ".") as out:
        command = [f"{BIN}/battisi", "contest", "--out", out, "--startup-ms", "0", *flags]
        peaks: dict[str, int] = {}
        started = time.monotonic()
        with subprocess.Popen(command + entrants, stdout=subprocess.DEVNULL) as contest:
            while contest.poll() is None:
                for part, size in memory_under(contest.pid).items():
                    peaks[part] = max(size, peaks.get(part, 0))
                with contextlib.suppress(subprocess.TimeoutExpired):
                    contest.wait(0.5)
        seconds = time.monotonic() - started
        if contest.returncode or Path(out, "faults.txt").exists():
            sys.exit("the contest failed")
        export = [f"{BIN}/battisi", "archive", "export", "--json"]
        lines = subprocess.check_output([*export, "--data-dir", f"{out}/data"]).splitlines()
    turns = sum(len(json.loads(line)["turns"]) for line in lines)
    print(f"{title}: {len(lines)} games and {turns} turns in {seconds:.1f} s")
    print(f"  {1000 * seconds / turns:.2f} ms a turn")
    print("  " + ", ".join(f"{part} {size / 1024:.1f} MB" for part, size in peaks.items()))


measure("One game at a time", 2, "--games", "100", "--concurrency", "1")
measure("A round robin of 30", 30)
