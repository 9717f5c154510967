"""What `battisi archive restore` does not undo."""

import shutil
import tempfile
from pathlib import Path

from support.admin import admin, admin_list
from support.archive import TYPED, archive, backups, ids, objects, overwrite_page, sql, won_by_red
from support.checks import Checks, check, eventually, same
from support.client import Client, player, returning, welcomed
from support.events import created, event_text, shown
from support.server import PIN, ROOT, UNLIMITED, Server
from support.web import WebClient, fetch

load_tests = checks = Checks()
NO_BACKUPS = (*UNLIMITED, "--backups", "0")


def backed_up(server, name="copy.db"):
    archive(server.data, "backup", server.data / name)
    return server.data / name


def restored(server, copy, *flags):
    server.kill()
    (done,) = objects(server.data, "restore", copy, "--yes", *flags)
    check("is sound" in archive(server.data, "check"), "a sound archive")
    server.start()
    return done


def refusal(server, **hello):
    reply = Client(server).ask("hello", **hello)
    return reply.get("code") if reply.get("cause") != "banned" else "banned"


def on_a_new_phone(server, client):
    return welcomed(server, code=admin(server, "code", client.id)["code"])


def is_organiser(server, client):
    return Client(server).ok("hello", token=client.token).get("organiser", False)


@checks.with_server(*NO_BACKUPS)
def a_restore_voids_the_key_and_the_codes_and_says_so(server):
    riya = player(server)
    key, code = admin(server, "key")["key"], admin(server, "code", riya.id)["code"]
    copy = backed_up(server)
    server.kill()
    for file in server.data.glob("battisi.db*"):
        file.unlink()
    said = archive(server.data, "restore", copy, "--yes")
    check("codes are void" in said and "may be undone" in said, said)
    server.start()
    same(refusal(server, code=code), "bad_token")
    returning(server, riya).refused("not_allowed", "organise", key=key)
    same(admin_list(server, "log")[0]["action"], "restore")


@checks.with_server(*NO_BACKUPS)
def later_bans_revocations_and_tokens_stay(server):
    didi, dada, rude, riya, asif, twin = (player(server, name) for name in "DERYAT")
    for each in didi, dada:
        admin(server, "grant", each.id)
    copy = backed_up(server)
    late = player(server, "Late")
    admin(server, "merge", twin.id, riya.id)
    for action, whom in ("revoke", dada), ("grant", asif), ("ban", rude), ("ban", late):
        admin(server, action, whom.id)
    new_phone = on_a_new_phone(server, riya)
    last_entry = admin_list(server, "log")[0]["number"]

    for _ in range(2):
        done = restored(server, copy)
        same([done[key] for key in ("bans", "revoked_roles", "replaced_tokens")], [2, 1, 2])
        same([is_organiser(server, each) for each in (didi, dada, asif)], [True, False, False])
        got = [refusal(server, token=each.token) for each in (rude, late, riya, twin, new_phone)]
        same(got, ["banned", "banned", "bad_token", "bad_token", None])
        same(on_a_new_phone(server, twin).id, twin.id)  # The merge is undone.
        log = [entry for entry in admin_list(server, "log") if entry["number"] > last_entry]
        same([entry["action"] for entry in log], ["code", "ban", "ban", "revoke", "restore"])


@checks.with_server(*NO_BACKUPS)
def replaced_cards_and_phones_that_were_left_stay_void(server):
    cookie = fetch(server).getheader("Set-Cookie").split(";")[0]

    def on_phone(**fields):
        listed = WebClient(server, cookie=cookie).ok("phone", **fields)["players"]
        return sorted(each["id"] for each in listed)

    cards = [player(server, name).ok("card")["card"] for name in "ABCT"]
    for card in cards[:3]:
        WebClient(server, cookie=cookie).ok("hello", code=card)
    eventually(lambda: on_phone() == ["p1", "p2", "p3"], "the phone to be noted")
    borrowed, survivor = welcomed(server, code=cards[0]), player(server, "S")
    copy = backed_up(server)
    new_card = admin(server, "card", "p1", "--new")["card"]
    on_phone(forget="p2")
    admin(server, "merge", "p4", survivor.id)

    restored(server, copy)
    same(on_phone(), ["p3"])
    same([refusal(server, code=cards[0]), refusal(server, token=borrowed.token)], ["bad_token"] * 2)
    same([welcomed(server, code=card).id for card in (new_card, cards[3])], ["p1", "p4"])


