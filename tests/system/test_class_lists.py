"""Adding a class from a list, from the box and from a phone."""

import base64
import json
from pathlib import Path

from support.admin import admin, admin_list, admin_text
from support.checks import Checks, check, same
from support.client import Client, player
from support.server import UNLIMITED, run

load_tests = checks = Checks()

CLASS = ["Riya Das", "Khan, Asif", "Zoë O'Neil"]
TABLE = 'Roll,Name,Class\n1,Riya Das,7B\n2,"Khan, Asif",7B\n3,Zoë O\'Neil,7B\n'
PLAIN = "\n".join(CLASS)


def with_list(server, content, *arguments):
    file = Path(server.data, "class.csv")
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return run("battisi", *arguments, "--from", file, "--data-dir", server.data)


def add(server, content, *more):
    done = with_list(server, content, "admin", "add", "--json", *more)
    check(done.returncode == 0, f"{content[:200]!r}: {done.stderr}")
    return [tuple(json.loads(line).values()) for line in done.stdout.splitlines()]


def refused(server, content, *wanted, command=("admin", "add")):
    before = everyone(server)
    done = with_list(server, content, *command)
    check(done.returncode == 1 and all(each in done.stderr for each in wanted), done.stderr)
    same(everyone(server), before)


def everyone(server):
    return [each["name"] for each in admin_list(server, "players", "--by-name")]


def event(server, *arguments, **options):
    done = run("battisi", "event", *arguments, "--json", "--data-dir", server.data, **options)
    check(done.returncode == 0, done.stderr)
    return json.loads(done.stdout)


def organiser(server):
    teacher = player(server, "Mrs Rao")
    admin(server, "grant", teacher.id)
    return teacher


def upload(client, content):
    for start in range(0, len(content), 2700):
        data = base64.b64encode(content[start : start + 2700]).decode()
        reply = client.ask("admin_upload", data=data, **{"from": start})
    return reply


@checks.with_server()
def a_list_reads_the_same_however_it_was_saved(server):
    semicolons = "Roll;Name\r\n1;Riya Das\r\n2;Khan, Asif\r\n3;Zoë O'Neil\r\n;\r\n"
    for content in (
        PLAIN,
        TABLE,
        *(PLAIN.replace("\n", "\r\n").encode(each) for each in ("utf-8-sig", "utf-16", "cp1252")),
        semicolons.replace(";", "\t").encode("utf-16"),
        "Name,,\n----\n" + "".join(f'"{name}",a note,\n' for name in CLASS),
        f"```text\n{PLAIN}\n```",
        "sep=;\n" + semicolons,
        "Class 7B, spring,,\nName:,Mrs Rao,\n,,\n" + TABLE.replace("Name", " NAME ") + ",,\n",
        "Father's name;Student name\nA;Riya Das\nB;Khan, Asif\nC;Zoë O'Neil",
        TABLE.replace("7B\n3", '"two\nlines"\nRoll,Name,Class\n3'),
        'Class 7B\n\nनाम\n Riya\u00a0 Das \n"Khan, Asif"\n\nZoë O\'Neil,,\r',
    ):
        same(add(server, content), list(zip(["p1", "p2", "p3"], CLASS)))
    quoted = '"Rani" Sen\n"Ali ""Bunty"" Roy"'
    same(add(server, quoted), [("p4", '"Rani" Sen'), ("p5", 'Ali "Bunty" Roy')])


@checks.with_server()
def a_bad_row_is_named_and_nothing_is_half_done(server):
    refused(server, TABLE + "4,,7B", "class.csv, line 5", "has no name")
    refused(server, TABLE + "4,Sen, Mou,7B", "line 5", "more columns")
    refused(server, TABLE + '4,"Mou,7B\n', "line 5", "never closed")
    refused(server, PLAIN + "\nGuru", "line 4", "Guru")
    refused(server, PLAIN + "\n" + "x" * 33, "line 4", "32")
    refused(server, PLAIN + "\n???? ??", "line 4", "CSV UTF-8")
    refused(server, "1,Riya\n2,Asif", "line 1", "heading Name")
    refused(server, "Name,Name\nRiya,Asif", "two columns")
    refused(server, b"PK\3\4\24\0\6\0", "save the list as CSV")
    refused(server, "Name\n\n", "no names")
    refused(server, "Name:,\nRoll,Name\n1,Flo", "line 2", "looks like the headings")
    refused(server, PLAIN + "\nMou\nName\nRex", "line 5", "a heading below names")
    refused(server, "Name,Age\nPia,9\nClass 7C,\nName,Age\nRex,9", "line 4", "repeats the heading")
    refused(server, "Mou\n" + " " * 2**20, "1 MiB")
    check("cannot read" in admin_text(server, "add", "--from", server.data, status=1), "a folder")
    admin_text(server, "add", status=2)


