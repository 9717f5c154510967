#!/usr/bin/env python3
"""tidy.py FILE...: clang-tidy on C++ sources, with the flags that build/release gives them.

Most of clang-tidy's time goes to the library headers that every file includes again. So one
target's files are checked together, as one unit. Files whose private names clash are kept apart.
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
MOST_FILES = 16
PRIVATE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.M | re.S)
DEFINED = re.compile(r"^(?:class|struct) (\w+)|^(?!TEST_CASE)\w[^=({\n]*?(\w+) ?[=({]", re.M)


def private_names(file: str) -> set[str]:
    """Aliases may be repeated, so they do not count."""
    text = "".join(PRIVATE.findall(Path(file).read_text()))
    text = re.sub(r"(?m)^(using|namespace) .*", "", text)
    return {type_name or name for type_name, name in DEFINED.findall(text)}


def batches(files: list[str]) -> list[list[str]]:
    found: list[tuple[list[str], set[str]]] = []
    for file in files:
        names = private_names(file)
        fit = (each for each in found if len(each[0]) < MOST_FILES and not names & each[1])
        if (batch := next(fit, None)) is None:
            found.append(([], set()))
            batch = found[-1]
        batch[0].append(file)
        batch[1].update(names)
    return [members for members, _ in found]


def check(files: list[str], entry: dict[str, str]) -> str:
    """Gives the complaints."""
    folder = WORK / str(Path(files[0]).relative_to(ROOT)).replace("/", "-")
    folder.mkdir(parents=True, exist_ok=True)
    unit = folder / "UnifiedSource.cpp"  # Under this name the analyser looks into what it includes.
    unit.write_text("".join(f'#include "{file}"\n' for file in files))
    command = entry["command"].rsplit(" -c ", 1)[0] + f' -c "{unit}"'
    database = [{"directory": entry["directory"], "command": command, "file": str(unit)}]
    (folder / "compile_commands.json").write_text(json.dumps(database))
    tidy = ["clang-tidy-19", "--quiet", "-p", str(folder), str(unit)]
    done = subprocess.run(tidy, capture_output=True, text=True)
    if "[clang-diagnostic-error]" in done.stdout and len(files) > 1:
        half = len(files) // 2
        print(f"Checking in halves, which is slower: {done.stdout.splitlines()[0]}", flush=True)
        return check(files[:half], entry) + check(files[half:], entry)
    return (done.stdout + done.stderr or "clang-tidy failed") if done.returncode else ""


def main() -> int:
    entries = json.loads((ROOT / "build/release/compile_commands.json").read_text())
    by_file = {entry["file"]: entry for entry in entries}
    by_flags: dict[str, list[str]] = {}
    for file in (str(Path(name).resolve()) for name in sys.argv[1:]):
        if file not in by_file:
            sys.exit(f"{file} is in no target of build/release")
        target = by_file[file]["command"].split(".dir/")[0]
        by_flags.setdefault(target, []).append(file)
    work = [batch for files in by_flags.values() for batch in batches(files)]
    work.sort(key=len, reverse=True)
    failed = False
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for complaints in pool.map(lambda files: check(files, by_file[files[0]]), work):
            print(complaints, end="", flush=True)
            failed |= bool(complaints)
    print(f"clang-tidy checked {len(sys.argv) - 1} files in {len(work)} units")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
