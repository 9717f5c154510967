"""`battisi play` and `battisi watch`, through pipes."""

import json
import signal
from pathlib import Path

from support.checks import Checks, check, eventually, same
from support.client import CHAIN, Client, first_hop, hop, listed, player, table
from support.programs import User
from support.proxy import Proxy
from support.schema import validate
from support.server import PIN, UNLIMITED

load_tests = checks = Checks()
GURU = ("--level", "greedy", "--pace-ms", "0", "--seed", "1")


def with_user(*flags):
    def register(test):
        def run(server):
            with User() as user:
                test(server, user)

        run.__name__ = test.__name__
        return checks.with_server(*UNLIMITED, *flags)(run)

    return register


def only_game(server):
    client = player(server, "Asif")
    (listing,) = eventually(lambda: listed(client), "a game")
    return client.ok("sync", game=listing["game"])


@with_user()
def both_seats_are_played_in_every_notation(server, user):
    play = user.play(server, "--self")
    play.type("\ufeffa4-a5\r", "E6 e5", "a5a4", "24 29", "c4-d5", "moves", "castle", "c4-c5")
    play.type("c6xc4", "undo", "help", "resign", "c4-c5")
    check("\x1b" not in play.finish(), "escape codes in a pipe")
    play.says("Red played a4-a5", "Blue played e6-e5", "Red played a5-a4", "Blue played e5-e6")
    play.says("c4 to d5 is not", "That bead has: c4-c5", "Legal moves for Red", "b4-a5 b4-b5 b4-c5")
    play.says("'castle' is not", "Blue played c6xc4", "[B]", "taken back", "rematch  ")
    play.says("wins as Red: Blue resigned", "The game is over")


@with_user()
def a_chain_is_continued_or_ended(server, user):
    play = user.play(server, "--self", "--position", CHAIN)
    play.type("a5xc5", "e5", "undo", "a5xc5", "end", "undo", "a5xc5xe5", "undo", "a5xc5 end")
    play.finish()
    play.says("c5 can jump again", "played a5xc5xe5.", "played a5xc5.", "played a5xc5xe5.")
    play.says("played a5xc5.")


@with_user()
def a_guru_game_is_kept_and_offered_again(server, user):
    play = user.play(server, *GURU, "--clock", "5+3", "--rules", "capture_target=8")
    play.type("a4-a5", "hint", "quit").finish()
    play.says("capture_target=8, clock 5:00+3", "Guru (greedy)", "Blue played", "Hint: ", "is kept")
    kept = only_game(server)
    same((kept["pause"], kept["clock"]["running"]), ("agreed", None))

    server.restart()  # On another port, so the server is known by its id alone.
    again = user.play(server).type("y", "resign", "rematch")
    again.finish()
    again.says(kept["game"], "Go on with it?", "a4-a5", "Red resigned", "rematch begins")
    again.says("Your move, Blue")
    user.play(server, "--self").type("n").says("Unfinished", "Blue  riya (you)", "Your move, Red")


@with_user()
def ctrl_c_keeps_a_game_without_a_move(server, user):
    play = user.play(server, *GURU).says("Your move")
    play.process.send_signal(signal.SIGINT)
    play.says("is kept").finish()
    same(only_game(server)["pause"], "agreed")


@with_user()
def under_nohup_a_hang_up_does_not_end_a_game(server, user):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        play = user.play(server, "--self")
    finally:
        signal.signal(signal.SIGHUP, before)
    play.says("Your move, Red").process.send_signal(signal.SIGHUP)
    play.type("c4-c5", "c6xc4").says("Blue played c6xc4").finish()


@with_user("--ping-ms", "300")
def pings_are_answered_while_the_program_is_busy_with_a_question(server, user):
    user.play(server, "--self").says("Your move").finish()
    with Proxy(server) as proxy:
        user.play(proxy).says("Go on with it?")
        eventually(lambda: [r["type"] for r in proxy.requests].count("pong") >= 5, "five pongs")


@with_user()
def the_pin_is_asked_for_once_and_the_token_outlives_it(server, user):
    address = f"127.0.0.1:{server.port}"
    user.start("play", address).says("PIN:").finish(status=1)
    wrong = user.start("play", address, "--pin", "1111").finish(status=1)
    check("PIN" in wrong and "PIN:" not in wrong, wrong)
    user.start("play", address, "--self").type("2222", PIN).says("PIN:", "PIN:", "Your").finish()
    remembered = Path(user.home.name, ".local/state/battisi-client/servers")
    same(remembered.stat().st_mode & 0o777, 0o600)
    server.command += ["--pin", "9999", "--port", str(server.port)]
    server.restart()
    check("PIN" not in user.start("play", address).type("y").finish(), "it asked again")


@with_user()
def a_join_code_or_a_browser_address_brings_the_pin(server, user):
    for address in (
        f"battisi://join?h=127.0.0.1&p={server.port}&k={PIN}&v=1",
        f"http://127.0.0.1:{server.port}/#k={PIN}",
    ):
        with User() as newcomer:
            newcomer.start("play", address, "--self").says("Your move").finish()


