"""Cards, the cookie, and phones that are shared or lent."""

import json
import re
from pathlib import Path

from support.admin import admin, admin_list, admin_text
from support.checks import Checks, check, eventually, same
from support.client import Client, first_hop, player, returning, welcomed
from support.programs import User
from support.server import PIN, run
from support.web import WebClient, fetch

load_tests = checks = Checks()


class Phone:
    """A browser that has kept nothing but its cookie."""

    def __init__(self, server):
        self.server = server
        self.cookie = fetch(server).getheader("Set-Cookie").split(";")[0]

    def link(self, **options):
        return WebClient(self.server, cookie=self.cookie, **options)

    def players(self, **options):
        return [each["id"] for each in self.link(**options).ok("phone")["players"]]

    def hello(self, **fields):
        link = self.link()
        link.welcome = link.ok("hello", **fields)
        link.token, link.id = link.welcome["token"], link.welcome["player"]["id"]
        eventually(lambda: self.players()[:1] == [link.id], "the phone to be noted")
        return link

    def newcomer(self, name):
        return self.hello(name=name, pin=PIN)


def has_role(client):
    return client.ask("admin_games")["type"] != "error"


def actions(server):
    return [entry["action"] for entry in admin_list(server, "log")]


def delete(server, id):
    done = run("battisi", "archive", "delete", "--player", id, "--yes", "--data-dir", server.data)
    check(done.returncode == 0, done.stderr)


# Cards


@checks.with_server()
def a_card_lets_its_player_in_until_it_is_replaced(server):
    riya = player(server)
    card = riya.ok("card")["card"]
    same(json.loads(admin_text(server, "card", "Riya"))["card"], card)
    admin(server, "door", "closed")
    server.restart()
    for typed in (card, "-".join(re.findall("....", card.lower()))):
        borrowed = welcomed(server, code=typed, name="Someone else")
        same(borrowed.ok("players")["players"][0]["name"], "Riya")
    new = admin(server, "card", "p1", "--new")["card"]
    borrowed.expect("error", code="replaced")
    Client(server).refused("bad_token", "hello", token=borrowed.token)
    same(Client(server).refused("bad_token", "hello", code=card)["tries_left"], 4)
    same(returning(server, riya).id, "p1")
    newest = welcomed(server, code=new).ok("card", new=True)["card"]
    Client(server).refused("bad_token", "hello", code=new)
    admin(server, "ban", "p1")
    same(Client(server).refused("not_allowed", "hello", code=newest)["cause"], "banned")


@checks.with_server()
def whoever_found_a_card_gains_no_role_and_goes_with_it(server):
    def by_shutting_others_out(finder):
        token = finder.ok("recovery", revoke=True)["token"]
        return welcomed(server, token=token)

    def by_moving_on(finder):
        return welcomed(server, code=finder.ok("recovery", leave=True)["code"])

    for dig_in in by_shutting_others_out, by_moving_on:
        riya = player(server)
        finder = dig_in(welcomed(server, code=riya.ok("card")["card"]))
        admin(server, "grant", riya.id)
        finder = returning(server, finder)
        check(not has_role(finder), "the role without the key")
        same(finder.refused("not_allowed", "card", new=True)["cause"], "key_needed")
        admin(server, "card", riya.id, "--new")
        Client(server).refused("bad_token", "hello", token=finder.token)


@checks.with_server()
def wrong_cards_count_as_wrong_pins(server):
    riya = player(server)
    card = riya.ok("card")["card"]
    riya.ok("check_pin", pin=PIN)
    same(riya.refused("wrong_pin", "check_pin", pin="0000")["tries_left"], 4)
    for _ in range(3):
        Client(server).refused("bad_token", "hello", code="A" * 12)
    Client(server).refused("locked", "hello", code="A" * 12)
    Client(server).refused("locked", "hello", code=card)


@checks.with_server("--log-level", "debug")
def a_card_is_in_no_log_list_or_export(server):
    riya = player(server)
    card = admin(server, "card", "Riya")["card"]
    riya = welcomed(server, code=card)
    state = riya.ok("create", opponent="self")
    riya.ok("move", **first_hop(state))
    riya.ok("resign", game=state["game"])
    invitation = json.loads(fetch(server, "/invite", Battisi_Card=card).body)
    check(invitation["address"].endswith("/#c=" + card), invitation)
    same(fetch(server, "/invite?c=" + card).status, 400)
    seen = [server.logged().decode(), str(riya.ok("players"))]
    seen += [admin_text(server, *asked, "--json") for asked in (["log"], ["players", "--all"])]
    for format in ("text", "jsonl", "csv"):
        export = "archive", "export", "--format", format, "--data-dir", server.data
        seen.append(run("battisi", *export).stdout)
    check(all("Riya" in text and card not in text for text in seen), seen)
    same(actions(server), ["card"])


