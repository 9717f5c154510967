"""A reload that the box cannot satisfy."""

import signal

from support.checks import Checks, eventually
from support.client import player
from support.server import Server

load_tests = checks = Checks()


class Homeless(Server):
    """Only its file says where its data folder is. Its user must be unknown to the box."""

    def prepare(self):
        for name in ("HOME", "XDG_STATE_HOME", "STATE_DIRECTORY"):
            self.env.pop(name, None)
        self.file = self.data / "battisi.toml"
        self.file.write_text(f'data_dir = "{self.data}"')
        place = self.command.index("--data-dir")
        self.command[place : place + 2] = ["--config", str(self.file)]


@checks.plain
def a_file_that_leaves_no_data_folder_keeps_the_old_settings():
    with Homeless(launcher=["unshare", "--user", "--map-user=54321"]) as server:
        server.file.write_text("")
        server.process.send_signal(signal.SIGHUP)
        eventually(lambda: b"keeping the old settings: HOME is not set" in server.logged(), "a log")
        player(server).ok("ping")