@checks.with_server(*NO_BACKUPS, pin=None)
def a_replaced_pin_and_a_closed_door_stay(server):
    copy = backed_up(server)
    pin = admin(server, "pin")["pin"]
    admin(server, "door", "closed")
    restored(server, copy)
    same(admin(server, "door"), {"open": False, "pin": pin})


@checks.with_server(*NO_BACKUPS)
def later_deletions_stay_unless_they_are_what_is_to_be_undone(server):
    _, _, game = won_by_red(server)
    _, blue, _ = won_by_red(server)
    gone = player(server, "Zebunnisa")
    archive(server.data, "import", "-", input=TYPED)
    event = created(server, entrants=[gone.id, blue.id, "p1"])
    copy = backed_up(server)
    event_text(server, "end", event)
    for what in [game], ["--player", gone.id], ["--name", "Tariq"]:
        archive(server.data, "delete", *what, "--yes")

    done = restored(server, copy)
    same((done["games"], done["deleted_games"], done["deleted_players"]), (2, 1, 1))
    same((game in ids(server.data), refusal(server, token=gone.token)), (False, "bad_token"))
    held = (server.data / "battisi.db").read_bytes()
    same([name for name in (b"Zebunnisa", b"Tariq") if name in held], [])
    event_text(server, "next", event)
    check(shown(server)["status"] != "finished", "the event goes on from where it was")
    (board,) = sql(server.data / "battisi.db", "SELECT red, blue FROM pairings")
    same(set(board), {"p1", blue.id})

    restored(server, copy, "--undelete")
    same((game in ids(server.data), refusal(server, token=gone.token)), (True, None))


@checks.with_server(*NO_BACKUPS)
def an_undeleted_player_gets_back_nothing_that_they_had_lost_before(server):
    rude, riya, asif, mina = (player(server, name) for name in ("Rude", "Riya", "Asif", "Mina"))
    for each in riya, mina:
        admin(server, "grant", each.id)
    cards = [admin(server, "card", each.id)["card"] for each in (asif, mina)]
    copy = backed_up(server)
    admin(server, "ban", rude.id)
    admin(server, "revoke", riya.id)
    admin(server, "card", asif.id, "--new")
    for each in rude, riya, asif, mina:
        archive(server.data, "delete", "--player", each.id, "--yes")

    for _ in range(2):
        restored(server, copy, "--undelete")
        same(refusal(server, token=rude.token), "banned")
        same([is_organiser(server, each) for each in (riya, mina)], [False, True])
        same([refusal(server, code=card) for card in cards], ["bad_token", None])
        same(on_a_new_phone(server, asif).id, asif.id)


@checks.with_server(*NO_BACKUPS)
def a_second_restore_keeps_what_the_first_had_no_place_for(server):
    riya = player(server, "Riya")
    first = backed_up(server, "first.db")
    admin(server, "grant", riya.id)
    asif, mina = player(server, "Asif"), player(server, "Mina")
    card = admin(server, "card", asif.id)["card"]
    second = backed_up(server, "second.db")
    admin(server, "revoke", riya.id)
    new_card = admin(server, "card", asif.id, "--new")["card"]
    archive(server.data, "delete", "--player", mina.id, "--yes")

    restored(server, first)
    restored(server, second)
    same((is_organiser(server, riya), refusal(server, token=mina.token)), (False, "bad_token"))
    same((refusal(server, code=card), welcomed(server, code=new_card).id), ("bad_token", asif.id))


@checks.with_server(*NO_BACKUPS)
def a_second_restore_does_not_repeat_what_was_taken_back(server):
    rude, _, game = won_by_red(server)
    mina = player(server, "Mina")
    copy = backed_up(server)
    admin(server, "ban", rude.id)
    admin(server, "door", "closed")
    for what in [game], ["--player", mina.id]:
        archive(server.data, "delete", *what, "--yes")
    restored(server, copy, "--undelete")
    admin(server, "unban", rude.id)
    admin(server, "door", "open")

    restored(server, copy)
    same([refusal(server, token=each.token) for each in (rude, mina)], [None, None])
    same((ids(server.data), admin(server, "door")["open"]), ([game], True))


