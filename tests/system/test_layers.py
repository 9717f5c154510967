"""Use points one way: each folder includes only what docs/architecture.md allows it."""

import re

from support.checks import Checks, same
from support.server import ROOT

load_tests = checks = Checks()

MESSAGES = r"battisi/protocol/(common|errors|messages|requests|player_name)\."
ENGINE = "battisi/engine/"
MAY_USE = {
    "engine": [ENGINE],
    "os": ["os/"],
    "ai/lab": [ENGINE, "ai/"],
    "ai": [ENGINE, "os/", "ai/(?!lab/)"],
    "protocol/client": [ENGINE, "battisi/(protocol|client)/", "boost/(asio|system)", "avahi-"],
    "protocol/examples": ["battisi/"],
    "protocol": [ENGINE, "battisi/protocol/", "boost/json"],
    "server/referee": [ENGINE, MESSAGES, "server/referee/"],
    "server/store": [ENGINE, MESSAGES, "os/", "server/(store|referee)/", "sqlite3"],
    "server/archive": [
        ENGINE,
        "battisi/protocol/",
        "server/(archive|store|referee)/",
        "boost/json",
    ],
    "server/net": [ENGINE, "battisi/protocol/", "server/(net|web)/", "boost/(asio|beast)"],
    "server/discovery": [ENGINE, "server/discovery/", "avahi-"],
    "server/status": [ENGINE, "battisi/protocol/", "os/", "server/(status|net)/", "boost/json"],
    "server/flags": [ENGINE, MESSAGES, "server/flags/", "CLI/"],
    "server/daemon": [
        "battisi/(?!client/)",
        "os/",
        "ai/(?!lab/)",
        "server/(?!cli/)",
        "boost/",
        "spdlog/",
    ],
    "server/cli": ["battisi/", "os/", "ai/(?!lab/)", "server/(?!daemon/)", "boost/asio"],
}
OUTSIDE = r"(battisi|os|ai|server|tests|boost|spdlog|CLI)/|avahi-|sqlite3"


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*.[ch]pp")]


@checks.plain
def includes_point_one_way():
    wrong, seen = [], set()
    for folder, allowed in MAY_USE.items():
        for path in set(sources(folder)) - seen:
            seen.add(path)
            for name in re.findall(r'#include [<"](.+)[>"]', path.read_text()):
                if re.match(OUTSIDE, name) and not any(re.match(each, name) for each in allowed):
                    wrong.append(f"{path.relative_to(ROOT)} includes {name}")
    same((wrong, len(seen) > 50), ([], True))


@checks.plain
def the_referee_does_no_io_and_reads_no_clock():
    impure = r"::now\(|random_device|#include <(.+\.h|[if]o?stream|cstdio|filesystem|thread)>"
    same(
        [path.name for path in sources("server/referee") if re.search(impure, path.read_text())], []
    )
