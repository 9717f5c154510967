"""Events and ratings in `battisi play`, `battisi events` and the client library."""

import json

from support.admin import admin
from support.checks import Checks, check, eventually, same
from support.client import first_hop, listed, player, returning, welcomed
from support.events import created, event_text, shown
from support.programs import Puppet, User
from support.proxy import Proxy
from support.server import PIN, UNLIMITED

load_tests = checks = Checks()
CLOCK = {"base_ms": 300000, "increment_ms": 0}


def with_user(test):
    def run(server):
        with User() as user:
            test(server, user)

    run.__name__ = test.__name__
    return checks.with_server(*UNLIMITED)(run)


def over_the_wire(server, user, command, *arguments, status=0):
    return user.start(command, f"127.0.0.1:{server.port}", "--pin", PIN, *arguments).finish(status)


def move_once_each(play, rival):
    """Gives the game."""
    state = rival.expect("state", status="playing")
    play.type("e6-e5" if state["you"] == "red" else "e4-e5")
    if state["you"] == "blue":
        state = rival.expect("state", ply=1)
    rival.ok("move", **first_hop(state))
    return state["game"]


@with_user
def a_player_is_taken_through_a_whole_event(server, user):
    created(server, "--rated", format="round-robin")
    play = user.play(server, "--event", "friday cup")
    play.says("Friday Cup: you are entered. Waiting for the first round.")
    play.type("hint", "standings").says("No game has begun yet.", "1     0       riya")
    rivals = [player(server, "A guru (hard)"), player(server, "Asif")]
    rivals = {rival.id: rival for rival in rivals}
    event_text(server, "enter", "e1", *rivals)
    (own,) = {each["id"] for each in shown(server)["standings"]} - rivals.keys()
    for round in 1, 2, 3:
        event_text(server, "next", "e1")
        board = shown(server)["pairings"][-1]
        if own not in (board["red"], board["blue"]):
            play.says(f"you have no opponent in round {round}.")
            admin(server, "result", board["game"], "draw")
            for rival in rivals.values():
                rival.expect("state", status="finished")
            continue
        side, rival = ("Red", board["blue"]) if board["red"] == own else ("Blue", board["red"])
        play.says(f"round {round}, board 1, {side} against ", f"Friday Cup, round {round}, board 1")
        game = move_once_each(play, rivals[rival])
        eventually(lambda: rivals[rival].ok("sync", game=game)["ply"] == 2, "both moves")
        rivals[rival].ok("resign", game=game)
        play.says("riya wins", "Your rating is ")
    play.says("Finished after 3 rounds. riya wins.", "You have rank 1 of 3, with 2 points.")
    output = play.finish()
    for words in 'against "A guru (hard)".', "Your rating is 1662? (+162).", "riya [1662?] (you)":
        check(words in output, f"{words} is not in:\n{output}")
    check("strict, rated, clock 5:00+3" in output and "rematch" not in output, output)

    same(json.loads(over_the_wire(server, user, "events", "--json"))["status"], "finished")
    event = shown(server)
    event["pairings"] = event["pairings"][:1]
    same(json.loads(over_the_wire(server, user, "events", "e1", "--round", 1, "--json")), event)
    text = over_the_wire(server, user, "events", "Friday Cup")
    check("Round 3\n" in text and "Round 2\n" not in text and '"A guru (hard)"' in text, text)
    check("rated 1" in over_the_wire(server, user, "players", "--find", "Asif"), "a rating")
    check("You have rank 1" in user.play(server, "--event", "e1").finish(), "the rank again")
    user.play(server, "--name", "Mou", "--event", "e1").says("is finished").finish(1)


@with_user
def a_script_waits_for_each_game_of_a_pairing(server, user):
    created(server, "--games", 2, format="knockout", entrants=["guru:easy"])
    play = user.play(server, "--event", "e1").type("resign", "resign").says("you are entered")
    event_text(server, "next", "e1")
    play.says("Last game: Guru (easy) wins", "You have rank 2 of 2, with 0 points.").finish()


@with_user
def a_knockout_names_its_rounds_and_its_tie_break_and_says_who_went_through(server, user):
    asif = player(server, "Asif")
    mou = welcomed(server, name="Mou", pin=PIN, says_ready=True)
    created(server, format="knockout", entrants=[asif.id, mou.id])
    play = user.play(server, "--event", "e1").says("you are entered")
    event_text(server, "next", "e1")
    play.says("semi-finals, board 2, Blue against Mou.")
    event_text(server, "result", "e1", 2, "blue")
    event_text(server, "next", "e1")
    first = asif.expect("state", status="playing")
    same((first["event"]["round_of"], "tie_break" in first["event"]), (2, False))
    play.says("Friday Cup, final").type("draw").says("a tie-break game follows.")
    asif.ok("accept", game=first["game"], kind="draw")
    play.says("Friday Cup, final, tie-break game")
    last = shown(server)["pairings"][-1]
    check(last["tie_break"] and "decided" not in last, last)
    check(", tie-break game" in over_the_wire(server, user, "events", "e1"), "the game's name")
    asif.ok("offer", game=last["game"], kind="draw")
    play.says("This is the tie-break game: after a draw, beads decide, then the seed.")
    play.type("accept").says("Asif wins.").finish()

    games = shown(server)["pairings"]
    same([each.get("decided") for each in games], ["bye", "score", None, "seed"])
    same(asif.ok("sync", game=last["game"])["event"]["tie_break"], True)
    own = asif.ok("pairings", event="e1", entrant=asif.id)["pairings"]
    same(own, [games[0], *games[2:]])
    same(own[-1]["winner"], asif.id)
    text = event_text(server, "show", "e1")
    for words in "Semi-finals\n", ": riya goes through\n", ": Asif wins as the higher seed\n":
        check(words in text, f"{words} is not in:\n{text}")


