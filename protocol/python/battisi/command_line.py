"""run(): a bot's command line, which makes it an engine or sends it to a server."""

from __future__ import annotations

import argparse
import contextlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from . import engine
from .bot import Bot, Choose
from .refused import Refused
from .streams import private_input, private_output
from .text import log

LONGEST_NAME = 32
INTERRUPTED = 130
_WAITING = "waiting for an engine's lines. To play on a server, give its address"
_HINTS = {
    "pin_required": "give it with --pin",
    "replaced": "two bots at once need two names: see --name",
}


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
        succeeded = _on_server(bot, options) if options else _as_engine(bot)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        log(f"cannot use standard input or output: {error.strerror}")
        sys.exit(1)
    if not succeeded:
        sys.exit(1)


def _as_engine(bot: Bot) -> bool:
    # An editor such as Thonny or IDLE has streams of its own, and may need the descriptors itself.
    if not isinstance(sys.stdin, io.TextIOWrapper):
        log(f'{_WAITING}: battisi.run(choose, ["localhost", "--pin", "0427", "--level", "easy"])')
        return sys.stdin is not None and engine.serve(bot, sys.stdin, sys.stdout)
    with private_output() as output, private_input() as questions:
        if questions.isatty():
            log(f"{_WAITING}: see --help")
        return engine.serve(bot, questions, output)


def _on_server(bot: Bot, options: argparse.Namespace) -> bool:
    # Imported late: an engine's clock may be running while it starts, and it needs none of them.
    from .greeting import Greeting
    from .plan import Plan
    from .player import Player
    from .session import Session
    from .tokens import TokenFiles

    address = options.server
    games = options.games or (1 if options.level else None)
    plan = Plan(options.level, options.join and options.join.upper(), options.event, games)
    hello = {"name": options.name, "pin": options.pin or address.pin, "bot": True}
    session = Session(address, Greeting(hello, TokenFiles(address, options.name)))
    player = Player(session, plan, sys.stdout)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # Standard output has the results alone.
            player.play(bot)
    except Refused as refusal:
        hint = None if refusal.cause else _HINTS.get(refusal.code or "")
        log(f"{refusal} ({hint})" if hint else str(refusal))
        return False
    return not player.bot_failed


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
