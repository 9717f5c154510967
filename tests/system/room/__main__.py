"""Fills a running daemon with the busy room, so that a person can play amid it."""

import argparse
import contextlib
import sys

from .room import Room

parser = argparse.ArgumentParser(
    prog="python3 -m room",
    description=__doc__,
    epilog="The daemon must listen on 127.0.0.1. The room leaves its players, games and events "
    "behind, starts new seasons and voids the organiser's key, so never use a club's folder.",
)
parser.add_argument("data_folder", help="the daemon's --data-dir")
parser.add_argument("--seconds", type=float, default=600, help="how long to stay (default: 600)")
parser.add_argument("--seed", type=int, default=1, help="(default: 1)")
options = parser.parse_args()

room = Room(options.data_folder, options.seed, has_visitors=True)
try:
    with contextlib.suppress(KeyboardInterrupt):
        room.run(options.seconds)
except (ConnectionError, FileNotFoundError) as error:
    sys.exit(f"no daemon of {options.data_folder} answers on 127.0.0.1: {error.strerror}")
print(room.tally.summary())
