#!/usr/bin/env python3
"""What `battisi contest` costs with engines that answer at once, and how it uses the cores."""

import argparse
import contextlib
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", default=".", help="/dev/shm leaves out the disk")
parser.add_argument("--bin", type=Path, default=Path(__file__).parents[2] / "build/release/bin")
parser.add_argument("--earlier", type=Path, help="the programs of a release, to compare with")
parser.add_argument("--field", type=int, default=30, help="entrants of the round robin")
parser.add_argument("--games", default="100", help="of each match")
ARGUMENTS = parser.parse_args()
BIN = ARGUMENTS.bin.resolve()


def kilobytes(process: Path, file: str, key: str) -> int:
    lines = (process / file).read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith(key)), 0)


def memory_under(runner: int) -> dict[str, int]:
    """In kB: the peaks of the runner and the daemon, and the share of what stands between."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            name, rest = (process / "stat").read_text().split(" (", 1)[1].rsplit(") ", 1)
            found.append((int(process.name), int(rest.split()[1]), name, process))
    children = {id for id, parent, _, _ in found if parent == runner}
    memory = {"runner": 0, "daemon": 0, "supervisors": 0}
    for id, parent, name, process in found:
        with contextlib.suppress(OSError):
            if id == runner:
                memory["runner"] = kilobytes(process, "status", "VmHWM")
            elif id in children or (parent in children and name == "supervisor"):
                memory["supervisors"] += kilobytes(process, "smaps_rollup", "Pss:")
            elif parent in children and name == "battisid":
                memory["daemon"] = kilobytes(process, "status", "VmHWM")
    return memory


def processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(title: str, engine: str, engines: int, *flags: str, programs: Path = BIN) -> float:
    entrants = [f"E{number}=exec {BIN}/{engine}" for number in range(engines)]
    with tempfile.TemporaryDirectory(dir=ARGUMENTS.folder) as out:
        command = [f"{programs}/battisi", "contest", "--out", out, "--startup-ms", "0", *flags]
        peaks: dict[str, int] = {}
        started, used_before = time.monotonic(), processor_seconds()
        with subprocess.Popen(command + entrants, stdout=subprocess.DEVNULL) as contest:
            while contest.poll() is None:
                for part, size in memory_under(contest.pid).items():
                    peaks[part] = max(size, peaks.get(part, 0))
                with contextlib.suppress(subprocess.TimeoutExpired):
                    contest.wait(0.5)
        seconds, used = time.monotonic() - started, processor_seconds() - used_before
        if contest.returncode or Path(out, "faults.txt").exists():
            sys.exit("the contest failed")
        export = [f"{programs}/battisi", "archive", "export", "--json"]
        lines = subprocess.check_output([*export, "--data-dir", f"{out}/data"]).splitlines()
    turns = sum(len(json.loads(line)["turns"]) for line in lines)
    print(f"{title}: {len(lines)} games and {turns} turns in {seconds:.1f} s")
    print(f"  {1000 * seconds / turns:.3f} ms a turn, with {used / seconds:.2f} cores busy")
    print("  " + ", ".join(f"{part} {size / 1024:.1f} MB" for part, size in peaks.items()))
    return seconds / turns


QUICK = "example_engine"
MATCH = (2, "--games", ARGUMENTS.games)
measure("One game at a time", QUICK, *MATCH, "--concurrency", "1")
apart = measure(f"A round robin of {ARGUMENTS.field}", QUICK, ARGUMENTS.field)
together = measure("The same with --no-sandbox", QUICK, ARGUMENTS.field, "--no-sandbox")
print(f"The sandbox adds {apart / together - 1:.1%} to a turn")
for nodes in (20000, 100000):
    searching = f"battisi engine --level master --nodes {nodes}"
    now = measure(f"Two engines that search {nodes} nodes", searching, *MATCH)
    if ARGUMENTS.earlier:
        before = measure("The same, earlier", searching, *MATCH, programs=ARGUMENTS.earlier)
        print(f"A match is {before / now:.2f} times as quick")
