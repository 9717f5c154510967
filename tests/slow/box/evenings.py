"""evenings.py IMAGE BUSYBOX TABLES: two evenings of a box, and then a fresh card.

BUSYBOX is a static arm64 one, for the phone. TABLES is a folder of endgame tables: they are copied
in, since emulation would take long to build them.
"""

import hashlib
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "system"))

import contents  # noqa: E402
from machine import Card, Machine, call, until  # noqa: E402
from support import client as wire  # noqa: E402
from support.checks import Failure, check, same  # noqa: E402
from support.client import Client, first_hop, welcomed  # noqa: E402
from support.web import WebClient, fetch  # noqa: E402

NAME, PASSWORD, SECRET = "চা \"$(id)\" \\;'s", "pa\\ss \"$HOME\"; পাস#", "mango season"
STICKS = {"ext4": "LINUX", "exfat": "LARGE", "vfat": "BATTISI"}  # The card has that label too.
IDLE_SECONDS = 660  # Longer than the server's and NetworkManager's rounds.
wire.WAIT_S = 120
began = time.monotonic()


def step(what):
    print(f"{time.monotonic() - began:5.0f} s  {what}", flush=True)


def fresh_card(image, tables, file):
    card = Card(image, file)
    copies = [f"write {each} /var/cache/battisi/{each.name}" for each in tables.glob("*.bin")]
    script = "\n".join(["mkdir /var/cache/battisi", *copies])
    call("debugfs", "-w", "-f", "-", card.root, input=script.encode())
    return card


def blank_stick(folder, format, label):
    stick = folder / f"{label}.img"
    call("truncate", "-s", "128M", stick)
    if format == "vfat":  # As from a shop, it is in a partition.
        call("sfdisk", stick, input=b"2048,,c")
        call("mkfs.vfat", "-F", "32", "--offset", "2048", "-n", label, stick)
    else:
        call(f"mkfs.{format}", "-L", label, stick)
    return stick


def digest(file):
    return hashlib.sha256(file.read_bytes()).digest()


def arrive(way, **hello):
    def attempt():
        try:
            return welcomed(way, **hello)
        except (Failure, OSError) as failure:
            check("was refused" not in str(failure), failure)

    return until(attempt, "welcome")


def stick_called(organiser, label, **wanted):
    def look():
        sticks = organiser.ok("admin_box")["sticks"]
        return [each for each in sticks if ({"label": label} | wanted).items() <= each.items()]

    return until(look, f"stick {label} {wanted}")[0]


def await_backup(box):
    look = "ls /run/battisi-box/backups 2>/dev/null | grep '^battisi-[0-9].*db$'; :"
    until(lambda: box.shell(look), "backup on the stick")


def check_stick(box, organiser, stick):
    step(f"The stick {stick.stem} is written to once it is chosen, and can be pulled out")
    before = digest(stick)
    box.plug(stick)
    offered = stick_called(organiser, stick.stem)
    box.shell("sync")
    same(digest(stick), before)
    organiser.ok("admin_box_change", action="use_stick", stick=offered["id"])
    await_backup(box)
    box.pull(stick)
    until(lambda: organiser.ok("admin_box")["sticks"] == [], "stick gone")
    until(lambda: "backup_error" in organiser.ok("admin_box"), "word that it is away")
    box.plug(stick)
    stick_called(organiser, stick.stem, chosen=True)
    await_backup(box)
    until(lambda: "backup_error" not in organiser.ok("admin_box"), "stick back in use")


def check_twin(box, organiser, stick):
    step("A twin of the chosen stick is not taken for it")
    box.pull(stick)
    until(lambda: organiser.ok("admin_box")["sticks"] == [], "stick gone")
    twin = Path(shutil.copy(stick, stick.with_stem("twin")))
    box.plug(twin)
    offered = stick_called(organiser, stick.stem)
    check("club" in offered and "chosen" not in offered, offered)
    box.shell("sync")
    box.pull(twin)
    same(digest(twin), digest(stick))
    box.plug(stick)
    stick_called(organiser, stick.stem, chosen=True)


def a_mistake(card, busybox):
    step("A card with a mistake explains it, and makes no network")
    card.fill_in(name=NAME, country="Bangladesh", secret=SECRET, hotspot_password="short")
    with Machine(card, busybox) as box:
        check("type AP" not in box.shell("iw dev"), "a hotspot without a password")
        size = int(box.shell("df --output=size -m / | tail -n 1"))
        check(size > 3500, f"the root has {size} MB")
    problem = card.read("battisi-problem.txt").decode("utf-8-sig")
    check("hotspot_password must be 8 to 63" in problem and "\r\n" in problem, problem)
    card.fill_in(hotspot_password=PASSWORD)


