"""run.py PROGRAM: runs the released program against a daemon."""

import subprocess
import sys

from support.admin import admin
from support.server import PIN, UNLIMITED, Server

with Server(*UNLIMITED) as server:
    arguments = [f"{server.host}:{server.port}", PIN, admin(server, "key")["key"]]
    subprocess.run([sys.argv[1], *arguments], check=True, timeout=60)
