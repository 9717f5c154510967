"""The daemon against docs/protocol.md, from outside: the lobby, offers, records and hints."""

import time

from support.checks import Checks, check, same
from support.client import CHAIN, Client, first_hop, history, hop, listed, player, returning, table
from support.rules import START, State, turn_text
from support.server import PIN, UNLIMITED

load_tests = checks = Checks()


def game_of(state):
    return {"game": state["game"]}


@checks.with_server(*UNLIMITED, "--name", "Chai stall")
def welcome_describes_the_server_and_a_token_renames(server):
    red, blue, state = table(server)
    again = Client(server)
    welcome = again.ok("hello", token=red.token, name=" Riya D ")
    looks = welcome["player"].pop("looks")
    same(welcome["player"], {"id": state["players"]["red"]["id"], "name": "Riya D"})
    same(again.ok("sync", game=state["game"])["players"]["red"]["looks"], looks)
    same((welcome["server"]["name"], welcome["games"]), ("Chai stall", [state["game"]]))
    same(welcome["defaults"], {"rules": {}, "clock": None, "contest_stall": "count"})
    check({"greedy", "easy", "medium", "hard"} <= set(welcome["server"]["levels"]), "levels")
    blue.wait(lambda m: m["players"]["red"]["name"] == "Riya D", "the new name")
    again.refused("not_allowed", "hello", name="Twice", pin=PIN)
    Client(server).refused("bad_request", "hello", name="guru", pin=PIN)
    Client(server).refused("bad_request", "hello", pin=PIN)


@checks.with_server("--pin", "none")
def without_a_pin_anyone_comes_in_and_bye_keeps_the_seat(server):
    client = Client(server)
    client.token = client.ok("hello", name="Riya")["token"]
    game = client.ok("create", opponent="self")["game"]
    client.send("bye")
    client.expect("closed")
    returning(server, client).expect("state", game=game, you="both", status="playing")


@checks.with_server(*UNLIMITED)
def create_takes_every_option(server):
    client = player(server)
    state = client.ok("create", opponent="self", rules={"first": "blue", "capture_target": 3})
    same((state["turn"], state["rules"]["capture_target"], state["clock"]), ("blue", 3, None))
    state = client.ok("create", side="blue", clock={"base_ms": 5000}, position=CHAIN)
    same((state["you"], state["players"]["red"], state["legal"]), ("blue", None, []))
    same((state["clock"]["red_ms"], state["clock"]["running"]), (5000, None))

    def tossed(seed):
        made = client.ok("create", side="random", rules={"first": "toss"}, seed=seed)
        client.ok("abort", **game_of(made))
        return made["you"], made["turn"]

    outcomes = [tossed(seed) for seed in range(24)]
    same(len(set(outcomes)), 4)
    same([tossed(seed) for seed in range(24)], outcomes)
    for options in [
        {"level": "grandmaster"},
        {"clock": {"base_ms": 999}},
        {"clock": True},
        {"capture_target": 3},
        {"position": START.replace("b", ".")},
        {"position": START.replace(" 0", " 50")},
        {"position": CHAIN, "rules": {"capture_target": 8}},
    ]:
        client.refused("bad_request", "create", **options)


@checks.with_server(*UNLIMITED, "--max-games", "20")
def games_are_limited_for_each_player_and_in_all(server):
    first, second = player(server), player(server, "Asif")
    games = [first.ok("create")["game"] for _ in range(16)]
    first.refused("too_many_games", "create")
    theirs = [second.ok("create")["game"] for _ in range(4)]
    first.refused("too_many_games", "join", game=theirs[0])
    second.refused("too_many_games", "create")
    first.ok("resign", game=games[0])
    second.ok("create")


@checks.with_server(*UNLIMITED)
def the_creator_seats_the_guru(server):
    host, stranger = player(server), player(server, "Asif")
    game = game_of(host.ok("create", pace_ms=0))
    stranger.refused("not_seated", "seat_guru", **game)
    host.refused("bad_request", "seat_guru", level="none", **game)
    state = host.ok("seat_guru", level="easy", **game)
    same((state["status"], state["players"]["blue"]["guru"]), ("playing", "easy"))
    host.refused("game_full", "seat_guru", **game)
    host.ok("move", **hop(state, 17, 22))
    host.expect("state", turn="red")


