#!/usr/bin/env python3
"""tidy.py FILE...: clang-tidy on C++ sources, with the flags that build/release gives them.

Most of clang-tidy's time goes to the library headers that every file includes again. So files
that the build compiles as one unit are checked as one, and so is each group below.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build/tidy"

Entry = dict[str, str]  # Of compile_commands.json.

# Targets with the same heavy headers. The last of each has the flags that all of them need.
GROUPS = [
    ["battisi_messages", "battisi_protocol", "battisi_client"],
    ["battisi_storage", "battisi_services"],
    ["battisi_room", "battisi_play", "battisid"],
    ["battisi_clients", "battisi"],
]


def sources_of(entry: Entry) -> list[str]:
    unit = Path(entry["file"])
    if unit.parent.name != "Unity":
        return [str(unit)]
    return re.findall(r'#include "(.+)"', unit.read_text())


def units() -> list[tuple[list[str], Entry]]:
    entries = json.loads((ROOT / "build/release/compile_commands.json").read_text())
    by_file = {Path(entry["file"]): entry for entry in entries}
    unity = {file.parents[1].stem: file for file in by_file if file.parent.name == "Unity"}
    merged = []
    for group in GROUPS:
        members = [by_file.pop(unity[target]) for target in group]
        merged.append(([file for member in members for file in sources_of(member)], members[-1]))
    return merged + [(sources_of(entry), entry) for entry in by_file.values()]


def check(files: list[str], entry: Entry) -> str:
    """Gives the complaints."""
    folder = WORK / str(Path(files[0]).relative_to(ROOT)).replace("/", "-")
    folder.mkdir(parents=True, exist_ok=True)
    unit = folder / "UnifiedSource.cpp"  # Under this name the analyser looks into what it includes.
    unit.write_text("".join(f'#include "{file}"\n' for file in files))
    command = entry["command"].rsplit(" -c ", 1)[0] + f' -c "{unit}"'
    database = [{"directory": entry["directory"], "command": command, "file": str(unit)}]
    (folder / "compile_commands.json").write_text(json.dumps(database))
    tidy = ["clang-tidy-22", "--quiet", "-p", str(folder), str(unit)]
    done = subprocess.run(tidy, capture_output=True, text=True)
    return (done.stdout + done.stderr or "clang-tidy failed") if done.returncode else ""


def main() -> int:
    unchecked = {str(Path(name).resolve()) for name in sys.argv[1:]}
    work: list[tuple[list[str], Entry]] = []
    for sources, entry in units():
        if files := [file for file in sources if file in unchecked]:
            work.append((files, entry))
            unchecked -= set(files)
    if unchecked:
        sys.exit(f"{min(unchecked)} is in no target of build/release")
    work.sort(key=lambda unit: len(unit[0]), reverse=True)
    failed = False
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for complaints in pool.map(lambda unit: check(*unit), work):
            print(complaints, end="", flush=True)
            failed |= bool(complaints)
    print(f"clang-tidy checked {len(sys.argv) - 1} files in {len(work)} units")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
