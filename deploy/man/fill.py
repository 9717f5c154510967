"""fill.py TEMPLATE PROGRAM...: prints a man page whose reference comes from the program's --help.

PROGRAM may be several words, such as an emulator and the file that it runs.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# The text starts at column 30, on the next line if the term reaches that far.
ENTRY = re.compile(r"  (\S.*)\n {30}(.+)\n|  (\S.{26}) (\S.*)\n")


@dataclass
class Entry:
    term: str
    text: str


@dataclass
class Help:
    summary: str
    usage: str
    arguments: list[Entry] = field(default_factory=list)
    subcommands: list[Entry] = field(default_factory=list)


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def parse_help(text: str) -> Help:
    """Reads CLI11's layout, and refuses any other, so that a page is never silently short."""
    head, *sections = text.strip().split("\n\n")
    summary, usage = head.split("\nUsage: ")
    found = Help(summary, usage)
    lists = {
        "Positionals:": found.arguments,
        "Options:": found.arguments,
        "Subcommands:": found.subcommands,
    }
    for section in sections:
        heading, body = (section + "\n").split("\n", 1)
        if rest := ENTRY.sub("", body):
            raise ValueError(f"cannot read this part of --help: {rest!r}")
        for entry in ENTRY.finditer(body):
            lists[heading].append(Entry((entry[1] or entry[3]).strip(), entry[2] or entry[4]))
    return found


def escaped(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("~", "\\(ti")


def arguments_of(found: Help) -> Iterator[str]:
    for entry in found.arguments:
        name, *value = re.sub(r" (REQUIRED|\.\.\.)", "", entry.term).split(" ", 1)
        if name in ("-h,--help", "--version"):
            continue
        yield ".TP"
        if name.startswith("-"):
            yield f"\\fB{escaped(name)}\\fR" + "".join(f" \\fI{escaped(v)}\\fR" for v in value)
        else:
            yield f"\\fI{escaped(name)}\\fR"
        yield escaped(entry.text)


def reference(*command: str, top: bool = True) -> Iterator[str]:
    found = parse_help(output_of(*command, "--help"))
    if not top and not found.subcommands:
        yield f'.SS "{escaped(found.usage)}"'
        yield escaped(found.summary.rstrip(".") + ".")
    yield from arguments_of(found)
    for subcommand in found.subcommands:
        yield from reference(*command, subcommand.term, top=False)


def main(template: str, *program: str) -> None:
    page = Path(template).read_text(encoding="utf-8")
    page = page.replace("@VERSION@", output_of(*program, "--version").split()[-1])
    print(page.replace("@REFERENCE@", "\n".join(reference(*program))), end="")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