@with_user
def a_real_board_waits_for_nobody_and_a_deleted_event_ends_play(server, user):
    asif = player(server, "Asif")
    admin(server, "grant", asif.id)
    asif.ok("admin_event_create", name="Village", format="swiss", real_boards=True)
    event_text(server, "enter", "e1", asif.id)
    play = user.play(server, "--event", "e1").says("you are entered")
    event_text(server, "next", "e1")
    play.says("against Asif. Play on a real board, and tell an organiser the result.")
    text = over_the_wire(server, user, "events", "e1")
    for words in "Swiss on real boards, stall=count, no clock", "No result yet: board 1.":
        check(words in text, f"{words} is not in:\n{text}")
    asif.ok("admin_event_delete", event="e1")
    play.says("Village: an organiser has deleted it.").finish()


@with_user
def a_restart_pauses_the_board_and_an_end_is_noticed_on_return(server, user):
    asif = player(server, "Asif")
    created(server, format="round-robin", entrants=["Asif"])
    with Proxy(server) as proxy:
        play = user.start("play", proxy.address, "--pin", PIN, "--event", "e1").says("entered")
        event_text(server, "next", "e1")
        event_text(server, "enter", "e1", "guru:easy")  # So that more rounds are to come.
        game = move_once_each(play, asif)
        server.restart()
        play.says("Play goes on when both are back, or an organiser starts the board.")
        same(shown(server)["pairings"][0]["paused"], True)
        returning(server, asif).ok("resign", game=game)
        play.says("you are done with round 1.")
        proxy.cut(stay_down=True)
        play.says("The connection is lost")
        event_text(server, "end", "e1")
        proxy.mend()
        play.says("You have rank 1 of 3, with 1 point.").finish()


@with_user
def someone_at_another_game_is_told_of_theirs_and_may_withdraw(server, user):
    play = user.play(server, "--self").says("Your move")
    created(server, entrants=["riya", player(server, "Asif").id])
    event_text(server, "next", "e1")
    game = shown(server)["pairings"][0]["game"]
    play.says(f"It has begun: type join {game}.").type(f"join {game}").says(f"Game {game}")
    play.type("withdraw").says("You have left Friday Cup. This game goes on.").finish()
    same([each["name"] for each in shown(server)["standings"] if "left" in each], ["riya"])

    created(server, name="Later")
    check("still entered" in user.play(server, "--event", "e2").finish(), "quitting is no leaving")
    user.play(server, "--event", "e2").type("withdraw").says("You have left Later.").finish()
    same(shown(server, "e2")["standings"], [])
    check("no event 'e9'" in user.play(server, "--event", "e9").finish(1), "an unknown event")
    check("games of its own" in user.play(server, "--event", "e2", "--rated").finish(2), "usage")


@with_user
def rated_and_unrated_games_do_not_meet(server, user):
    asif = player(server, "Asif")
    rated = asif.ok("create", clock=CLOCK, rated=True)["game"]
    for flags in (), ("--clock", "5", "--strict"):
        user.play(server, "--new", *flags).says("Waiting for an opponent").finish()
    user.play(server, "--new", "--clock", "5", "--rated").says(f"Game {rated}").finish()
    strict = asif.ok("create", clock=CLOCK, strict=True)["game"]
    user.play(server, "--new", "--clock", "5", "--rated").says("Waiting for an opponent").finish()
    check(strict in [game["game"] for game in listed(asif, status="waiting")], "it still waits")


@checks.with_server(*UNLIMITED)
def the_library_asks_again_and_follows_again_after_a_cut(server):
    created(server, entrants=["guru:easy"])
    with Proxy(server) as proxy, Puppet(proxy.address, says_ready=1) as puppet:
        puppet.ask("events", follow=True)
        proxy.lose_replies()
        about_event = "event_enter", "event", "standings", "pairings"
        asked = {puppet.send(type, **{"event": "e1"}): type for type in about_event}
        asked |= {puppet.send(type): type for type in ("events", "ratings", "rating_history")}
        eventually(lambda: proxy.requests[-1]["type"] == "rating_history", "the requests")
        proxy.cut(stay_down=True)
        puppet.told("disconnected")
        created(server, name="While away")
        proxy.mend()
        for id, type in asked.items():
            same(puppet.told("reply", re=id)["type"], type.replace("event_enter", "entry"))
        puppet.told("news", type="event", name="While away")
        event_text(server, "next", "e1")
        puppet.told("news", type="event", status="running")
        same(shown(server)["pairings"][0]["game"], None)
        puppet.ask("event_ready", event="e1")
        puppet.told("changed", status="playing")
