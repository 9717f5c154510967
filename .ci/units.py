"""The C++ sources, grouped as a unity build compiles them, for the checks that run Clang."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build/lint"
CORES = len(os.sched_getaffinity(0))

Job = TypeVar("Job")


class Unit(NamedTuple):
    sources: list[Path]
    flags: list[str]

    @property
    def name(self) -> str:
        return re.sub(r"\W", "_", str(self.sources[0].relative_to(ROOT)))


def all_units() -> list[Unit]:
    """Configures a build of its own, so that how any other is configured does not matter."""
    options = "BATTISI_TESTS", "BATTISI_UNITY", "CMAKE_DISABLE_PRECOMPILE_HEADERS"
    configure = ["cmake", "--preset", "release", "-B", str(WORK), "--log-level=WARNING"]
    configure += [f"-D{option}=ON" for option in options]
    subprocess.run(configure, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    units = []
    for entry in json.loads((WORK / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        sources = [file]
        if file.parent.name == "Unity":
            sources = [Path(name) for name in re.findall(r'#include "(.+)"', file.read_text())]
        words = shlex.split(entry["command"])
        units.append(Unit(sources, words[1 : words.index("-o")]))
    return units


def holding(names: Iterable[str], everything: list[Unit]) -> list[Unit]:
    """The units that hold these sources, each without its others, and the largest first."""
    wanted = {Path(name).resolve() for name in names}
    units = []
    for unit in everything:
        if sources := [source for source in unit.sources if source in wanted]:
            units.append(Unit(sources, unit.flags))
            wanted -= set(sources)
    if wanted:
        sys.exit(f"{min(wanted)} is in no target")
    return sorted(units, key=lambda unit: len(unit.sources), reverse=True)


def complaints_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, errors="replace")
    return (done.stdout + done.stderr or f"{command[0]} failed\n") if done.returncode else ""


def all_pass(check: Callable[[Job], str], jobs: Iterable[Job]) -> bool:
    """Runs the jobs on every core, and prints their complaints."""
    passed = True
    with ThreadPoolExecutor(CORES) as pool:
        for complaints in pool.map(check, jobs):
            print(complaints, end="", flush=True)
            passed &= not complaints
    return passed
