"""The C++, JavaScript and Python clients, each through the same faults against the daemon."""

import contextlib
import functools
import random

from support.admin import admin
from support.archive import archive, random_games
from support.checks import Checks, check, eventually, same
from support.client import Client, history, hop, player, returning, table, welcomed
from support.events import created, event_text
from support.programs import PUPPETS, Puppet
from support.proxy import Proxy
from support.server import PIN, UNLIMITED

load_tests = checks = Checks()
SIDES = ("red", "blue")


def for_each_library(*flags):
    """The function gets a daemon, a proxy before it, and a maker of puppets behind that."""

    def run(function, language, server):
        with Proxy(server) as proxy, contextlib.ExitStack() as puppets:

            def start(**options):
                return puppets.enter_context(Puppet(proxy.address, language=language, **options))

            function(server, proxy, start)

    def register(function):
        for language in PUPPETS:
            case = functools.partial(run, function, language)
            case.__name__ = f"{language}_{function.__name__}"
            checks.with_server(*flags)(case)

    return register


def seated(server, red):
    """A plain client as Blue, and Red's first 'your move'."""
    blue = player(server, "Asif")
    blue.ok("join", game=red.ask("create")["game"])
    return blue, red.told("your_move")


def sent(proxy, type):
    return [request for request in proxy.requests if request["type"] == type]


def is_later_page(request):
    return request.get("from") or request.get("cursor")


def paths(client, game):
    return [turn["path"] for turn in history(client, game)]


def check_its_copy(puppet, state, played):
    """Only the C++ library keeps a game's turns."""
    if puppet.language == "cpp":
        same(state["text"], "".join("-".join(map(str, path)) + " " for path in played))


@for_each_library("--ping-ms", "300")
def answers_pings(server, proxy, start):
    start()
    eventually(lambda: len(sent(proxy, "pong")) >= 5, "five pongs")


@for_each_library()
def passes_on_the_options_of_hello(server, proxy, start):
    riya = player(server)
    same(start(unless_taken=1).told("closed")["cause"], "name_taken")
    start(name="Wall", unlisted=1).told("connected")
    same([each["name"] for each in riya.ok("players", online=True)["players"]], ["Riya"])
    admin(server, "grant", riya.id)
    organiser = start(name=riya.id, key=admin(server, "key")["key"])
    organiser.told("connected")
    proxy.cut()
    welcome = organiser.told("connected", times=2)
    same((welcome["player"]["name"], welcome["organiser"]), ("Riya", True))
    same(start(token=welcome["token"], step_down=1).told("connected").get("organiser"), None)


@for_each_library()
def backs_off_and_then_returns_with_its_token(server, proxy, start):
    red = start(first_retry=250, longest_retry=5000)
    _, state = seated(server, red)
    proxy.cut(stay_down=True)
    eventually(lambda: len(proxy.arrivals) >= 4, "three tries")
    proxy.mend()
    check(proxy.arrivals[3] - proxy.arrivals[2] >= 0.625, f"no back-off: {proxy.arrivals}")
    same(red.told("connected", times=2)["games"], [state["game"]])
    hello = sent(proxy, "hello")[-1]
    check("token" in hello and "pin" not in hello, hello)
    red.ask("sync", game=state["game"])
    same(len(red.events("your_move")), 1)


@for_each_library()
def notices_a_link_that_dies_without_a_fin_at_the_default_settings(server, proxy, start):
    red = start()
    _, state = seated(server, red)
    proxy.stall()
    reply = red.send("move", **hop(state, 15, 20))
    news = red.told("disconnected", seconds=40)
    if red.language == "cpp":
        same(news["text"], "the server has stopped answering")
    same(red.told("reply", re=reply)["ply"], 1)
    same(red.told("connected", times=2)["player"], red.told("connected")["player"])


@for_each_library()
def delivers_what_was_asked_offline_in_order(server, proxy, start):
    red = start()
    blue, state = seated(server, red)
    proxy.cut(stay_down=True)
    red.told("disconnected")
    red.send("move", **hop(state, 15, 20))
    red.send("resign", game=state["game"])
    proxy.mend()
    same(blue.expect("state", result={"winner": "blue", "reason": "resigned"})["ply"], 1)


@for_each_library()
def counts_a_move_once_whose_reply_was_lost(server, proxy, start):
    red = start()
    blue, state = seated(server, red)
    proxy.lose_replies()
    reply = red.send("move", **hop(state, 15, 20))
    blue.ok("move", **hop(blue.expect("state", ply=1), 29, 24))
    proxy.cut()
    same(red.told("reply", re=reply)["type"], "state")
    same(red.told("your_move", times=2)["seq"], 2)
    same(paths(blue, state["game"]), [[15, 20], [29, 24]])
    check_its_copy(red, red.events("changed")[-1], [[15, 20], [29, 24]])