@checks.with_server()
def a_card_never_carries_the_role_without_the_key(server):
    own = player(server, "Mrs Rao")
    card = own.ok("card")["card"]
    earlier = welcomed(server, code=card)
    by_its_code = welcomed(server, code=earlier.ok("recovery")["code"])
    admin(server, "grant", "p1")
    check(not has_role(by_its_code) and not has_role(returning(server, earlier)), "granted")
    check(has_role(returning(server, own)), "her own phone lacks the role")
    later = Client(server)
    same(later.ok("hello", code=card)["key_needed"], True)
    same(later.refused("not_allowed", "recovery")["cause"], "key_needed")
    token = later.ok("organise", key=admin(server, "key")["key"])["token"]
    check(has_role(later) and has_role(welcomed(server, token=token)), "the key did nothing")
    check(not has_role(returning(server, earlier)), "the key reached another phone")

    deputy = player(server, "Deputy")
    admin(server, "grant", deputy.id)
    same(deputy.refused("not_allowed", "admin_cards", players=["p1"])["cause"], "is_organiser")
    same(len(deputy.ok("admin_cards", players=[deputy.id])["cards"]), 1)


@checks.with_server()
def the_terminal_shows_a_card_and_comes_in_with_one(server):
    with User() as user, User() as other:
        place = f"127.0.0.1:{server.port}"
        shown = user.start("card", place, "--pin", PIN, "--name", "Mou").finish()
        play = other.start("play", place, "--code", shown.split()[0], "--level", "easy")
        play.says("Mou")
        same([each["id"] for each in admin_list(server, "players", "--all")], ["p1"])


# The cookie


@checks.with_server()
def a_phone_remembers_its_players_without_any_storage(server):
    phone = Phone(server)
    renewed = fetch(server, Cookie="a=b; " + phone.cookie).getheader("Set-Cookie")
    same(renewed, f"{phone.cookie}; Max-Age=34560000; Path=/; HttpOnly; SameSite=Lax")
    riya, asif = phone.newcomer("Riya"), phone.newcomer("Asif")
    game = riya.ok("challenge", player=asif.id, rated=True, clock={"base_ms": 60000})["game"]
    same(asif.ok("join", game=game)["status"], "playing")
    phone.link().ok("hello", name="Wall", pin=PIN, unlisted=True)
    admin(server, "door", "closed")
    server.restart()
    same(phone.players(), ["p2", "p1"])
    same(phone.hello(remembered="p1").welcome["games"], [game])
    same([each["name"] for each in phone.link().ok("phone", forget="p1")["players"]], ["Asif"])
    phone.link().refused("bad_token", "hello", remembered="p1")
    Phone(server).link().refused("bad_token", "hello", remembered="p2")


@checks.with_server("--allow-origin", "http://friend.example")
def another_origin_can_do_nothing_with_the_cookie(server):
    phone = Phone(server)
    phone.newcomer("Riya")
    for options in ({"origin": "http://friend.example"}, {"suppress_origin": True}):
        same(phone.link(**options).ok("phone", forget="p1")["players"], [])
        phone.link(**options).refused("bad_token", "hello", remembered="p1")
        phone.link(**options).ok("hello", name="Planted", pin=PIN)
    other_port = fetch(server, "/", Origin=f"http://{server.host}:1", Cookie=phone.cookie)
    same((other_port.status, other_port.getheader("Set-Cookie")), (403, None))
    admin(server, "announce", "Whatever came before is saved")
    same(phone.players(), ["p1"])


@checks.with_server()
def shutting_out_a_ban_and_a_deletion_reach_the_cookie(server):
    old, borrowed, new = Phone(server), Phone(server), Phone(server)

    def remembered():
        return [each.players() for each in (old, borrowed, new)]

    card = old.newcomer("Riya").ok("card")["card"]
    borrowed.hello(code=card)
    new.hello(code=card).ok("recovery", revoke=True)
    eventually(lambda: remembered() == [[], [], ["p1"]], "only the phone that shut them out")
    old.hello(code=new.hello(remembered="p1").ok("recovery", leave=True)["code"])
    same(remembered(), [["p1"], [], []])
    borrowed.hello(code=admin(server, "code", "p1")["code"])
    same(remembered(), [[], ["p1"], []])
    admin(server, "ban", "p1")
    same(borrowed.link().refused("not_allowed", "hello", remembered="p1")["cause"], "banned")
    delete(server, "p1")
    same(remembered(), [[], [], []])
    Client(server).refused("bad_token", "hello", code=card)


# Lending


@checks.with_server()
def a_lent_phone_holds_nothing_that_acts_as_an_organiser(server):
    phone, key = Phone(server), admin(server, "key")["key"]
    teacher = phone.newcomer("Mrs Rao")
    token = teacher.ok("organise", key=key, new_token=True)["token"]
    check(not has_role(returning(server, teacher)), "the token from before the key")
    check(not has_role(phone.hello(remembered="p1")), "the cookie")
    teacher = phone.hello(token=token)
    code = teacher.ok("recovery")["code"]
    teacher.ok("step_down")
    check(not has_role(teacher), "the connection")
    server.restart()
    Client(server).refused("bad_token", "hello", code=code)
    teacher = phone.hello(token=token)
    check(not has_role(teacher) and teacher.welcome["key_needed"], "the token")
    again = teacher.ok("organise", key=key, new_token=True)["token"]
    check(not has_role(welcomed(server, token=token)), "a copy that the borrower took")
    check(has_role(welcomed(server, token=again)), "the key did nothing")
    check(not has_role(welcomed(server, token=again, step_down=True)), "after a switch offline")
    check(not has_role(welcomed(server, token=again)), "its token")
    same(actions(server)[:5], ["step_down", "organise", "step_down", "recovery", "organise"])


