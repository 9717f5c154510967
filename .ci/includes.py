#!/usr/bin/env python3
"""includes.py FILE...: fails if one of these sources, or any header, lacks an #include.

A unity build or a precompiled header hides that, and compiling each file alone parses the same
headers hundreds of times. Here each file is a Clang submodule, which is parsed once and sees only
what it includes. A source that fails so is then compiled alone, for the verdict.

The libraries' function bodies are skipped, so a type that only they need whole, as in unique_ptr's
destructor, is left to `tests/slow/run.sh source-small`.
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from units import CORES, ROOT, WORK, Unit, all_pass, all_units, complaints_of, holding

FOLDER = WORK / "includes"
CLANG = ["clang++-22", "-w", "-x", "c++"]
MODULES = ["-fmodules", "-fno-implicit-modules", "-fno-implicit-module-maps"]
MODULES += ["-Xclang", "-fmodules-local-submodule-visibility", "-Xclang", "-emit-module"]
NO_BODIES = ["-Xclang", "-skip-function-bodies"]

# Boost's headers cannot be told apart as submodules, and a macro cannot reach into one.
COMPILED_ALONE = re.compile(r"\b(boost|asio|json)::|^#define", re.MULTILINE)


def tracked(pattern: str) -> list[Path]:
    names = subprocess.check_output(["git", "ls-files", pattern], cwd=ROOT, text=True)
    return [ROOT / name for name in names.splitlines()]


def found_in(files: Iterable[Path], pattern: str) -> list[str]:
    return [each for file in files for each in re.findall(pattern, file.read_text(), re.MULTILINE)]


def written(name: str, lines: Iterable[str]) -> Path:
    (FOLDER / name).write_text("".join(f"{line}\n" for line in lines))
    return FOLDER / name


class Modules:
    """Compiles modules. Each can import those that `flags` names."""

    def __init__(self, units: list[Unit]) -> None:
        # Modules must agree on all flags but macros.
        shared = {flag for unit in units for flag in unit.flags if re.match("-I|-march", flag)}
        self.flags = ["-std=c++20", *sorted(shared)]

    def compile(self, name: str, submodules: Iterable[list[Path]], *flags: str) -> str:
        headers = [" ".join(f'header "{file}"' for file in files) for files in submodules]
        lines = [f"module m{i} {{ {each} export * }}" for i, each in enumerate(headers)]
        listing = written(f"{name}.modulemap", [f"module {name} {{", *lines, "}"])
        flags += f"-fmodule-name={name}", "-c", "-o", f"{FOLDER / name}.pcm"
        return complaints_of(*CLANG, *MODULES, *self.flags, *flags, listing)

    def build(self, name: str, submodules: Iterable[list[Path]], *flags: str) -> str:
        """Gives the flag that imports it."""
        if complaints := self.compile(name, submodules, *flags):
            sys.exit(complaints)
        return f"-fmodule-file={FOLDER / name}.pcm"


def add_libraries(modules: Modules, headers: list[Path], sources: list[Path]) -> None:
    """A submodule for each standard or much used header, and a module for each Boost library."""
    search = subprocess.run([*CLANG, "-v", "-E", "/dev/null"], capture_output=True, text=True)
    folders = re.findall(r"^ (/\S+)$", search.stderr, re.MULTILINE)

    def path_of(name: str) -> Path:
        return next(path for folder in folders if (path := Path(folder, name)).is_file())

    uses = Counter(found_in(headers + sources, r"^#include <(?!battisi/|boost/)(.+\.h)>"))
    names = {name for name, count in uses.items() if count > 1}
    standard = path_of("vector").parent.iterdir()
    names |= {path.name for path in standard if path.is_file() and not path.suffix}
    names.remove("cassert")  # It is meant to be read again at every inclusion.
    common = [[path_of(name)] for name in sorted(names)]
    modules.flags.append(modules.build("libraries", common, *NO_BODIES))
    boost: dict[str, list[Path]] = {}
    for name in sorted(set(found_in(headers, r"^#include <(boost/.+)>"))):
        library = Path(name).with_suffix("").parts[1].replace("beast", "asio")
        boost.setdefault(library, []).append(path_of(name))
    # Each is built without the others, since they share headers that can be read only once.
    modules.flags += [modules.build(name, [paths], *NO_BODIES) for name, paths in boost.items()]


def suspects_in(unit: Unit, modules: Modules) -> list[Unit]:
    """The sources that need compiling alone."""
    alone = [source for source in unit.sources if COMPILED_ALONE.search(source.read_text())]
    together = [source for source in unit.sources if source not in alone]
    # Only the submodule that first opens an unnamed namespace would see into it.
    namespaces = sorted(set(found_in(together, r"^namespace ([\w:]+) \{")))
    openings = ["namespace {}", *(f"namespace {name} {{ namespace {{}} }}" for name in namespaces)]
    opener = written(f"{unit.name}.hpp", openings)
    wrappers = [
        written(f"{unit.name}_{i}.hpp", [f'#include "{opener}"', f'#include "{source}"'])
        for i, source in enumerate(together)
    ]
    submodules = [[file] for file in [opener, *wrappers]]
    flags = ["-ferror-limit=0", *(f for f in unit.flags if f.startswith("-D"))]
    if complaints := modules.compile(unit.name, submodules, *flags):
        alone += [source for source in together if str(source) in complaints] or together
    return [Unit([source], unit.flags) for source in alone]


def compile_alone(unit: Unit) -> str:
    return complaints_of(*CLANG, "-fsyntax-only", "-ferror-limit=3", *unit.flags, *unit.sources)


def main() -> int:
    headers = tracked("*.hpp")
    sources = [name for name in sys.argv[1:] if name.endswith(".cpp")]
    everything = all_units()
    units = holding(sources, everything)
    FOLDER.mkdir(exist_ok=True)
    modules = Modules(everything)
    add_libraries(modules, headers, tracked("*.cpp"))
    modules.flags.append(modules.build("headers", [[header] for header in headers]))
    with ThreadPoolExecutor(CORES) as pool:
        suspects = list(chain(*pool.map(lambda unit: suspects_in(unit, modules), units)))
    passed = all_pass(compile_alone, suspects)
    print(f"Checked the includes of {len(headers)} headers and {len(sources)} sources")
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
