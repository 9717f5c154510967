"""What a rescue rebuilds, what it names, and how it is finished later."""

import shutil
import tempfile
from pathlib import Path

from support.admin import admin, admin_list
from support.archive import PAGE_BYTES, archive, backups, ids, objects, overwrite_page
from support.archive import page_of_game, random_games, script, sql, status, won_by_red
from support.archive import lose, with_its_indexes
from support.checks import Checks, check, eventually, same
from support.client import Client, player, returning
from support.events import created, event_text, on_box, shown
from support.season import HOUR, Season, facts_of, pages
from support.server import ROOT, UNLIMITED, Server, run

load_tests = checks = Checks()
NO_BACKUPS = ("--backups", "0")


def flip(file, table, text):
    """The lowest bit of its last letter, in the table's own row."""
    held = bytearray(file.read_bytes())
    [(page,)] = sql(file, "SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
    held[held.rindex(text, (page - 1) * PAGE_BYTES, page * PAGE_BYTES) + len(text) - 1] ^= 1
    file.write_bytes(held)


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def the_games_and_the_audit_list_give_back_a_table_that_is_lost_with_its_indexes(server):
    token = Season(server).didi.token
    server.stop()
    file = server.data / "battisi.db"
    sound = file.read_bytes()

    def after_losing(*names):
        for side_file in server.data.glob("battisi.db-*"):
            side_file.unlink()
        file.write_bytes(sound)
        lose(server.data, *names)
        server.start()
        facts, losses = facts_of(server, token)
        server.stop()
        return facts, losses

    def of_kind(facts, *kinds):
        return {key: value for key, value in facts.items() if key[0] in kinds}

    before, _ = after_losing()
    facts, losses = after_losing(*with_its_indexes(server.data, "ledger"))
    same((facts, [each["kind"] for each in losses]), (before, ["rating"]))

    facts, losses = after_losing("players", "copy_of_names")
    changed = {key[1] for key, was in of_kind(before, "player").items() if facts[key] != was}
    same((changed, of_kind(facts, "token")), ({"p3"}, of_kind(before, "token")))
    check("p3" in [each["players"][0]["id"] for each in losses], "the name that they chose")

    facts, losses = after_losing(*with_its_indexes(server.data, "pairings"))
    played = {key: was for key, was in of_kind(before, "pairing").items() if was["game"]}
    check(len(played) > 40, len(played))
    same({key: facts.get(key) for key in played}, played)
    check({"kind": "pairing", "players": []}.items() <= losses[0].items(), "others may be lost")
    server.start()


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def a_game_from_a_backup_gets_the_corrections_and_names_that_came_later(server):
    red, blue, game = won_by_red(server)
    archive(server.data, "backup", copy := server.data / "copy.db")
    admin(server, "result", game, "blue")
    admin(server, "rename", red.id, "Mina")
    admin(server, "merge", blue.id, player(server, "Asif again").id)
    server.stop()
    before = objects(server.data, "export")
    lose(server.data, "games")
    same(objects(server.data, "rescue")[0], {"game": game, "fate": "lost"})

    with Server(*NO_BACKUPS) as other:
        won_by_red(other)
        archive(other.data, "backup", strangers := server.data / "strangers.db")
    refusal = archive(server.data, "rescue", "--from", strangers, status=1)
    check("not a backup of this server" in refusal, refusal)
    same(objects(server.data, "rescue", "--from", copy)[-1]["losses"], [])
    same(objects(server.data, "export"), before)
    server.start()


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def a_backup_gives_back_no_token_that_was_left_on_a_lent_phone(server):
    didi, riya = player(server, "Didi"), player(server, "Riya")
    admin(server, "grant", didi.id)
    archive(server.data, "backup", copy := server.data / "copy.db")
    didi.ok("step_down")
    server.stop()
    lose(server.data, *with_its_indexes(server.data, "players"))
    archive(server.data, "rescue", "--from", copy)
    server.start()
    same(returning(server, riya).id, riya.id)
    Client(server).refused("bad_token", "hello", token=didi.token)


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def a_rescue_neither_misses_nor_brings_back_what_a_restore_undid(server):
    riya, asif, mina = (admin(server, "add", name)["id"] for name in ("Riya", "Asif", "Mina"))
    archive(server.data, "backup", copy := server.data / "copy.db")
    admin(server, "grant", riya)
    admin(server, "merge", mina, asif)
    archive(server.data, "backup", undone := server.data / "undone.db")
    server.stop()
    archive(server.data, "restore", copy, "--yes")
    file = server.data / "battisi.db"

    def facts():
        players = sql(file, "SELECT name, organiser, merged_into FROM players ORDER BY id")
        return sql(file, "SELECT number FROM audit"), players

    wanted = [(1,), (2,), (3,), (6,)], [(name, 0, None) for name in ("Riya", "Asif", "Mina")]
    for lost in "games_by_status", "players":
        for flags in [], ["--from", undone]:
            lose(server.data, lost)
            same((objects(server.data, "rescue", *flags)[-1]["losses"], facts()), ([], wanted))
    lose(server.data, "games_by_status")
    archive(server.data, "restore", shutil.copy(file, server.data / "damaged.db"), "--yes")
    server.start()


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def a_removed_player_keeps_their_name_and_a_deleted_one_does_not(server):
    riya, asif = (admin(server, "add", name)["id"] for name in ("Riya", "Asif"))
    archive(server.data, "backup", copy := server.data / "copy.db")
    for each in riya, asif:
        admin(server, "remove", each)
    archive(server.data, "delete", "--player", asif, "--yes")
    log = admin_list(server, "log")
    server.stop()
    lose(server.data, "players")
    archive(server.data, "rescue", "--from", copy)
    players = sql(server.data / "battisi.db", "SELECT name, token FROM players ORDER BY id")
    same(players, [("Riya", None), ("(deleted)", None)])
    server.start()
    same(admin_list(server, "log"), log)


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def held_backups_are_let_go_even_if_a_restore_has_emptied_the_list(server):
    won_by_red(server)
    archive(server.data, "backup", copy := server.data / "copy.db")
    server.stop()
    lose(server.data, "games")
    archive(server.data, "rescue")
    archive(server.data, "restore", copy, "--yes")
    check((server.data / "backups-held").exists(), "held by the rescue")
    same(objects(server.data, "rescue", "--accept"), [{"accepted": 0}])
    check(not (server.data / "backups-held").exists(), "let go")
    server.start()


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def a_loss_is_named_to_the_operator_and_to_organisers_until_it_is_accepted(server):
    didi, riya, asif = (player(server, name) for name in ("Didi", "Riya", "Asif"))
    admin(server, "grant", didi.id)
    event = created(server, entrants=[riya.id, asif.id])
    event_text(server, "next", event)
    event_text(server, "start", event)
    game = shown(server)["pairings"][0]["game"]
    admin(server, "result", game, "red")
    standings = shown(server)["standings"]
    server.stop()
    lose(server.data, "games")
    place = "Friday Cup (e1), round 1, board 1"
    named = f"{place}, game {game}, Riya (p2) v Asif (p3): the game is lost."
    check(named in archive(server.data, "rescue"), "by the rescue")
    same((server.data / "replaced/1/losses.txt").read_text(), named + "\n")
    check(named in archive(server.data, "check"), "by a check")

    server.start()
    same((status(server)["losses"], shown(server)["standings"]), ([named], standings))
    check(named in on_box(server, "status"), "by status")
    returning(server, riya).refused("not_allowed", "admin_losses")
    [loss] = returning(server, didi).ok("admin_losses")["losses"]
    same((loss["kind"], loss["event"], loss["round"], loss["game"]), ("game", "e1", 1, game))
    same([each["name"] for each in loss["players"]], ["Riya", "Asif"])
    server.stop()
    same(objects(server.data, "rescue", "--accept"), [{"accepted": 1}])
    server.start()
    same((status(server)["loss_count"], status(server)["losses"]), (0, []))


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def the_longest_page_of_losses_fits_a_line(server):
    didi = player(server, "Didi")
    admin(server, "grant", didi.id)
    names = [letter * 32 for letter in "\U0001f600\U0001f601"]
    entrants = [admin(server, "add", name)["id"] for name in names]
    created(server, name="\U0001f602" * 60, entrants=entrants)
    lost = "INSERT INTO losses VALUES (?, 'pairing', 0, 0, 1, 10000, 256, 1, ?, ?, 'K7QM2X', NULL)"
    server.stop()
    for number in range(9):
        sql(server.data / "battisi.db", lost, 10**12 + number, *entrants)
    server.start()
    same(len(pages(returning(server, didi), "admin_losses", "losses")), 9)


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def one_wrong_bit_in_an_event_is_seen_never_backed_up_and_mended(server):
    entrants = [admin(server, "add", f"Pupil {number}")["id"] for number in range(4)]
    event_text(server, "next", created(server, entrants=entrants))
    before = shown(server)
    server.stop()
    file = server.data / "battisi.db"
    sound = file.read_bytes()
    for table, text in ("events", b"swiss"), ("entrants", b"present"), ("pairings", b"p1"):
        file.write_bytes(sound)
        flip(file, table, text)
        done = run("battisi", "archive", "check", "--data-dir", server.data)
        check(done.returncode == 1 and f"in the table {table}" in done.stdout, done.stdout)
        with tempfile.TemporaryDirectory() as other:
            check("is damaged" in archive(server.data, "backup", f"{other}/a", status=1), "no copy")
        same(objects(server.data, "rescue")[-1]["losses"], [])
        server.start()
        same({**shown(server), "edition": 0}, {**before, "edition": 0})
        server.stop()
    server.start()


@checks.with_server(*UNLIMITED, *NO_BACKUPS)
def a_damaged_index_is_rebuilt_without_being_asked(server):
    archive(server.data, "import", "-", input=random_games(600))
    server.stop()
    file = server.data / "battisi.db"
    sound = file.read_bytes()
    leaves = "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path"
    for index in "sqlite_autoindex_games_1", "names_in_games", "imported_games":
        file.write_bytes(sound)
        overwrite_page(file, sql(file, leaves, index)[-2][0])
        server.start()
        check("was rescued" in status(server)["damage"], status(server))
        same((status(server)["losses"], status(server)["archived"]), ([], 600))
        server.stop()
        archive(server.data, "check")
    archive(server.data, "restore", server.data / "replaced/1/battisi.db", "--yes")
    same(len(ids(server.data)), 600)
    server.start()


def loses_a_game_while_the_stick_is_away(server, stick):
    """The players' page is lost too, so the daemon cannot start without a rescue."""
    red, _, game = won_by_red(server, rated=True, clock=HOUR)
    server.restart()
    eventually(lambda: backups(stick), "a backup")
    server.stop()
    stick.rename(stick.with_name("away"))
    file = server.data / "battisi.db"
    overwrite_page(file, page_of_game(file, game))
    lose(server.data, "players")
    return red, game


@checks.plain
def a_rescue_names_a_missing_stick_and_is_finished_when_it_is_back():
    for by_hand in True, False:
        with tempfile.TemporaryDirectory() as media:
            (stick := Path(media, "stick")).mkdir()
            with Server(*UNLIMITED, "--backup-dir", stick, "--backups", "1") as server:
                red, lost = loses_a_game_while_the_stick_is_away(server, stick)
                for _ in range(2 * by_hand):
                    done = run("battisi", "archive", "rescue", "--data-dir", server.data)
                    check(done.returncode == 1 and str(stick) in done.stdout, done)
                server.start()
                check(str(stick) in status(server)["losses"][0], status(server))
                admin(server, "rename", red.id, "Mina")
                _, _, meanwhile = won_by_red(server, rated=True, clock=HOUR)
                ratings = on_box(server, "ratings")
                server.stop()
                same(len(list(server.data.glob("replaced/*"))), 1)

                check((server.data / "backups-held").exists(), "no copy may be rotated away")
                stick.with_name("away").rename(stick)
                if by_hand:
                    same(objects(server.data, "rescue")[0], {"game": lost, "fate": "from_backup"})
                server.start()
                same((status(server)["losses"], on_box(server, "ratings")), ([], ratings))
                games = objects(server.data, "export")
                same([each["game"] for each in games], [lost, meanwhile])
                same(games[0]["players"]["red"]["name"], "Mina")
                check(not (server.data / "backups-held").exists(), "nothing is lost any more")


def of_version(version, data):
    file = Path(data, "battisi.db")
    shutil.copy(ROOT / f"tests/data/version_{1 if version == 2 else version}.db", file)
    file.chmod(0o600)
    if version == 2:
        columns = (f"ALTER TABLE games ADD COLUMN {name} TEXT;" for name in ("event", "round"))
        script(file, "".join(columns) + "PRAGMA user_version = 2")
    return file


@checks.plain
def a_database_of_each_earlier_version_is_rescued():
    players = "SELECT id, token FROM players ORDER BY id"
    for version in range(1, 6):
        for table in "players", "games", "server":
            with tempfile.TemporaryDirectory() as data:
                file = of_version(version, data)
                before = ids(data), sql(file, players), sql(file, "SELECT id FROM server")
                shutil.copy(file, copy := Path(data, "copy.db"))
                lose(data, table)
                archive(data, "rescue", "--from", copy)
                archive(data, "check")
                same((ids(data), sql(file, players), sql(file, "SELECT id FROM server")), before)