@for_each_library()
def sends_again_only_what_may_be_sent_twice(server, proxy, start):
    game = player(server, "Asif").ok("create", listed=False)["game"]
    puppet = start()
    puppet.told("connected")
    proxy.lose_replies()
    once = [puppet.send("create", level="easy"), puppet.send("join"), puppet.send("card", new=True)]
    twice = [puppet.send("join", game=game), puppet.send("card"), puppet.send("players")]
    eventually(lambda: sent(proxy, "players"), "the last request")
    proxy.cut()
    same([puppet.told("reply", re=id).get("code") for id in once], ["timeout"] * 3)
    same([puppet.told("reply", re=id)["type"] for id in twice], ["state", "card", "players"])
    same([len(sent(proxy, type)) for type in ("create", "join", "card", "players")], [1, 3, 3, 2])


@for_each_library()
def tells_a_turn_again_only_after_an_illegal_move(server, proxy, start):
    red = start()
    blue, state = seated(server, red)
    blue.ok("offer", game=state["game"], kind="draw")
    stale = red.ask("move", **hop(state, 17, 22) | {"seq": 9})
    same((stale["code"], stale["cause"]), ("stale_seq", "game_moved_on"))
    refusal = red.ask("move", **hop(state, 17, 18))
    again = red.told("your_move", times=2)
    if red.language == "cpp":
        same(again["text"], refusal["message"])
    red.ask("move", **hop(state, 17, 22))
    same([each["seq"] for each in red.events("your_move")], [0, 0])


@for_each_library(*UNLIMITED)
def plays_a_whole_game_through_cuts_and_a_restart(server, proxy, start):
    dice, bot = random.Random(4), start()
    game = bot.ask("create", level="greedy", pace_ms=0, seed=1, rules={"capture_target": 8})["game"]
    for moves in range(400):
        bot.until(
            lambda: bot.events("your_move")[moves:] or bot.events("changed", status="finished"),
            "its move or the end",
        )
        if bot.events("changed", status="finished"):
            break
        state = bot.events("your_move")[moves]
        bot.send("move", **hop(state, *dice.choice(state["legal"])[:2]))
        if moves == 3:
            server.restart()
        elif dice.random() < 0.5:
            proxy.cut()
    told = [each["seq"] for each in bot.events("your_move")]
    same(told, sorted(set(told)))
    check_its_copy(bot, bot.told("changed", status="finished"), paths(player(server), game))
    check(len(bot.events("connected")) > 2, "the link was never cut")


@for_each_library()
def hears_of_every_game_that_ended_in_an_outage(server, proxy, start):
    red, blue = start(), player(server, "Asif")
    games = [red.ask("create")["game"] for _ in range(2)]
    for game in games:
        red.ask("move", **hop(blue.ok("join", game=game), 15, 20))
    proxy.cut(stay_down=True)
    for game in games:
        blue.ok("resign", game=game)
    proxy.mend()
    for game in games:
        red.told("changed", game=game, status="finished")


@for_each_library()
def renews_what_it_watches_and_follows_after_a_restart(server, proxy, start):
    both, puppet = player(server), start()
    state = both.ok("move", **hop(both.ok("create", opponent="self"), 17, 22))
    puppet.ask("watch", game=state["game"].lower())
    for type in "list", "players", "events":
        puppet.ask(type, follow=True)
    server.restart()
    puppet.told("connected", times=2)
    puppet.ask("sync", game=state["game"])
    returning(server, both).ok("resign", game=state["game"])
    puppet.told("changed", game=state["game"], status="finished")
    puppet.told("listing", game=table(server)[2]["game"])
    puppet.told("news", type="player", name="Asif")
    created(server)
    puppet.told("news", type="event", name="Friday Cup")


@for_each_library()
def stays_away_once_replaced_but_not_for_a_forgotten_token(server, proxy, start):
    puppet = start(token="0" * 32)
    puppet.token = puppet.told("connected")["token"]
    arrivals = len(proxy.arrivals)
    newer = returning(server, puppet)
    same(puppet.told("closed")["code"], "replaced")
    puppet.finish()
    newer.ok("ping")
    same((len(puppet.events("connected")), len(proxy.arrivals)), (1, arrivals))


