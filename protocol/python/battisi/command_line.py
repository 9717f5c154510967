"""run(): a bot's command line, which makes it an engine or sends it to a server."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from . import engine
from .bot import Bot, Choose
from .streams import private_input, private_output
from .text import log

LONGEST_NAME = 32
INTERRUPTED = 130


def run(choose: Choose, arguments: Sequence[str] | None = None) -> None:
    """Plays with `choose(position)` or `choose(position, game)`, which returns a turn.

    `arguments` are by default the program's own. With none it is an engine, and with a server's
    address it plays there; --help lists the rest. After a failure it exits, with status 1.
    """
    bot = Bot(choose)
    if isinstance(arguments, str):
        raise TypeError("the arguments are a list, such as ['localhost', '--pin', '0427']")
    arguments = sys.argv[1:] if arguments is None else arguments
    options = _parse(arguments) if arguments else None
    try:
        with private_output() as output:
            succeeded = _on_server(bot, options, output) if options else _as_engine(bot, output)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        log(f"cannot use standard input or output: {error.strerror}")
        sys.exit(1)
    if not succeeded:
        sys.exit(1)


def _as_engine(bot: Bot, output: TextIO) -> bool:
    with private_input() as questions:
        if questions.isatty():
            log("waiting for an engine's lines. To play on a server, give its address: see --help")
        return engine.serve(bot, questions, output)


def _on_server(bot: Bot, options: argparse.Namespace, output: TextIO) -> bool:
    # Imported late: an engine's clock may be running while it starts, and it needs none of them.
    from .client import Client
    from .link import Refused
    from .plan import Plan
    from .session import Session
    from .tokens import TokenFile

    address = options.server
    games = options.games or (1 if options.level else None)
    plan = Plan(options.level, options.join and options.join.upper(), options.event, games)
    tokens = TokenFile(address, options.name)
    session = Session(options.name, options.pin or address.pin, tokens, plan, output)
    try:
        Client(address, session).play(bot)
    except Refused as refusal:
        log(str(refusal))
        return False
    return not session.bot_failed


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    from .address import parse_address, parse_pin

    parser = argparse.ArgumentParser(
        description="A Sholo Guti bot. With no arguments it is an engine, for `battisi bot` and "
        "`battisi contest`. On a server it accepts challenges and plays its event games."
    )
    add = parser.add_argument
    add("server", metavar="SERVER", help="HOST[:PORT], a join code or a browser address")
    add("--pin", help="the server's PIN, needed only the first time")
    program = Path(sys.argv[0]).stem[:LONGEST_NAME].strip("-") or "Python bot"
    add("--name", default=program, help="the player's name; by default, this program's")
    seek = parser.add_mutually_exclusive_group().add_argument
    seek("--level", help="play the Guru at this level, such as easy")
    seek("--join", metavar="GAME", help="take the free seat of this game, and stop after it")
    seek("--event", help="enter this event, by id or name, and stop when it ends")
    add("--games", metavar="N", type=int, help="stop after N games; 1 by default with --level")
    options = parser.parse_args(arguments)
    try:
        options.server = parse_address(options.server)
        if options.pin is not None:
            parse_pin(options.pin)
    except ValueError as error:
        parser.error(str(error))
    if options.games is not None and options.games < 1:
        parser.error("--games must be 1 or more")
    for name in ("name", "level", "join", "event"):
        if getattr(options, name) == "":
            parser.error(f"--{name} must not be empty")
    return options