@checks.with_server(*UNLIMITED)
def the_guru_plays_a_chain_one_hop_at_a_time(server):
    client = player(server)
    began = time.monotonic()
    client.ok(
        "create", level="greedy", side="blue", position=CHAIN, pace_ms=200, clock={"base_ms": 60000}
    )
    same(client.expect("state", seq=1)["chain"], 22)
    state = client.expect("state", seq=2, turn="blue")
    check(time.monotonic() - began >= 0.4, "it waits before each hop")
    charged = history(client, state["game"])[0]["ms"]
    same(state["clock"]["red_ms"], 60000 - charged)


@checks.with_server(*UNLIMITED)
def abort_is_for_those_who_have_not_moved(server):
    red, blue, state = table(server)
    red.ok("move", **hop(state, 17, 22))
    red.refused("not_allowed", "abort", **game_of(state))
    same(blue.ok("abort", **game_of(state))["result"], {"winner": None, "reason": "aborted"})
    blue.refused("not_playing", "abort", **game_of(state))
    unplayed = game_of(red.ok("create"))
    same(red.ok("resign", **unplayed)["result"]["reason"], "aborted")
    same(red.ok("resign", **unplayed)["status"], "finished")
    same([each["game"] for each in listed(red)], [state["game"]])


@checks.with_server(*UNLIMITED)
def an_agreed_pause_stops_the_clock_until_resume(server):
    red, blue, state = table(server, clock={"base_ms": 60000})
    game = game_of(state)
    red.refused("not_allowed", "resume", **game)
    same(red.ok("offer", kind="pause", **game)["offer"], {"kind": "pause", "by": "red"})
    paused = blue.ok("offer", kind="pause", **game)
    same((paused["pause"], paused["legal"], paused["clock"]["running"]), ("agreed", [], None))
    red.refused("not_playing", "move", **hop(paused, 17, 22))
    red.refused("not_allowed", "claim", **game)
    blue.drop()
    red.wait(lambda m: not m["players"]["blue"]["connected"], "Blue's absence")
    red.refused("not_allowed", "resume", **game)
    same(returning(server, blue).expect("state")["clock"], paused["clock"])
    same(red.ok("resume", **game)["seq"], 1)


@checks.with_server(*UNLIMITED)
def offers_are_declined_replaced_and_lapse(server):
    red, blue, state = table(server)
    game = game_of(state)
    red.refused("not_allowed", "offer", kind="takeback", **game)
    red.refused("not_allowed", "offer", kind="rematch", **game)
    red.refused("stale_seq", "offer", kind="draw", seq=3, **game)
    red.ok("offer", kind="draw", seq=0, **game)
    red.refused("no_offer", "accept", kind="draw", **game)
    blue.refused("no_offer", "decline", kind="pause", **game)
    same(blue.ok("decline", kind="draw", **game)["offer"], None)
    red.ok("offer", kind="draw", **game)
    state = red.ok("move", **hop(state, 17, 22))
    same(state["offer"], {"kind": "draw", "by": "red"})
    same(blue.ok("move", **hop(state, 25, 20))["offer"], None)
    red.ok("offer", kind="takeback", **game)
    red.drop()
    same(blue.wait(lambda m: not m["players"]["red"]["connected"], "absence")["offer"], None)


@checks.with_server(*UNLIMITED)
def the_guru_and_oneself_agree_at_once(server):
    client = player(server)
    state = client.ok("create", level="easy", pace_ms=0)
    client.ok("move", **hop(state, 19, 24))
    client.expect("state", turn="red")
    same(client.ok("offer", kind="takeback", **game_of(state))["ply"], 0)
    same(client.ok("offer", kind="draw", **game_of(state))["result"]["reason"], "agreed")
    rematch = client.ok("offer", kind="rematch", **game_of(state))["rematch"]
    client.expect("state", game=rematch, you="blue", turn="blue")
    one_against_four = "_.r.__..._........................._.b.__bbb_ r 0"
    behind = client.ok("create", level="easy", position=one_against_four)
    client.refused("not_allowed", "offer", kind="draw", **game_of(behind))

    state = client.ok("move", **hop(client.ok("create", opponent="self"), 17, 22))
    client.ok("move", **hop(state, 25, 20))
    same(client.ok("offer", kind="takeback", **game_of(state))["board"], state["board"])
    same(client.ok("resign", **game_of(state))["result"]["winner"], "red")


@checks.with_server(*UNLIMITED)
def a_hint_is_a_legal_turn_and_names_beads_in_danger(server):
    red, _, state = table(server)
    red.refused("not_allowed", "hint", **game_of(state))
    state = red.ok("create", opponent="self", think_ms=50)
    state = red.ok("move", **hop(state, 17, 22))
    hint = red.ok("hint", **game_of(state))
    same((hint["seq"], hint["threatened"]), (1, []))
    state = red.ok("turn", seq=1, path=hint["path"], **game_of(state))
    state = red.ok("create", opponent="self", position=CHAIN.replace(" r", " b"), think_ms=50)
    same(red.ok("hint", **game_of(state))["threatened"], [21])


