"""A box's settings file, its set-up and its actions, as far as they need no root."""

import json
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from support.archive import backups
from support.box import SECRET, SETTINGS, Box
from support.checks import Checks, check, eventually, same
from support.client import Client, player, welcomed
from support.server import ROOT, run
from support.web import fetch

load_tests = checks = Checks()
TEMPLATE = (ROOT / "deploy/box/battisi.txt").read_text()
AWKWARD = "রিয়া's \"$(id)\" \\;#"
CHANGES = [
    {"action": "switch_off"},
    {"action": "set_date", "now": 1_800_000_000_999},
    {"action": "use_stick", "stick": 7},
    {"action": "leave_stick"},
    {"action": "restore", "stick": 7},
]


def filled(**answers):
    text = TEMPLATE
    for setting, answer in answers.items():
        text = text.replace(f"\n{setting} =", f"\n{setting} = {answer}")
    return text


def read(saved):
    """The files that the settings become, or else the mistakes."""
    with tempfile.TemporaryDirectory() as folder:
        file, shared = Path(folder, "battisi.txt"), Path(folder, "shared")
        shared.mkdir()
        file.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        done = run("battisi", "box", "settings", file, shared)
        if done.returncode != 0:
            same((done.returncode, list(shared.iterdir())), (1, []))
            return done.stderr
        check(all(each.stat().st_mode & 0o007 == 0 for each in shared.iterdir()), "readable")
        return {each.name: each.read_text() for each in shared.iterdir()}


def set_up(box, name="Riya"):
    return welcomed(box, name=name, secret=SECRET)


@checks.plain
def the_settings_read_the_same_however_notepad_saves_them():
    text = filled(name=AWKWARD, country="bangladesh", secret=SECRET, hotspot_password=AWKWARD)
    clean = read(text)
    same((clean["name"], clean["wifi_password"], clean["country"]), (AWKWARD, AWKWARD, "BD"))
    check("psk=" + AWKWARD.replace("\\", "\\\\") + "\n" in clean["connection"], clean)
    numbers = "".join(f"{byte};" for byte in AWKWARD.encode())
    check(f"ssid={numbers}\n" in clean["connection"], clean)
    windows = text.replace("\n", "\r\n")
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        same(read(windows.encode(encoding)), clean)
    same(read(("\ufeff" + windows).encode("utf-16-be")), clean)
    same(read(SETTINGS.replace("Chai", "Café").encode("cp1252"))["name"], "Café")
    same(read(SETTINGS.replace("hotspot_password =", " Hotspot password=\u00a0")), read(SETTINGS))
    same(read(SETTINGS.replace(" ", "\u00a0")), read(SETTINGS))
    check("Save As" in read(windows.encode("cp1252", "replace")), "lost letters passed")


@checks.plain
def a_long_name_is_cut_for_the_hotspot_and_a_cable_needs_no_country():
    same(read(SETTINGS.replace("Chai", "ক" * 20))["wifi_name"], "ক" * 10)
    same(set(read(filled(name="Chai", secret=SECRET))), {"name", "secret", "country"})


@checks.plain
def each_mistake_is_explained_without_quoting_a_password():
    joining = SETTINGS.replace("hotspot_password = sholo guti", "wifi_name = School")
    for text, *told in [
        (TEMPLATE, "name is empty", "secret is empty"),
        (SETTINGS.replace("sholo guti", "sholo"), "Line 4: hotspot_password must be 8 to 63"),
        (SETTINGS.replace("India", "Indai"), "Line 2: country must be"),
        (SETTINGS.replace(SECRET, "Sholo Guti"), "Line 3: secret must be"),
        (SETTINGS.replace("password =", "password"), "Line 4: expected a setting"),
        (SETTINGS + "name = Other\n", "Line 5: name is on line 1 too"),
        (SETTINGS + "wifi_name = School\n", "but not both"),
        (joining, "wifi_password is empty", "no open Wi-Fi"),
        (SETTINGS * 400, "over 16 KiB"),
    ]:
        mistakes = read(text)
        check(all(each in mistakes for each in told) and "sholo" not in mistakes.lower(), mistakes)


@checks.plain
def the_first_phone_with_the_secret_becomes_organiser_and_gets_the_key():
    with Box() as box:
        same(Client(box).refused("pin_required", "hello", name="Mou")["cause"], "not_set_up")
        wrong = Client(box).refused("not_allowed", "hello", name="Mou", secret="sholo guti")
        same((wrong["cause"], wrong["tries_left"]), ("wrong_secret", 4))
        phones = [Client(box) for _ in range(2)]
        for phone, name in zip(phones, ["Riya", "Asif"]):
            phone.send("hello", id=1, name=name, secret=" Mango  Season")
        replies = [phone.wait(lambda each: each.get("re") == 1, "a reply") for phone in phones]
        welcome, refusal = sorted(replies, key=lambda each: each["type"], reverse=True)
        same((welcome["organiser"], welcome["server"]["name"]), (True, "Chai"))
        same(refusal["cause"], "set_up_already")
        check("cause" not in Client(box).refused("pin_required", "hello", name="Mou"), "still open")
        box.restart()
        name = welcome["player"]["name"]
        again = Client(box).ok("hello", name=name, key=welcome["key"])
        same((again["token"], "key" in again), (welcome["token"], False))

        # A new secret on the card gives the same organiser a new key.
        (box.shared / "secret_spent").unlink()
        renewed = Client(box).ok("hello", name=name, secret=SECRET)
        same(renewed["player"], welcome["player"])
        Client(box).refused("not_allowed", "hello", name=name, key=welcome["key"])
        check(SECRET.encode() not in box.logged(), "the secret is in the log")