@checks.with_server()
def a_name_that_stands_twice_or_that_several_have_is_asked_about(server):
    for name in ("Asif", "Asif", "Mou"):
        player(server, name)
    content = "Riya\nMOU\nAsif\nriya\nMou\n"
    questions = "--answer 3=p1|p2|new|skip", "line 4: 'riya' is also on line 1", "line 5"
    refused(server, content, *questions)
    answers = "--answer", "3=p2", "--answer", "4=new", "--answer", "5=skip"
    refused(server, content, "line 3", command=("admin", "add", "--answer", "3=p3"))
    added = add(server, content, *answers)
    same(added, [("p4", "Riya"), ("p3", "Mou"), ("p2", "Asif"), ("p5", "riya")])
    same(everyone(server), ["Asif", "Asif", "Mou", "Riya", "riya"])


@checks.with_server()
def a_list_is_entered_in_an_event_whole_or_not_at_all(server):
    event(server, "create", "Cup", "--format", "swiss", "--clock", "5")
    crowd = "\n".join(f"Pupil {number}" for number in range(257))
    refused(server, crowd, "256 entrants", command=("event", "enter", "Cup"))
    for _ in range(2):
        same(event(server, "enter", "Cup", "--from", "-", input=TABLE), {"event": "e1"})
    teacher = organiser(server)
    same(teacher.ok("event", event="e1")["entrants"], 3)
    admin(server, "remove", "Riya Das")
    same(teacher.ok("event", event="e1")["entrants"], 2)
    event(server, "next", "Cup")
    same(teacher.refused("not_allowed", "admin_remove", player=CLASS[1])["cause"], "has_games")
    admin(server, "ban", CLASS[2])
    refused(server, TABLE, "line 4", "is banned", command=("event", "enter", "Cup"))


@checks.with_server()
def a_player_without_games_can_be_removed(server):
    mistake = player(server, "Riyaa")
    card = mistake.ok("card")["card"]
    admin(server, "remove", "Riyaa")
    mistake.expect("error", cause="removed")
    Client(server).refused("bad_token", "hello", token=mistake.token)
    Client(server).refused("bad_token", "hello", code=card)
    player(server, "Asif").ok("create")
    check("has games" in admin_text(server, "remove", "Asif", status=1), "a table")
    same(everyone(server), ["Asif"])
    same(run("battisi", "archive", "check", "--data-dir", server.data).returncode, 0)


@checks.with_server(*UNLIMITED)
def a_phone_sends_up_to_2000_names_in_pieces(server):
    teacher = organiser(server)
    player(server).refused("not_allowed", "admin_upload", data="", **{"from": 0})
    teacher.refused("bad_request", "admin_upload", data="Riya Das", **{"from": 0})
    teacher.refused("bad_request", "admin_upload", data="TW91", **{"from": 3})
    names = [f"Pupil {number:04}" for number in reversed(range(2001))]
    upload(teacher, "\r\n".join(names).encode("utf-16"))
    too_many = teacher.refused("bad_request", "admin_add_list")
    same((too_many["cause"], too_many["line"], too_many["limit"]), ("list_names", 2001, 2000))
    upload(teacher, ("😀" * 32 + "\n").encode() * 20)
    asked = teacher.ok("admin_add_list")
    same((asked["open"], len(asked["questions"]), asked["added"]), (19, 6, 0))
    upload(teacher, "\n".join(names[1:]).encode())
    same(teacher.ok("admin_add_list")["added"], 2000)
    page = teacher.ok("admin_players", listed=True, by_name=True)["players"]
    same([each["name"] for each in page], sorted(names)[:10])
    cards = teacher.ok("admin_cards", players=[each["id"] for each in page])["cards"]
    same(len({each["card"] for each in cards}), 10)
    same(teacher.ask("admin_add", name="pupil 0007", unless_taken=True)["cause"], "name_taken")