@with_user()
def two_people_on_one_login_meet_and_use_every_offer(server, user):
    red = user.play(server, "--name", "রিয়া", "--clock", "10").says("Waiting for an opponent")
    blue = user.play(server, "--name", "Asif", "--clock", "10")
    red.says("Asif sits down").type("c4-c5", "undo")
    blue.says("রিয়া", "Red offers a takeback").type("accept")
    red.says("taken back").type("hint").says("Refused").type("pause")
    blue.says("offers a pause").type("yes").says("Paused").type("c6-c5").says("is paused")
    red.says("Paused").type("resume").says("Your move").type("a4-a5", "draw")
    blue.says("offers a draw").type("decline")
    red.says("offer of a draw is off").type("draw")
    blue.says("offers a draw").type("draw").says("A draw: by agreement").type("rematch")
    red.says("offers a rematch").type("accept").says("rematch begins", "Red to move")
    blue.says("Your move, Red").type("abort")
    red.says("aborted").finish()


@with_user()
def two_who_ask_for_patience_meet(server, user):
    user.play(server, "--patient", "--name", "Mou").says("Waiting for an opponent")
    guest = player(server, "Asif")
    same(guest.ok("join")["status"], "waiting")
    user.play(server, "--patient", "--name", "Riya").says("standard rules, patient", "Mou")
    (game,) = listed(guest, name="MOU")
    same((game["status"], game["patient"]), ("playing", True))


@with_user()
def an_answer_is_for_the_offer_that_was_shown(server, user):
    host = player(server, "Asif")
    state = host.ok("create")
    play = user.play(server, "--join", state["game"]).says("Asif")
    host.ok("move", **first_hop(host.expect("state", status="playing")))
    host.ok("offer", game=state["game"], kind="takeback")
    play.says("offers a takeback")
    host.ok("offer", game=state["game"], kind="draw")
    play.says("offers a draw").type("accept").says("The offer has changed to a draw")
    same(host.ok("watch", game=state["game"])["status"], "playing")
    play.type("accept").says("A draw: by agreement").finish()


@with_user()
def a_waiting_game_is_given_to_the_guru_or_called_off(server, user):
    user.play(server).says("Waiting").type("quit").says("called off").finish()
    play = user.play(server).type("guru nobody", "guru greedy")
    play.says("Refused", "Guru (greedy) sits down", "Your move").finish()


@with_user("--reconnect-ms", "300")
def an_absent_opponent_is_claimed(server, user):
    host = player(server, "Asif")
    play = user.play(server, "--join", host.ok("create")["game"].lower()).type("e6-e5")
    host.ok("move", **hop(host.expect("state", status="playing"), 15, 20))
    host.expect("state", ply=2)
    host.drop()
    play.says("Asif has disconnected", "You may type claim").type("claim")
    play.says("riya wins as Blue: Red left the game")


@with_user()
def a_resignation_waits_for_the_link(server, user):
    with Proxy(server) as proxy:
        play = user.play(proxy, "--self").says("Your move")
        proxy.cut(stay_down=True)
        play.says("connection is lost").type("draw", "resign").says("Not connected", "will be sent")
        proxy.mend()
        play.says("Connected again", "Red resigned").finish()


@with_user()
def a_second_play_takes_over_but_watch_does_not(server, user):
    first = user.play(server, "--self").says("Your move")
    watch = user.start("watch", f"127.0.0.1:{server.port}").says("Red to move")
    first.type("c4-c5").says("Your move, Blue")
    user.play(server).type("y", "resign").finish()
    first.says("another --name").finish(status=1)
    watch.says("Red played c4-c5", "Blue resigned").finish()


@with_user()
def watch_waits_for_a_game_and_prints_its_states(server, user):
    address = f"127.0.0.1:{server.port}"
    watch = user.start("watch", address, "--pin", PIN, "--json").says("Waiting for one")
    red, blue, state = table(server)
    watch.says('"status":"playing"')
    red.ok("move", **first_hop(state))
    blue.ok("resign", game=state["game"])
    states = [json.loads(line) for line in watch.finish().splitlines()[1:]]
    for each in states:
        validate(each)
    same((states[0]["ply"], states[-1]["ply"], states[-1]["result"]["winner"]), (0, 1, "red"))
    check("Blue resigned" in user.start("watch", address, state["game"]).finish(), "the old game")
    check("ZZZZZZ" in user.start("watch", address, "ZZZZZZ").finish(status=1), "no cause")


@with_user()
def wrong_usage_and_refusals_name_their_cause(server, user):
    for flags, cause in (
        (["--clock", "soon"], "--clock"),
        (["--rules", "forced"], "not a rule"),
        (["--self", "--guru"], "--self"),
        (["--join", "K7QM2X", "--guru"], "--join"),
        (["--name", "a\x1b[2Jb"], "--name"),
        (["--pin", "12"], "4 digits"),
    ):
        output = user.play(server, *flags).finish(status=2)
        check(cause in output and "\x1b" not in output, output)
    check("level" in user.play(server, "--level", "wizard").finish(status=1), "no cause")
    check("1024" in user.play(server, "--self").type("x" * 2000).finish(status=1), "no limit")
    for _ in range(5):
        Client(server).ask("hello", name="Asif", pin="1111")
    check("try again in" in user.play(server, "--name", "New").finish(status=1), "no lockout")
