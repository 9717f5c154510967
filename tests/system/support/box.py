"""A daemon that takes itself for a box, with a stand-in for root. tests/slow has the real one."""

import contextlib
import socket
import threading

from .checks import check
from .server import Server, run

SECRET = "mango season"
SETTINGS = f"name = Chai\ncountry = India\nsecret = {SECRET}\nhotspot_password = sholo guti\n"


class Box(Server):
    """`facts` are the lines with which root answers, and `orders` those that it was sent."""

    def __init__(self, *flags, settings=SETTINGS):
        self.settings, self.facts, self.orders = settings, [], []
        super().__init__(*flags, pin=None)

    def prepare(self):
        self.shared = self.data / "box"
        self.shared.mkdir()
        self.configure(self.settings)
        self.command += ["--box", str(self.shared)]
        self.root = socket.socket(socket.AF_UNIX)
        self.root.bind(str(self.shared / "act"))
        self.root.listen()
        threading.Thread(target=self._serve, daemon=True).start()

    def configure(self, settings):
        (self.data / "battisi.txt").write_text(settings)
        done = run("battisi", "box", "settings", self.data / "battisi.txt", self.shared)
        check(done.returncode == 0, done.stderr)

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                link, _ = self.root.accept()
                with link:
                    self.orders.append(link.makefile().readline().strip())
                    if self.orders[-1] == "spend_secret 0":
                        (self.shared / "secret_spent").touch()
                    link.sendall("".join(f"{line}\n" for line in [*self.facts, "done"]).encode())

    def __exit__(self, *exception):
        self.root.close()
        super().__exit__(*exception)
