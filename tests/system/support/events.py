"""Running `battisi event` and `battisi ratings`."""

import json

from .checks import check
from .server import run


def on_box(server, *arguments, status=0):
    """Standard output, or standard error of a failure."""
    done = run("battisi", *arguments, "--data-dir", server.data)
    check(done.returncode == status, f"{arguments} exited with {done.returncode}: {done.stderr}")
    return done.stdout if status == 0 else done.stderr


def event_text(server, *arguments, status=0):
    return on_box(server, "event", *arguments, status=status)


def shown(server, event="e1"):
    return json.loads(event_text(server, "show", event, "--json"))


def created(server, *flags, name="Friday Cup", format="swiss", entrants=()):
    flags = ("--format", format, "--clock", "5+3", "--json", *flags)
    event = json.loads(event_text(server, "create", name, *flags))["event"]
    if entrants:
        event_text(server, "enter", event, *entrants)
    return event