@checks.with_server()
def the_key_gives_an_organiser_her_own_player_back(server):
    pupil, teacher, key = player(server, "Rao"), player(server, "rao"), admin(server, "key")["key"]
    teacher.ok("organise", key=key)
    admin(server, "door", "closed")
    same(Client(server).refused("not_allowed", "hello", key="A" * 16, name="Rao")["tries_left"], 4)
    Client(server).refused("no_such_player", "hello", key=key, name=pupil.id)
    Client(server).refused("bad_request", "hello", key=key, token=pupil.token)
    back = welcomed(server, key=key, name="Rao")
    check(back.id == teacher.id and has_role(back), back.id)
    same(actions(server)[0], "organise")


# Order


@checks.with_server()
def a_name_that_an_organiser_set_stays_until_it_is_freed(server):
    rude = player(server, "Rude")
    admin(server, "rename", "p1", "Polite")
    same([each["name_locked"] for each in admin_list(server, "players")], [True])
    server.restart()
    welcome = Client(server).ok("hello", token=rude.token, name="Rude2")
    same((welcome["player"]["name"], welcome["name_locked"]), ("Polite", True))
    admin(server, "free", "p1")
    same(Client(server).ok("hello", token=rude.token, name="Ravi")["player"]["name"], "Ravi")


@checks.with_server()
def a_ban_shows_the_others_of_that_phone_and_can_take_them(server):
    phone = Phone(server)
    _, spare, teacher = (phone.newcomer(name) for name in ("Rude", "Spare", "Mrs Rao"))
    spare.ok("phone", forget=spare.id)
    Phone(server).newcomer("Bystander")
    admin(server, "grant", teacher.id)
    others = teacher.ok("admin_players", phone_of="p1")["players"]
    same([each["id"] for each in others], ["p3", "p2"])
    shown = run("battisi", "admin", "ban", "Rude", "--data-dir", server.data).stderr
    check("Spare (p2) came from the same phone" in shown and "Rao" not in shown, shown)
    same([each["id"] for each in admin_list(server, "ban", "Rude", "--phone")], ["p1", "p2"])
    Client(server).refused("not_allowed", "hello", token=spare.token)


@checks.with_server()
def twins_are_asked_about_listed_and_merged(server):
    first = player(server, "Riya Das")
    hello = {"name": "riya  das", "unless_taken": True}
    Client(server).refused("pin_required", "hello", **hello)
    same(Client(server).refused("bad_request", "hello", pin=PIN, **hello)["cause"], "name_taken")
    card = player(server, "riya  das").ok("card")["card"]
    welcomed(server, name="Asif", pin=PIN, unless_taken=True)
    twins = admin_list(server, "players", "--twins")
    same([(each["id"], each.get("twin_of")) for each in twins], [("p1", None), ("p2", "p1")])
    first.ok("players", follow=True)
    by_card = welcomed(server, code=card)
    admin(server, "merge", "p2", "p1")
    first.expect("player", id="p2", gone=True)
    check("was merged into p1" in admin_text(server, "grant", "p2", status=1), "the role")
    check("was merged into p1" in admin_text(server, "ban", "p2", status=1), "the old row's Ban")
    same(welcomed(server, code=card).id, "p1")
    same(returning(server, by_card).id, "p1")


@checks.with_server()
def the_log_names_the_players_of_a_game(server):
    player(server, "Riya"), player(server, "Asif")
    admin(server, "result", admin(server, "pair", "Riya", "Asif")["game"], "blue")
    entry = admin_list(server, "log")[0]
    same((entry["player"]["name"], entry["other"]["name"]), ("Riya", "Asif"))


@checks.with_server()
def a_sheet_has_a_card_for_each_and_is_its_owners_alone(server):
    player(server, "Guest")
    sheet = Path(server.data, "cards.html")
    for name in ("Zoë <b>", "Asif", "Banned"):
        admin(server, "add", name)
    admin(server, "ban", "Banned")
    admin_text(server, "cards", "--sheet", sheet)
    page = sheet.read_text()
    same(re.findall("<h2.*?>(.*?)</h2>", page), ["Asif", "Zoë &#60;b&#62;"])
    cards = re.findall("<b>(.*?)</b>", page)
    same([welcomed(server, code=card).id for card in cards], ["p3", "p2"])
    same((page.count("<svg"), sheet.stat().st_mode & 0o777), (2, 0o600))