@for_each_library()
def spends_one_try_on_a_pin_and_a_lockout_keeps_no_token_out(server, proxy, start):
    insider = start()
    insider.told("connected")
    same(start(pin="1111").told("closed")["code"], "wrong_pin")
    same(Client(server).refused("wrong_pin", "hello", name="Mou", pin="1111")["tries_left"], 3)
    for code in "wrong_pin", "wrong_pin", "locked":
        Client(server).refused(code, "hello", name="Mou", pin="1111")
    latecomer = start()
    refusal = latecomer.told("closed")
    same((refusal["code"], refusal["cause"]), ("locked", "address_pins"))
    check(refusal["retry_ms"] > 0, refusal)
    latecomer.finish()
    same(len(sent(proxy, "hello")), 3)
    proxy.cut()
    same(insider.told("connected", times=2)["player"], insider.told("connected")["player"])


@for_each_library()
def returns_with_the_token_that_a_reply_gave(server, proxy, start):
    puppet = start()
    token = puppet.ask("recovery", revoke=True)["token"]
    proxy.cut()
    puppet.told("connected", times=2)
    same(sent(proxy, "hello")[-1]["token"], token)


@for_each_library("--rate", "50")
def keeps_a_burst_within_the_rate(server, proxy, start):
    puppet = start()
    ids = [puppet.send("ratings") for _ in range(250)]
    puppet.until(lambda: puppet.output.count('"reply"') == len(ids), "every reply")
    same(len(puppet.events("reply", type="ratings")), len(ids))
    same(len(proxy.arrivals), 1)


@for_each_library()
def delivers_what_waits_before_it_closes(server, proxy, start):
    red = start()
    blue, state = seated(server, red)
    red.send("resign", game=state["game"])
    red.finish()
    blue.expect("state", status="finished")


@for_each_library(*UNLIMITED)
def reads_every_page_once_through_a_cut(server, proxy, start):
    ids = [player(server, f"Guest {number}").id for number in range(25)]
    puppet = start()
    ids.append(puppet.told("connected")["player"]["id"])
    proxy.before_first(is_later_page, proxy.cut)
    same([each["id"] for each in puppet.all("players")["players"]], ids[::-1])
    same(len(proxy.arrivals), 2)
    same(puppet.all("standings", event="e9")["code"], "no_such_event")


@for_each_library(*UNLIMITED)
def reads_afresh_when_the_edition_changes_between_pages(server, proxy, start):
    # Nobody is ready, so no board starts.
    ids = [welcomed(server, name=f"Guest {n}", pin=PIN, says_ready=True).id for n in range(30)]
    event = created(server, entrants=ids)
    event_text(server, "next", event)
    puppet = start()
    last = puppet.all("standings", event=event)["standings"][-1]["id"]
    boards = puppet.all("pairings", event=event)["pairings"]
    (win,) = [(each["board"], side) for each in boards for side in SIDES if each[side] == last]
    proxy.requests.clear()
    proxy.before_first(is_later_page, lambda: event_text(server, "result", event, *win))
    after = puppet.all("standings", event=event)["standings"]
    same([request.get("from") or 0 for request in sent(proxy, "standings")], [0, 12, 0, 12, 24])
    same(sorted(each["id"] for each in after), sorted(ids))
    same([each["points"] for each in after], [1] + [0] * 29)
    same(after[0]["id"], last)


@for_each_library(*UNLIMITED)
def reads_a_record_afresh_when_its_game_ends_between_pages(server, proxy, start):
    both = player(server)
    state = both.ok("create", opponent="self", rules={"draw_turns": 200})
    for path in [(15, 20), (29, 24), (20, 15), (24, 29)] * 49:
        state = both.ok("move", **hop(state, *path))
    game, puppet = state["game"], start()
    proxy.before_first(is_later_page, lambda: admin(server, "result", game, "draw"))
    text = puppet.all("record", game=game)["text"]
    same([request.get("from") or 0 for request in sent(proxy, "record")].count(0), 2)
    same(text, start().all("record", game=game)["text"])


@for_each_library()
def fetches_games_in_bulk_through_a_cut_between_pieces(server, proxy, start):
    archive(server.data, "import", "-", input=random_games(400).replace("player 1", 'মৌ \\"'))
    wanted, puppet = archive(server.data, "export", "--json"), start()
    puppet.told("connected")
    proxy.cut_after(100000)
    check(puppet.all("export", format="jsonl")["text"] == wanted, "the library's text differs")
    same((len(puppet.events("disconnected")), len(sent(proxy, "export"))), (1, 3))