@checks.with_server(*NO_BACKUPS)
def a_deleted_import_stays_deleted_and_can_be_imported_again(server):
    archive(server.data, "import", "-", input=TYPED)
    (game,) = ids(server.data)
    copy = backed_up(server)
    archive(server.data, "delete", game, "--yes")
    restored(server, copy)
    same(ids(server.data), [])
    archive(server.data, "import", "-", input=TYPED)
    same(len(ids(server.data)), 1)


@checks.with_server(*NO_BACKUPS)
def an_older_database_takes_nothing_from_a_newer_copy(server):
    riya = player(server)
    admin(server, "ban", riya.id)
    older = backed_up(server, "older.db")
    admin(server, "unban", riya.id)
    admin(server, "grant", riya.id)
    new_phone = on_a_new_phone(server, riya)
    newer = backed_up(server, "newer.db")
    restored(server, older)
    restored(server, newer)
    check(is_organiser(server, new_phone), "the role, after a restore was taken back")

    server.kill()
    for file in server.data.glob("battisi.db*"):
        file.unlink()
    shutil.copy(older, server.data / "battisi.db")
    restored(server, newer)
    check(is_organiser(server, new_phone), "the role, on a box that had an older database")
    same(refusal(server, token=riya.token), "bad_token")


@checks.plain
def on_a_new_card_the_newest_backup_tells_what_must_stay():
    with tempfile.TemporaryDirectory() as stick:
        with Server(*UNLIMITED, "--backup-dir", stick) as server:
            rude = player(server)
            server.restart()
            eventually(lambda: backups(stick), "a backup")
            admin(server, "ban", rude.id)
            server.restart()
            eventually(lambda: len(backups(stick)) == 2, "another")
        with Server(*NO_BACKUPS) as server:
            done = restored(server, backups(stick)[0])
            same(done["knows_later_changes"], False)
            same(refusal(server, token=rude.token), "banned")


@checks.with_server(*NO_BACKUPS)
def a_damaged_database_is_believed_as_far_as_it_can_be_read(server):
    rude, _, _ = won_by_red(server)
    copy = backed_up(server)
    admin(server, "ban", rude.id)
    server.stop()
    file = server.data / "battisi.db"
    overwrite_page(file, sql(file, "SELECT rootpage FROM sqlite_schema WHERE name = 'audit'")[0][0])
    done = restored(server, copy)
    same((done["knows_later_changes"], refusal(server, token=rude.token)), (False, "banned"))


@checks.with_server(*NO_BACKUPS)
def a_copy_with_a_damaged_index_is_restored(server):
    _, _, game = won_by_red(server)
    copy = backed_up(server)
    for index in "games_by_status", "sqlite_autoindex_games_1", "sqlite_autoindex_players_1":
        damaged = Path(shutil.copy(copy, server.data / "damaged.db"))
        page = sql(damaged, "SELECT rootpage FROM sqlite_schema WHERE name = ?", index)[0][0]
        overwrite_page(damaged, page)
        same((restored(server, damaged)["games"], ids(server.data)), (1, [game]))


@checks.with_server(*NO_BACKUPS)
def a_copy_keeps_its_version_and_still_takes_what_must_stay(server):
    server.kill()
    for file in server.data.glob("battisi.db*"):
        file.unlink()
    copy, file = ROOT / "tests/data/version_1.db", server.data / "battisi.db"
    shutil.copy(copy, file)
    server.start()
    (first, token), (second, name) = [
        sql(file, f"SELECT 'p' || id, {column} FROM players WHERE token NOT NULL")[index]
        for index, column in enumerate(("token", "name"))
    ]
    admin(server, "ban", first)
    event = created(server)
    server.kill()
    archive(server.data, "delete", "--player", second, "--yes")
    archive(server.data, "restore", copy, "--yes")
    same(sql(file, "PRAGMA user_version"), [(1,)])
    check(name.encode() not in file.read_bytes(), "the deleted name")
    check("is sound" in archive(server.data, "check"), "a sound archive")
    server.start()
    same(refusal(server, token=token), "bad_token")
    check(created(server) != event, "a new id")
    same(refusal(server, name="New", pin=PIN), None)
