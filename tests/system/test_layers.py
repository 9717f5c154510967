"""Use points one way: each folder includes only what docs/architecture.md allows it."""

import re

from support.checks import Checks, check, same
from support.server import ROOT

load_tests = checks = Checks()

ENGINE = "battisi/engine/"
MESSAGES = (
    r"battisi/protocol/(?!codec|framer|join_code)|protocol/(causes|shared_state)\."
)
PROTOCOL = "(battisi/)?protocol/"
GURU = "ai/(?!lab/)"
JSON = "boost/json"
FMT = "fmt/"
MAY_USE = {
    "engine": [ENGINE],
    "ai": [ENGINE, GURU],
    "ai/lab": [ENGINE, "ai/", "server/os/", JSON],
    "protocol": [ENGINE, PROTOCOL, JSON],
    "protocol/client": [ENGINE, PROTOCOL, "battisi/client/", "boost/(asio|system)", "avahi-"],
    "protocol/examples": ["battisi/"],
    "server/fmt": [FMT],
    "server/os": ["server/os/"],
    "server/flags": [ENGINE, MESSAGES, "server/flags/", "CLI/"],
    "server/records": [ENGINE, MESSAGES, "server/records/", "utf8proc", "boost/beast/core/", FMT],
    "server/referee": [ENGINE, MESSAGES, "server/(referee|records)/", "boost/unordered/", FMT],
    "server/review": [ENGINE, MESSAGES, GURU, "server/review/"],
    "server/club": [ENGINE, MESSAGES, "server/(club|referee|scoring|records)/", FMT],
    "server/scoring": [ENGINE, MESSAGES, "server/(scoring|records)/", "lemon/"],
    "server/store": [ENGINE, MESSAGES, "server/(store|scoring|records|os)/", "sqlite3", FMT],
    "server/archive": [
        ENGINE,
        PROTOCOL,
        "ai/symmetry",
        "server/(archive|store|records)/",
        JSON,
        FMT,
    ],
    "server/net": [ENGINE, PROTOCOL, "server/(net|os)/", "boost/(asio|beast|unordered/)", FMT],
    "server/loop": [ENGINE, PROTOCOL, "server/(loop|net|club|referee|records)/", FMT],
    "server/site": [ENGINE, PROTOCOL, "server/(site|net|os)/", "qrencode", JSON, FMT],
    "server/box": [ENGINE, MESSAGES, "server/(box|site|records|os)/", FMT],
    "server/discovery": [ENGINE, "server/discovery/", "avahi-"],
    "server/control": [ENGINE, PROTOCOL, "server/(control|site|store|records|os)/", "boost/", FMT],
    "server/daemon": [
        ENGINE,
        PROTOCOL,
        GURU,
        "server/(?!cli/|report/|terminal/|bots/)",
        "boost/",
        "spdlog/",
        r"toml\+\+/",
        FMT,
    ],
    "server/report": [ENGINE, MESSAGES, "server/(report|archive|scoring|records)/", FMT],
    "server/downloads": [
        ENGINE,
        MESSAGES,
        "server/(downloads|report|archive|store|scoring|records)/",
        FMT,
    ],
    "server/terminal": [
        "battisi/",
        "server/(terminal|report|flags|os|records)/",
        JSON,
        "boost/asio",
        FMT,
    ],
    "server/bots": ["battisi/", "server/(bots|terminal|report|flags|os)/", JSON, "boost/asio", FMT],
    "server/cli": [
        "battisi/",
        PROTOCOL,
        GURU,
        "server/(?!daemon/|referee/|club/)",
        JSON,
        FMT,
    ],
}
# These are parts of the folder above them.
PARTS = ["include/.*", "src(/record)?", "classic|master|endgame", "(?<=cli/).*"]
PARTS += ["(?<=referee/).*", "(?<=store/).*", "(?<=club/).*"]
OUTSIDE = (
    r"(battisi|engine|ai|protocol|server|tests|boost|spdlog|fmt|CLI|toml\+\+)/"
    r"|lemon/|avahi-|sqlite3|qrencode|utf8proc"
)
TOP_LEVEL = ["ai", "deploy", "docs", "engine", "protocol", "server", "tests"]


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*.[ch]pp")]


def layer_of(path):
    return re.sub(f"/({'|'.join(PARTS)})$", "", str(path.parent.relative_to(ROOT)))


def product_sources():
    return [path for folder in TOP_LEVEL if folder != "tests" for path in sources(folder)]


@checks.plain
def every_source_folder_is_listed():
    same(sorted({layer_of(path) for path in product_sources()}), sorted(MAY_USE))


@checks.plain
def no_sources_lie_outside_the_top_level_folders():
    folders = [path.name for path in ROOT.glob("[a-z]*/") if path.is_dir()]
    others = set(folders) - {*TOP_LEVEL, "build"}
    same([path for folder in others for path in sources(folder)], [])


@checks.plain
def includes_point_one_way():
    wrong = []
    for path in product_sources():
        allowed = MAY_USE.get(layer_of(path), [])
        for name in re.findall(r'#include [<"](.+)[>"]', path.read_text()):
            if re.match(OUTSIDE, name) and not any(re.match(each, name) for each in allowed):
                wrong.append(f"{path.relative_to(ROOT)} includes {name}")
    same(wrong, [])


@checks.plain
def each_folder_of_the_server_links_only_those_before_it():
    def lists(folder):
        return (ROOT / "server" / folder / "CMakeLists.txt").read_text()

    order = re.findall(r"add_subdirectory\((\w+)\)", lists(""))
    same(sorted(order), sorted(path.parent.name for path in ROOT.glob("server/*/CMakeLists.txt")))
    for place, folder in enumerate(order):
        later = set(re.findall(r"battisi_(\w+)", lists(folder))) & set(order[place + 1 :])
        same((folder, later, "target_sources" in lists(folder)), (folder, set(), False))


@checks.plain
def no_statement_with_co_await_has_what_gcc_12_miscompiles():
    code = re.sub("//.*", "", "".join(path.read_text() for path in sources("server")))
    statements = re.findall(r"[^;{}]*co_await[^;]*;", code)
    check(len(statements) > 50, "the club has coroutines")
    is_unsafe = re.compile(r"co_await.*[{?]|\([^()]*co_await|\?.*co_await", re.S).search
    same([each for each in statements if is_unsafe(each)], [])


@checks.plain
def the_club_s_headers_take_no_whole_namespace():
    headers = (ROOT / "server/club").rglob("*.hpp")
    same([path.name for path in headers if "using namespace" in path.read_text()], [])


@checks.plain
def the_referee_does_no_io_and_reads_no_clock():
    headers = r"(?!fmt/|utf8proc|lemon/).+\.h|[if]o?stream|cstdio|filesystem|thread"
    impure = rf"::now\(|random_device|#include <({headers})>"
    pure = [
        path
        for folder in ("loop", "referee", "club", "scoring", "records")
        for path in sources(f"server/{folder}")
    ]
    same([path.name for path in pure if re.search(impure, path.read_text())], [])
