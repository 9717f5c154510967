"""`battisi play` on a real terminal, which tmux provides."""

import re
import subprocess

from support.checks import Checks, Failure, check, eventually, same
from support.client import player
from support.programs import User
from support.server import BIN, PIN

load_tests = checks = Checks()


class Terminal(User):
    """A tmux server of its own, with one window that runs `battisi play`."""

    def __init__(self, server, *flags, rows=24, environment=()):
        super().__init__()
        self.env["LANG"] = "C.UTF-8"
        play = ["env", *environment, BIN / "battisi", "play", f"127.0.0.1:{server.port}", *flags]
        self.tmux("new-session", "-d", "-x", 80, "-y", rows, "sh", "-c", '"$@"; cat', "sh", *play)

    def tmux(self, *arguments):
        command = ["tmux", "-f", "/dev/null", "-S", f"{self.home.name}/tmux", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, check=True, timeout=30)
        return done.stdout.decode()

    def type(self, text):
        self.tmux("send-keys", "-l", text)
        return self

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def shows(self, pattern):
        try:
            return eventually(lambda: re.search(pattern, self.screen(), re.M), pattern, 30)
        except Failure as failure:
            raise Failure(f"{failure}:\n{self.screen()}") from None

    def __exit__(self, *_):
        self.tmux("kill-server")
        super().__exit__()


@checks.with_server()
def the_board_is_in_colour_and_clocks_run_while_one_types(server):
    with Terminal(server, "--self", "--clock", "5") as terminal:
        terminal.shows("PIN:")
        terminal.type("12\r").shows("A PIN is 4 digits")
        terminal.type(f"{PIN}\r").shows("Your move, Red")
        check(re.search(r"\x1b\[91m●", terminal.screen("-e")), terminal.screen("-e"))
        terminal.type("c4-").shows("^> c4-$")
        clock = terminal.shows(r"beads +(4:\d\d)")[1]
        terminal.shows(rf"beads +(?!{clock})4:\d\d")
        terminal.shows("^> c4-$")
        terminal.type("c5\r").shows(r"^5 .*\[●\]")
        same(terminal.screen().split()[:5], list("abcde"))
        terminal.type("c4-c5\r").shows("there is no bead on c4")
        terminal.type("flip\r").shows(r"\A.*\n9 ")
        terminal.type("help\r").shows("quit +leave")
        terminal.type("\x04").shows("The game is kept")


@checks.with_server()
def no_color_and_a_short_window_get_a_transcript(server):
    with Terminal(server, "--self", "--pin", PIN, environment=["NO_COLOR=1"]) as terminal:
        terminal.shows("Your move, Red")
        terminal.type("c4-c5\r").shows(r"^5 .*-\[R\]-")
        check("\x1b" not in terminal.screen("-e"), terminal.screen("-e"))
    with Terminal(server, "--self", "--pin", PIN, rows=12) as terminal:
        terminal.shows(r"Your move, Red.\n>$")


@checks.with_server()
def an_open_game_with_other_terms_is_offered_and_turns_are_kept(server):
    player(server, "Asif").ok("create", rules={"forced_capture": True})
    with Terminal(server, "--pin", PIN) as terminal:
        terminal.shows(r"Asif v \(free seat\), forced_capture")
        terminal.type("\r").shows("Red to move")
        terminal.type("c6-c5\r").shows("It is not your turn")