def check_phones_stay(box):
    step("Names, and phones' checks for the Internet, are answered")
    same(box.shell("cat /tmp/dns"), "10.42.0.1")
    for name, server, address in [
        ("battisi.lan", "10.42.0.1", "10.42.0.1"),
        ("www.example.com", "10.42.0.1", "192.0.2.1"),
        ("www.example.com", "198.51.100.53", "192.0.2.1"),
    ]:
        answer = box.on_phone(f"/tmp/busybox nslookup -type=a {name} {server}")
        check(f"Address: {address}" in answer, answer)
    probe = "--header 'Host: connectivitycheck.gstatic.com' http://192.0.2.1/generate_204"
    check("204 No Content" in box.on_phone(f"/tmp/busybox wget -S -O - {probe}"), "no 204")
    beyond = box.on_phone("/tmp/busybox wget -T 20 -O - http://10.0.3.99/ 2>&1; :")
    check("refused" in beyond, f"the hotspot leads to the cable's network: {beyond}")
    same(fetch(box.hotspot, Host="battisi.lan").status, 200)
    same(fetch(box.cable, Host="battisi.local").status, 200)


def first_evening(card, busybox, sticks):
    step("First evening: a phone joins the hotspot, and sets the box up")
    with Machine(card, busybox) as box:
        box.join_hotspot(NAME, PASSWORD)
        check_phones_stay(box)
        riya = WebClient(box.hotspot, host="10.42.0.1", origin="http://10.42.0.1")
        same(riya.refused("pin_required", "hello", name="Riya")["cause"], "not_set_up")
        welcome = riya.ok("hello", name="Riya", secret=SECRET)
        same((welcome["organiser"], welcome["server"]["name"]), (True, NAME))
        state = riya.ok("admin_box")
        same([state["wifi"][each] for each in ("name", "password", "phones")], [NAME, PASSWORD, 1])
        same(state["knows_date"], False)
        now = int(time.time() + 86400) * 1000
        state = riya.ok("admin_box_change", action="set_date", now=now)
        check(state["knows_date"] and abs(state["now"] - now) < 60_000, state)

        step("A game and an event")
        asif = welcomed(box.hotspot, name="Asif", pin=riya.ok("admin_door")["pin"])
        asif.refused("not_allowed", "admin_box_change", action="switch_off")
        clock = {"base_ms": 600_000}
        event = riya.ok("admin_event_create", name="Cup", format="knockout", clock=clock)["event"]
        riya.ok("admin_event_enter", event=event, players=["Riya", "Asif"])
        riya.ok("admin_event_next", event=event)
        state = asif.expect("state", status="playing")
        (asif if state["you"] == "red" else riya).ok("move", **first_hop(state))
        asif.ok("resign", game=state["game"])

        for stick in sticks:
            check_stick(box, riya, stick)
            if stick != sticks[-1]:
                box.pull(stick)
        check_twin(box, riya, sticks[-1])

        step("The power is pulled in a game against master")
        state = asif.ok("create", level="master", think_ms=300, pace_ms=0, patient=True)
        asif.ok("move", **first_hop(state))
        state = asif.expect("state", game=state["game"], turn="red")
        free = int(box.shell("awk '/MemAvailable/ { print $2 }' /proc/meminfo")) // 1024
        tables = int(box.shell("grep -c endgames /proc/$(pidof battisid)/maps"))
        step(f"{free} MB of memory are available, with {tables} tables in use")
        check(free > 150 and tables == 5, "too little memory, or tables missing")
        same(box.shell("systemctl --failed --no-legend"), "")
    check("battisi-problem.txt" not in card.names(), "the mended mistake is still explained")
    return welcome, asif.token, state, now