@checks.with_server()
def actions_are_for_organisers_and_for_a_box(server):
    requests = [("admin_box", {}), *(("admin_box_change", each) for each in CHANGES)]
    plain = player(server)
    key = json.loads(run("battisi", "admin", "key", "--json", "--data-dir", server.data).stdout)
    plain.ok("organise", key=key["key"])
    for type, fields in requests:
        same(plain.refused("not_allowed", type, **fields)["cause"], "no_box")
    same(Client(server).refused("not_allowed", "hello", name="A", secret=SECRET)["cause"], "no_box")
    with Box() as box:
        organiser = set_up(box)
        guest = welcomed(box, name="Mou", pin=organiser.ok("admin_door")["pin"])
        box.orders.clear()
        for type, fields in requests:
            guest.refused("not_allowed", type, **fields)
            check(Client(box).ask(type, **fields)["type"] == "error", "served before hello")
        for fields in {"action": "set_date", "now": 0}, {"action": "restore"}, {"action": "rm"}:
            organiser.refused("bad_request", "admin_box_change", **fields)
        same(box.orders, [])
        for type, fields in requests:
            organiser.ok(type, **fields)
        told = "look 0,switch_off 0,set_date 1800000000,use_stick 7,leave_stick 0,restore 7"
        same(",".join(box.orders), told)
        same(organiser.ok("admin_log")["entries"][0]["detail"], "restore")


@checks.plain
def the_box_tells_of_its_sticks_and_wifi_within_a_line():
    awkward = filled(name='"' * 32, country="NP", secret=SECRET, hotspot_password="\\" * 63)
    with Box(settings=awkward) as box:
        organiser = set_up(box)
        quotes = '"' * 300
        box.facts = ["phones 7 7", f"restore_failed {quotes}"]
        box.facts += [f"stick 4000000000 {2**40} {2**40} {quotes}", "club 2026-03-09"] * 6
        state = organiser.ok("admin_box")
        same((len(state["sticks"]), state["sticks"][0]["club"]), (4, "2026-03-09"))
        same((state["wifi"]["phones"], state["wifi"]["most_phones"]), (7, 7))
        check(0 < state["free_bytes"] <= state["bytes"], state)
        check(abs(state["now"] / 1000 - time.time()) < 60, state)
        rows = state["wifi"]["qr"]
        bits = ["".join(f"{int(digit, 16):04b}" for digit in row)[: len(rows)] for row in rows]
        large = ["".join(bit * 4 for bit in row) for row in bits for _ in range(4)]
        picture = box.data / "qr.pbm"
        picture.write_text(f"P1 {len(large)} {len(large)}\n" + "\n".join(map(" ".join, large)))
        code = subprocess.run(["zbarimg", "-q", "--raw", picture], capture_output=True, text=True)
        same(code.stdout.strip(), "WIFI:T:WPA;S:" + '\\"' * 32 + ";P:" + "\\\\" * 63 + ";;")
        box.facts = ["failed stick_unusable"]
        refusal = organiser.refused("not_allowed", "admin_box_change", action="use_stick", stick=1)
        same(refusal["cause"], "stick_unusable")


@checks.plain
def backups_go_to_a_stick_only_once_it_is_chosen():
    with Box() as box:
        organiser = set_up(box)
        (box.shared / "backups").mkdir()
        box.process.send_signal(signal.SIGHUP)
        eventually(lambda: backups(box.data / "backups"), "a backup on the card")
        same(backups(box.shared / "backups"), [])
        (box.shared / "has_stick").touch()
        box.process.send_signal(signal.SIGHUP)
        eventually(lambda: backups(box.shared / "backups"), "a backup on the stick")
        eventually(lambda: organiser.ok("admin_box")["backup_age_ms"] is not None, "its age")


@checks.with_server()
def phones_checks_are_answered_and_never_lead_to_the_board(server):
    with Box() as box:
        for host, path, status, body in [
            ("connectivitycheck.gstatic.com", "/generate_204", 204, b""),
            ("connect.rom.miui.com", "/generate_204?x=1", 204, b""),
            ("captive.apple.com", "/", 200, b"<BODY>Success</BODY>"),
            ("www.msftconnecttest.com", "/connecttest.txt", 200, b"Microsoft Connect Test"),
            ("news.example", "/", 403, b"open http://127.0.0.1 in your browser"),
            ("news.example", "/ws", 403, b"no Internet"),
            ("battisi.lan", "/", 200, b"<title>"),
        ]:
            answer = fetch(box, path, Host=host)
            check((answer.status, body in answer.body) == (status, True), (host, answer.body))
            same(fetch(server, path, Host=host).status, 403)
        address = json.loads(fetch(box, "/invite", Host="battisi.lan").body)["address"]
        same(address, "http://127.0.0.1:80/")
