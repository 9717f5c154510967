"""Learning from the Guru: reviews, draws and the ladder, on the wire and in the terminal."""

import json
import time

from support.admin import admin, admin_list
from support.archive import archive, ids, won_by_red
from support.checks import Checks, check, same
from support.client import Client, hop, player
from support.programs import Puppet, User
from support.server import PIN, run

load_tests = checks = Checks()

CHAIN_OF_THREE = "_rrr__rrr_rr.rrr.rrrr..rbbb.bbbbbbb_bb.__bbb_ b 2"
# Red does not take back at its second turn.
MISSED_CAPTURE = "1. c4-c5 c6xc4 2. a4-a5 c4-c5 0-1\n"


def review(client, game):
    turns, start = [], 0
    for _ in range(1200):
        page = client.ok("review", game=game, **{"from": start})
        turns += page["turns"]
        start = page["next"]
        if start is None:
            check(page["done"], page)
            return turns
        time.sleep(0.1)
    raise AssertionError("the review never ended")


def imported(server, text):
    archive(server.data, "import", "-", input=text)
    return ids(server.data)[0]


@checks.with_server()
def an_imported_game_is_reviewed_as_analyse_reviews_it(server):
    text = run("make_games", 1, 60).stdout
    game = imported(server, text)
    riya = player(server)
    turns = review(riya, game.lower())
    fields = "side", "score", "mistake", "beads", "better", "outlook", "grade", "cost", "line"
    analysed = run("battisi", "analyse", "-", "--json", "--cache-dir", server.data, input=text)
    marks = [json.loads(line) for line in analysed.stdout.splitlines()]
    check(marks, "a random game has mistakes")
    same(
        {
            number: {field: turn[field] for field in fields}
            for number, turn in enumerate(turns, 1)
            if "mistake" in turn
        },
        {mark["turn"]: {field: mark[field] for field in fields} for mark in marks},
    )
    page = player(server, "Asif").ok("review", game=game)
    same(page["turns"], turns[: page["next"]])
    worst = {mark["turn"] - 1 for mark in marks if "worst" in mark}
    check(worst and set(page["key_turns"]["worst"]) == worst, page)
    archive(server.data, "delete", game, "--yes")
    riya.refused("no_such_game", "review", game=game)


@checks.with_server()
def the_library_and_the_terminal_get_reviews(server):
    game = imported(server, MISSED_CAPTURE)
    address = f"127.0.0.1:{server.port}"
    with User() as user:
        told = user.start("review", address, game, "--pin", PIN).finish()
        check("Turn 3: Red's a4-a5 cost" in told and "better was" in told, told)
        check("Turn 3 decided the game" in told and "Best play goes on" in told, told)
        lines = user.start("review", address, game, "--pin", PIN, "--json").finish().splitlines()
        same([json.loads(line)["path"] for line in lines][:2], [[17, 22], [27, 17]])
        same([json.loads(line).get("decided") for line in lines], [None, None, True, None])
        user.start("review", address, "ZZZZZZ", "--pin", PIN).says("no game ZZZZZZ").finish(1)

        play = user.play(server, "--self").type("c4-c5", "c6xc4", "a4-a5", "review")
        play.says("only a finished game").type("resign", "review")
        play.says("Turn 3: Red's a4-a5 cost", "For all marks: battisi review")
    with Puppet(address) as puppet:
        same(puppet.ask("review", game=won_by_red(server)[2])["from"], 0)


@checks.with_server()
def the_guru_takes_no_draw_with_a_chain_at_hand(server):
    riya = player(server)
    for level in "easy", "master":
        state = riya.ok("create", level=level, position=CHAIN_OF_THREE, pace_ms=60000, think_ms=1)
        refusal = riya.refused("not_allowed", "offer", kind="draw", game=state["game"])
        same(refusal["cause"], "guru_plays_on")


@checks.with_server()
def every_level_plays_and_is_rated_within_250_of_the_last(server):
    client = Client(server)
    about = client.ok("hello", name="Riya", pin=PIN)["server"]
    ratings = about["level_ratings"]
    same(len(ratings), len(about["levels"]))
    same(len(about["count_level_ratings"]), len(about["levels"]))
    check(all(0 < high - low <= 250 for low, high in zip(ratings, ratings[1:])), ratings)
    for level in about["levels"]:
        state = client.ok("create", level=level, pace_ms=0, think_ms=10)
        client.ok("move", **hop(state, 19, 24))
        client.expect("state", game=state["game"], turn="red")


@checks.with_server()
def the_terminal_suggests_the_next_level_after_three_wins(server):
    with User() as user:
        play = user.play(server, "--level", "easy", "--pace-ms", 0).says("Your move")
        play.type("levels").says("easy (600)", "master (")
        for wins in 1, 2, 3:
            check("lately" not in play.output, "two wins are not enough")
            admin(server, "result", admin_list(server, "games")[0]["game"], "red")
            play.says("wins as Red")
            if wins < 3:
                play.type("guru easy").says("Guru (easy)", "Your move")
        play.says("You have beaten easy 3 times lately", "type guru casual")
        play.type("guru casual").says("Guru (casual)")


@checks.with_server()
def the_terminal_counts_eight_games_though_a_page_holds_fewer(server):
    with User() as user:
        terms = "--level", "easy", "--clock", "9+9"
        play = user.play(server, "--name", "রিয়া" * 6, *terms)
        for number, winner in enumerate(["red"] * 2 + ["blue"] * 5 + ["red"]):
            play.says("Your move")
            admin(server, "result", admin_list(server, "games")[0]["game"], winner)
            play.says(f"wins as {winner.title()}")
            if number < 7:
                play.type("guru easy")
        play.says("You have beaten easy 3 times lately")
    check(len(player(server).ok("list", status="finished")["games"]) < 8, "they fit one page")
