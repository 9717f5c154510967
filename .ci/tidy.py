#!/usr/bin/env python3
"""tidy.py FILE...: clang-tidy on C++ sources.

Much of clang-tidy's time goes to the headers that every file includes again. So the files of a
target are checked together, and small libraries together with their neighbours.
"""

import sys

from units import ROOT, WORK, Unit, all_pass, all_units, complaints_of, holding

MOST_SOURCES_TOGETHER = 80


def batches_of(units: list[Unit]) -> list[list[Unit]]:
    """Programs stay apart, and so does a file that the build compiles alone."""
    batches: list[list[Unit]] = []
    latest: dict[str, list[Unit]] = {}
    for unit in units:
        if len(unit.sources) == 1 or any("int main(" in each.read_text() for each in unit.sources):
            batches.append([unit])
            continue
        folder = unit.sources[0].relative_to(ROOT).parts[0]
        size = sum(len(each.sources) for each in [*latest.get(folder, []), unit])
        if folder not in latest or size > MOST_SOURCES_TOGETHER:
            latest[folder] = []
            batches.append(latest[folder])
        latest[folder].append(unit)
    return batches


def check(batch: list[Unit]) -> str:
    # Under this name the analyser looks into what the file includes.
    joined = WORK / "tidy" / batch[0].name / "UnifiedSource.cpp"
    joined.parent.mkdir(parents=True, exist_ok=True)
    joined.write_text("".join(f'#include "{file}"\n' for unit in batch for file in unit.sources))
    flags = [flag for unit in batch for flag in unit.flags]
    complaints = complaints_of("clang-tidy-22", "--quiet", joined, "--", *flags)
    if len(batch) > 1 and "clang-diagnostic-error" in complaints:  # Two targets may share a name.
        return "".join(check([unit]) for unit in batch)
    return complaints


def main() -> int:
    batches = batches_of(holding(sys.argv[1:], all_units()))
    passed = all_pass(check, batches)
    print(f"clang-tidy checked {len(sys.argv) - 1} files in {len(batches)} units")
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
