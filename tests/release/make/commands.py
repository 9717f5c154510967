"""Command lines and routes as scripts use them, with the release's answers."""

from support.client import CHAIN
from support.release import LATEST, without
from support.surface import output, route, wait_for_a_backup

ROUTES = ["/", "/index.html", "/healthz", "/metrics", "/ws", "/invite", "/invite?k=0427&g=K7QM2X"]
ROUTES += ["/wall", "/invite?k=0427&g=K7QM2X&t=3", "/invite?c=23456789AB"]
FILTERS = [
    ["--player", "riya", "--result", "win"],
    ["--player", "p1", "--player", "p2", "--result", "loss"],
    ["--name", "Tariq"],
    ["--date", "2024-05-01"],
    ["--since", "2024-05-01 00:00", "--until", "2024-05-02"],
    *(["--result", each] for each in ("red", "1-0", "blue", "draw", "aborted", "unfinished")),
    ["--reason", "timeout"],
    ["--level", "master"],
    ["--event", "e1"],
    ["--event", "cup"],
    ["--limit", "2"],
]


def record_routes(server):
    wait_for_a_backup(server)
    asked = [(method, path) for path in ROUTES for method in ("GET", "HEAD")]
    return [{"method": m, "path": path, "answer": route(server, m, path)} for m, path in asked]


def archive_commands(games):
    """In order, on one folder."""
    yield ["list", "--json"]
    yield from (["list", "--json", *each] for each in FILTERS)
    yield ["check", "--json"]
    yield ["stats", "--json"]
    yield ["stats", "--json", "--by", "name", "--player", "p2"]
    yield from (["show", games[kind], "--json"] for kind in ("resigned", "overruled"))
    yield ["show", games["resigned"], "--no-boards"]
    yield ["show", games["resigned"], "--turn", "1"]
    yield ["show", games["deleted game"]]
    yield ["export", games["mid-chain"], games["hidden"], "--json"]
    yield ["export", "--format", "csv", "--bom"]
    yield ["backup", "DATA/copy.db", "--json"]
    yield ["backup", "DATA/copy.db"]
    yield ["backup", "DATA/copy.db", "--force"]
    yield ["delete", games["timeout"], "--yes"]
    yield ["delete", "--player", "p1", "--yes"]
    yield ["delete", "--name", "Tariq", "--yes"]
    yield ["stats", "--json"]


def club_commands(events):
    """These read the database while no daemon runs."""
    yield ["ratings", "--json"]
    yield ["event", "list", "--json"]
    yield from (["event", "show", event, "--json"] for event in events.values())
    yield ["event", "export", "Cup", "--format", "csv", "--bom"]
    yield ["event", "next", "Next week"]
    yield ["admin", "log"]


def other_commands():
    yield ["status", "--json", "--data-dir", "DATA"]
    yield ["perft", "3", "--position", CHAIN, "--rules", "forced_capture", "--json"]
    search = ["--level", "medium", "--seed", "1", "--ms", "60000", "--cache-dir", "DATA"]
    yield ["analyse", "--position", CHAIN, "--rules", "forced_chain", *search, "--json"]
    yield ["perft", "--no-such-flag"]


def record_commands(stored):
    archive = [["archive", *each] for each in archive_commands(stored["games"])]
    club = club_commands(stored["events"])
    commands = [[*each, "--data-dir", "DATA"] for each in [*club, *archive]]
    recorded = []
    with LATEST.data_folder() as folder:
        for arguments in [*commands, *other_commands()]:
            answer = output(folder, arguments)
            if arguments not in commands or arguments[1] in ("backup", "check"):
                answer = without(answer, {"ms", "nodes", "file", "bytes"})
            elif arguments[:2] == ["archive", "list"] and arguments[3] != "--data-dir":
                # The list without a filter has them in full.
                answer["lines"] = [{"game": line["game"]} for line in answer["lines"]]
            recorded.append({"arguments": arguments, "answer": answer})
    return recorded
