"""After a rescue every standing, rating, role, ban and name is as it was, or its loss is named.

A seeded sample of the cases runs, or with BATTISI_ALL_PAGES=1 every page, and BATTISI_FLIPS bits
of each table's rows.
"""

import collections
import functools
import os
import random
import shutil
from pathlib import Path

from support.archive import objects, script, sql
from support.checks import Checks, check, same
from support.season import Season, as_version_5, facts_of
from support.server import UNLIMITED, Server, run

load_tests = checks = Checks()

FLAGS = (*UNLIMITED, "--backups", "0")
EVERY_PAGE = bool(os.environ.get("BATTISI_ALL_PAGES"))
FLIPS = int(os.environ.get("BATTISI_FLIPS", 2))
PAGE = 1024  # So that each table of a small club has several pages.
# Nothing but a backup has their rows.
ORIGINALS = "games", "journal", "audit", "server"


@functools.cache
def season():
    """The database, its backup with its name, and an organiser's token."""
    with Server(*FLAGS) as server:
        held = Season(server)
        server.stop()
        file = server.data / "battisi.db"
        return file.read_bytes(), held.backup.read_bytes(), held.backup.name, held.didi.token


def is_named(fact, losses):
    kind, *key = fact

    def has(*kinds, **fields):
        return any(
            (not kinds or loss["kind"] in kinds) and fields.items() <= loss.items()
            for loss in losses
        )

    def names(id):
        return any(each["id"] == id for loss in losses for each in loss["players"])

    of_people = has("name", "role") or has("doubt", event=None, game=None)
    if kind in ("player", "token"):
        return names(key[0]) or (kind == "player" and has("rating", "doubt"))
    if kind == "game":
        return has(game=key[0]) or of_people
    if kind == "pairing":
        event, round, board, _ = key
        return has(event=event, round=round, board=board) or has(event=event, round=None)
    if kind in ("event", "standings"):
        return has(event=key[0]) or (kind == "standings" and of_people)
    return kind != "door" and (has("rating", "doubt") or (kind == "ratings" and of_people))


class Club:
    def __init__(self, server, version_5, with_backup):
        self.server, self.file = server, server.data / "battisi.db"
        self.tally, self.failures = collections.Counter(), []
        self.is_exact, self.with_backup = not version_5, True
        self.sound, self.backup, self.backup_name, self.token = season()
        server.stop()
        self.lay_out(self.sound)
        backup = server.data / "backups" / self.backup_name
        if version_5:
            as_version_5(self.file)
            as_version_5(backup)
        script(self.file, f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {PAGE}; VACUUM")
        self.sound, self.backup = self.file.read_bytes(), backup.read_bytes()
        self.with_backup = with_backup
        self.pages = sql(
            self.file,
            "SELECT pageno, name, pagetype FROM dbstat WHERE name != 'sqlite_schema' ORDER BY 1",
        )
        self.tables = [n for n, in sql(self.file, "SELECT name FROM pragma_table_list ORDER BY 1")]
        self.facts, _ = self.look()

    def lay_out(self, content):
        shutil.rmtree(self.server.data)
        (self.server.data / "backups").mkdir(parents=True)
        self.file.write_bytes(content)
        if self.with_backup:
            (self.server.data / "backups" / self.backup_name).write_bytes(self.backup)

    def look(self):
        self.server.start()
        try:
            facts, losses = facts_of(self.server, self.token)
        finally:
            self.server.kill()
        return facts, [{"event": None, "game": None, "round": None, **each} for each in losses]

    def check_status(self):
        return run("battisi", "archive", "check", "--data-dir", self.server.data).returncode

    def rescue(self, may_lose, *flags):
        summary = objects(self.server.data, "rescue", *flags)[-1]
        same(self.check_status(), 0)
        facts, losses = self.look()
        listed = Path(summary["kept_in"], "losses.txt").read_text().splitlines()
        same((listed[: len(losses)], len(summary["losses"])), (summary["losses"], len(losses)))
        every_fact = facts.keys() | self.facts.keys()
        changed = [fact for fact in every_fact if facts.get(fact) != self.facts.get(fact)]
        for fact in changed:
            was, now = self.facts.get(fact), facts.get(fact)
            check(is_named(fact, losses), f"{fact} was {was}, is {now}; named: {listed}")
        check(may_lose or not (changed or losses), f"it could have been rebuilt: {listed}")
        return "changed and named" if changed else "named but the same" if losses else "the same"

    def attempt(self, what, content, work):
        self.lay_out(content)
        try:
            self.tally[work()] += 1
        except (AssertionError, OSError, ValueError) as failure:
            self.failures.append(what)
            print(f"{what}: {str(failure)[:1500]}", flush=True)

    def zero(self, page, name):
        def work():
            same(self.check_status(), 1)
            outcome = self.rescue(not self.is_exact or name in ORIGINALS)
            if self.with_backup or outcome == "the same":
                return outcome
            (late := self.server.data / "late.db").write_bytes(self.backup)
            return f"{outcome}, and then {self.rescue(True, '--from', late)}"

        content = self.sound[: (page - 1) * PAGE] + bytes(PAGE) + self.sound[page * PAGE :]
        self.attempt(f"page {page} of {name}", content, work)

    def flip(self, table, rng):
        def work():
            if self.check_status() != 0:
                return self.rescue(True)
            self.look()  # Since check has passed it, the daemon must be able to read all of it.
            return "a valid row"

        places = []
        for page, name, type in self.pages:
            start = (page - 1) * PAGE
            if (name, type) == (table, "leaf"):
                first_cell = int.from_bytes(self.sound[start + 5 : start + 7], "big")
                places += range(start + first_cell, start + PAGE)
        if places:
            place, bit = rng.choice(places), rng.randrange(8)
            content = bytearray(self.sound)
            content[place] ^= 1 << bit
            self.attempt(f"bit {bit} at {place}, in {table}", content, work)

    def report(self, what):
        print(f"{what}: {dict(self.tally)}, failed {len(self.failures)}", flush=True)
        self.tally.clear()


def sweep(version_5=False, with_backup=True, flips=0):
    rng = random.Random(1)
    with Server(*FLAGS) as server:
        club = Club(server, version_5, with_backup)
        pages = club.pages
        if not EVERY_PAGE:
            of_table = [[each for each in pages if each[1] == name] for name in club.tables]
            pages = [rng.choice(each) for each in of_table if each]
        for page, name, _ in pages:
            club.zero(page, name)
        club.report(f"{len(pages)} pages")
        for table in club.tables * flips:
            club.flip(table, rng)
        if flips:
            club.report("flipped bits")
        check(not club.failures, "\n".join(club.failures))


@checks.plain
def any_page_or_bit_of_a_club_may_be_lost():
    sweep(flips=FLIPS)


@checks.plain
def likewise_without_a_backup_and_when_one_turns_up_later():
    sweep(with_backup=False)


@checks.plain
def likewise_in_the_released_layout():
    sweep(version_5=True, flips=FLIPS // 2)
    if EVERY_PAGE:
        sweep(version_5=True, with_backup=False)