def second_evening(card, busybox, stick, welcome, token, state, then):
    step("Second evening: the same players, game and stick")
    with Machine(card, busybox, stick) as box:
        box.join_hotspot(NAME, PASSWORD)
        riya, asif = arrive(box.hotspot, token=welcome["token"]), arrive(box.hotspot, token=token)
        same(asif.ok("sync", game=state["game"])["board"], state["board"])
        late = Client(box.hotspot).refused("not_allowed", "hello", name="Mou", secret=SECRET)
        same(late["cause"], "set_up_already")
        stick_called(riya, stick.stem, chosen=True)
        check(riya.ok("admin_box")["now"] > then, "the clock has gone back")
        asif.ok("resign", game=state["game"])
        for phone in riya, asif:
            phone.drop()

        step("An idle box writes nothing")
        box.shell("systemctl reload battisi; sleep 60; sync; sleep 10; sync")
        before = box.bytes_written()
        box.shell("touch /run/idle")
        timers = box.shell("systemctl list-timers --no-legend | grep -o '[^ ]*service$'; :")
        for service in timers.split():  # However rarely they are due.
            box.shell(f"systemctl start {service}")
        time.sleep(IDLE_SECONDS)
        changed = box.shell("sync; find / -xdev -newer /run/idle")
        same((box.bytes_written() - before, changed), (0, ""))

        step("Switch off")
        riya = arrive(box.hotspot, token=welcome["token"])
        riya.ok("admin_add", name="Last")
        riya.ok("admin_box_change", action="switch_off")
        same(box.process.wait(300), 0)


def restore_from(box, organiser, stick):
    box.plug(stick)
    offered = stick_called(organiser, stick.stem)
    check("club" in offered and "chosen" not in offered, offered)
    organiser.ok("admin_box_change", action="restore", stick=offered["id"])
    organiser.wait(lambda message: message["type"] == "closed", "the restart")


def check_bad_backup(box, organiser, folder):
    step("A restore from a spoilt backup is explained, and changes nothing")
    stick = blank_stick(folder, "vfat", "SPOILT")
    files = "-i", f"{stick}@@1M"
    call("mmd", *files, "::battisi")
    call("mcopy", *files, "-", "::battisi/battisi-000001-2026-03-09-ab12.db", input=b"x" * 9000)
    restore_from(box, organiser, stick)
    organiser = arrive(box.cable, token=organiser.token)
    state = organiser.ok("admin_box")
    check("battisi-000001" in state["restore_error"] and not state.get("has_stick"), state)
    box.pull(stick)
    return organiser


def fresh_start(card, busybox, stick, welcome, token):
    step("A fresh card is set up through its cable")
    card.fill_in(name="Chai", country="IN", secret=SECRET, wifi_name=NAME, wifi_password=PASSWORD)
    with Machine(card, busybox) as box:
        riya = arrive(box.cable, name="Riya", secret=SECRET)
        riya = check_bad_backup(box, riya, stick.parent)
        step("The club comes back")
        restore_from(box, riya, stick)
        arrive(box.cable, token=token)
        riya = arrive(box.cable, name="Riya", secret=SECRET)
        same(riya.token, welcome["token"])
        names = [each["name"] for each in riya.ok("players")["players"]]
        same(sorted(names), ["Asif", "Last", "Riya"])
        same(riya.ok("standings", event="e1")["standings"][0]["name"], "Riya")
        stick_called(riya, stick.stem, chosen=True)
        servers = box.shell("ls /run/battisi-box/backups | grep -o '[0-9a-f]*.db$' | sort -u")
        same(len(servers.split()), 1)  # The empty club has left nothing there.

        step("A network that is missing is explained, and joined when it comes")
        explained = "cat /boot/firmware/battisi-problem.txt 2>/dev/null; :"
        until(lambda: "could not join" in box.shell(explained), "word of the missing network")
        box.make_phone()
        box.supplicant(NAME, PASSWORD, "mode=2\\nfrequency=2412\\nproto=RSN\\npairwise=CCMP")
        box.on_phone(f"/tmp/busybox ifconfig {box.radio} 192.168.7.1")
        box.on_phone(f"dnsmasq -p0 -i {box.radio} -F 192.168.7.9,192.168.7.9 -l /tmp/leases")
        until(lambda: box.shell(explained) == "", "joined network")
        check("<title>" in box.on_phone("/tmp/busybox wget -q -O - http://192.168.7.9/"), "no page")


def main(image, binary, tables):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        busybox = shutil.copy(binary, folder)
        call("truncate", "-s", "%512", busybox)
        sticks = [blank_stick(folder, *each) for each in STICKS.items()]
        card = fresh_card(image, tables, folder / "card")
        step("The image has what each Pi needs to boot, and no password, key or id")
        contents.check_boot_partition(card)
        contents.check_drivers(card)
        contents.check_no_secrets(card)
        a_mistake(card, busybox)
        welcome, token, state, then = first_evening(card, busybox, sticks)
        second_evening(card, busybox, sticks[-1], welcome, token, state, then)
        fresh_start(fresh_card(image, tables, folder / "card"), busybox, sticks[-1], welcome, token)
    step("All steps passed.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