@checks.with_server(*UNLIMITED)
def watching_starts_stops_and_has_a_limit(server):
    red, blue, state = table(server)
    watcher = player(server, "Watcher")
    watcher.ok("watch", **game_of(state))
    watcher.ok("watch", **game_of(state))
    state = red.ok("move", **hop(state, 17, 22))
    watcher.expect("state", seq=1, you=None)
    watcher.ok("unwatch", **game_of(state))
    blue.ok("move", **hop(state, 25, 20))
    watcher.send("list", id="next")
    same(watcher.wait(lambda m: True, "a reply")["re"], "next")
    for count in range(65):
        game = game_of(red.ok("create", opponent="self"))
        red.ok("resign", **game)
        same(watcher.ask("watch", **game).get("code"), "too_many_games" if count == 64 else None)


@checks.with_server(*UNLIMITED)
def lists_are_filtered_paged_and_followed(server):
    host, other = player(server), player(server, "Asif")
    other.ok("list", follow=True)
    hidden = host.ok("create", listed=False)
    practice = host.ok("create", opponent="self", practice=True)
    host.ok("move", **first_hop(practice))
    host.ok("resign", **game_of(practice))
    games = [host.ok("create", rules={"forced_chain": True})["game"] for _ in range(12)]
    same(other.expect("listing")["game"], games[0])
    same([each["game"] for each in listed(other)], games[::-1])
    same([each["game"] for each in listed(host)], [*games[::-1], hidden["game"]])
    check(other.ok("join")["game"] not in [*games, hidden["game"]], "quick join wants defaults")
    guest = other.ok("join", **game_of(hidden))["players"]["blue"]["id"]
    same([each["status"] for each in listed(host, player=guest)], ["waiting", "playing"])
    same([each["game"] for each in listed(other, status="playing")], [hidden["game"]])
    host.ok("seat_guru", game=games[0])
    other.expect("listing", game=games[0], status="playing")
    check(abs(listed(other)[0]["created"] / 1000 - time.time()) < 600, "created is Unix ms")


@checks.with_server(*UNLIMITED)
def a_long_history_and_record_come_in_pages(server):
    client = player(server, '"' * 32)
    state = client.ok("create", opponent="self", rules={"draw_turns": 200})
    model, paths = State.parse(), []
    while state["status"] != "finished":
        steps = [each for each in state["legal"] if len(each) == 2]
        move = steps[len(paths) % len(steps)] if state["quiet"] < 198 and steps else None
        move = move or max(state["legal"], key=len)
        state = client.ok("turn", seq=state["seq"], path=move[:2], **game_of(state))
        paths.append(move[:2])
    check(len(paths) > 1500, f"the game has only {len(paths)} turns")
    server.restart()
    client = returning(server, client)
    same([turn["path"] for turn in history(client, state["game"])], paths)
    same(client.ok("history", **game_of(state))["start"], str(model))
    text, start = "", 0
    while start is not None:
        page = client.ok("record", **game_of(state), **{"from": start})
        text, start = text + page["text"], page["next"]
    check('[Red "' + '\\"' * 32 + '"]' in text, "the name is escaped")
    turns = [word for word in text.split("\n\n")[1].split() if word[0] in "abcde"]
    same(turns, [turn_text(path) for path in paths])

    second = client.ok("record", **game_of(state))["next"]
    client.ok("offer", kind="rematch", **game_of(state))  # which adds a tag before the turns
    client.refused("stale_seq", "record", **game_of(state), **{"from": second})


@checks.with_server()
def a_quick_join_passes_over_a_game_that_the_other_side_starts(server):
    board = "_rrr__rrr_rrrrrrrrrr.....bbbbbbbbbb_bbb__bbb_"
    waiting = player(server).ok("create", position=f"{board} b 0")
    check(player(server, "Asif").ok("join")["game"] != waiting["game"], "it was joined")


@checks.with_server(*UNLIMITED)
def a_client_that_closes_its_end_is_still_served(server):
    red, blue, state = table(server)
    red.send("move", **hop(state, 17, 22))
    red.send("resign", id="last", **game_of(state))
    red.socket.shutdown(1)
    red.expect("state", re="last", ply=1)
    red.expect("closed")
    blue.expect("state", result={"winner": "blue", "reason": "resigned"})
