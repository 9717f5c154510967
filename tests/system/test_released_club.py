"""The release's events export the same and can be finished, and its backup restores."""

import shutil
import tempfile

from support.checks import Checks, check, eventually, same
from support.client import welcomed
from support.exchanges import whole_reply
from support.release import LATEST, UpgradedServer, json_lines, kept
from support.server import run
from support.surface import export, exported_games

load_tests = checks = Checks()
STORED = LATEST.fixture("stored.json")
# The first answers, from before anything was changed.
ANSWERS = {
    (each["request"]["type"], each["request"].get("event")): each["reply"]
    for each in reversed(LATEST.fixture("reading.jsonl"))
    if "request" in each
}
EVENTS = ANSWERS["events", None]["events"]
OPENING = "_rrr__rrr_rrrrr.rrrrr...bbbbb.bbbbb_bbb__bbb_ r 0"  # Of the event named Paused.


@checks.plain
def the_fixtures_have_every_kind_of_event_and_ruling():
    formats = "swiss", "round-robin", "knockout"
    wanted = {(format, status) for format in formats for status in ("running", "finished")}
    same({(each["format"], each["status"]) for each in EVENTS}, wanted | {("swiss", "open")})
    pairings = [game for each in EVENTS for game in ANSWERS["pairings", each["event"]]["pairings"]]
    same({each.get("unplayed") for each in pairings}, {None, "no_show", "forfeit"})
    rulings = {each.get("ruling") for each in LATEST.fixture("games.jsonl")}
    same(rulings, {None, "no_show", "engine_failed", "organiser"})


@checks.plain
def events_export_the_same_before_and_after_a_daemon_has_run():
    def compare(folder):
        files = sorted(LATEST.folder.glob("events/*"))
        check(len(files) > len(EVENTS), f"only {len(files)} exports")
        for file in files:
            format = {".csv": "csv", ".txt": "text"}[file.suffix]
            released = exported_games(file.read_text("utf-8"), format)
            kept(released, exported_games(export(folder, format, file.stem), format), file.name)

    with LATEST.data_folder() as folder:
        compare(folder)
    with UpgradedServer(LATEST) as server:
        server.stop()
        compare(server.data)
        page = export(server.data, "html", STORED["events"]["Cup"])
    for standing in ANSWERS["standings", STORED["events"]["Cup"]]["standings"]:
        check(standing["name"] in page, f"the page lacks {standing}")


@checks.plain
def a_backup_restores_with_its_games_and_events():
    with tempfile.TemporaryDirectory() as folder:
        backup = shutil.copy(LATEST.folder / "backup.db", folder)
        done = run("battisi", "archive", "restore", backup, "--yes", "--data-dir", folder)
        check(done.returncode == 0, done.stderr)
        kept(LATEST.fixture("games.jsonl"), json_lines(export(folder, "jsonl")), "the backup")
        standings = exported_games(export(folder, "csv", "e1"), "csv")
        kept(exported_games(LATEST.text("events/e1.csv"), "csv"), standings, "the backup's event")


def pairings_of(organiser, event):
    return whole_reply(organiser, "pairings", event=event)["pairings"]


def move_on(organiser, event):
    """One step, which may be refused since games also start by themselves. True at the end."""
    to_play = [each for each in pairings_of(organiser, event) if not each["score"]]
    if in_play := [each["game"] for each in to_play if each["game"]]:
        organiser.ok("admin_result", game=in_play[0], result="red")
    else:
        organiser.ask("admin_event_start" if to_play else "admin_event_next", event=event)
    return organiser.ok("event", event=event)["status"] == "finished"


@checks.plain
def every_unfinished_event_is_played_to_its_end_on_its_own_terms():
    with UpgradedServer(LATEST) as server:
        organiser = welcomed(server, token=STORED["members"]["Deputy"])
        for released in (each for each in EVENTS if each["status"] != "finished"):
            event = released["event"]
            if released.get("paused"):
                organiser.ok("admin_event_resume", event=event)
            eventually(lambda: move_on(organiser, event), f"the end of {event}")
            before, after = ANSWERS["pairings", event]["pairings"], pairings_of(organiser, event)
            for old, new in zip(before, after):
                kept({key: old[key] for key in old if old[key] and key != "paused"}, new, event)
            check(len(after) > len(before), f"{event} got no further round")
            state = organiser.ok("sync", game=[each["game"] for each in after if each["game"]][-1])
            terms = "rules", "clock", "no_show_ms", "turn_ms", "rated"
            kept({key: released[key] for key in terms if key in released}, state, event)
            if released["name"] == "Paused":
                same(organiser.ok("history", game=state["game"])["start"], OPENING)
            if released["name"] == "Next week":
                same({seat.get("nodes") for seat in state["players"].values()}, {None, 100})
        terms = {"name": "New", "format": "swiss", "clock": {"base_ms": 60000}}
        new = organiser.ok("admin_event_create", **terms)["event"]
        check(new not in STORED["events"].values(), "an id was used again")
