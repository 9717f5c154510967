"""Runs mdns/finding.py inside a private network with a real Avahi."""

import subprocess
import sys
from pathlib import Path

from support.checks import Checks, check

load_tests = checks = Checks()
HERE = Path(__file__).resolve().parent


@checks.plain
def clients_find_servers_over_mdns():
    command = [HERE / "mdns/rig.sh", HERE / "mdns/with_avahi.sh"]
    command += [sys.executable, "-B", "-m", "unittest", "-v", "mdns.finding"]
    done = subprocess.run(command, cwd=HERE, capture_output=True, text=True, timeout=400)
    check(done.returncode == 0, done.stdout + done.stderr)
