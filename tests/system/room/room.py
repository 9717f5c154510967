"""The room itself: what its people know of each other, and how long they stay."""

import asyncio
import time
from collections import deque

from support.checks import check

from .actors import Guest, Operator, Organiser
from .links import ask_locally
from .organising import DUTIES
from .playing import HABITS
from .tally import Tally

GUESTS = 40
ORGANISERS = 3  # Among the guests.
# On a slow machine the room stays up to this much longer, until every request has succeeded.
OVERTIME_S = 180


class Room:
    """A seed fixes each actor's dice. What they are thrown for still depends on timing.

    With `has_visitors`, people may use the daemon too, and the room leaves on time.
    """

    def __init__(self, data_folder, seed, has_visitors=False):
        self.data_folder, self.seed, self.has_visitors = data_folder, seed, has_visitors
        self.tally = Tally()
        self.is_open = True
        self.port = self.pin = self.reconnect_s = None
        self.games = {}  # The status of each that is unfinished.
        self.finished = deque(maxlen=200)
        self.events = set()  # The unfinished.
        self.guests = [Organiser(self, number, HABITS, DUTIES) for number in range(ORGANISERS)]
        self.guests += [Guest(self, number, HABITS) for number in range(ORGANISERS, GUESTS)]
        self.operator = Operator(self, "operator", DUTIES)
        # It follows every list and is left in peace. Organisers read their events from it.
        self.wall = Guest(self, GUESTS, habits=None)

    def note_game(self, state):
        if state["status"] != "finished":
            self.games[state["game"]] = state["status"]
        elif self.games.pop(state["game"], None):
            self.finished.append(state["game"])

    def note_event(self, event):
        if event["status"] == "finished":
            self.events.discard(event["event"])
        else:
            self.events.add(event["event"])

    def someone(self, actor):
        """Not one who waits for a reply: to close their connection would hide that it was lost."""
        return actor.one_of(
            [guest for guest in self.guests if guest.id and not guest.link.is_kept_waiting()]
        )

    def run(self, seconds):
        """Raises a Failure at the first thing that the daemon does wrong."""
        asyncio.run(self._run(seconds))
        check(self.has_visitors or not self.tally.shortfall(), "\n".join(self.tally.shortfall()))

    async def _run(self, seconds):
        status = await ask_locally(self.data_folder, {"type": "status"})
        self.port, self.pin = status["port"], status["pin"]
        await self.wall.say_hello(name="Wall", pin=self.pin, unlisted=True)
        for type in ("list", "players", "events"):
            await self.wall.ask(type, follow=True)
        actors = [*self.guests, self.operator, Operator(self, "second operator", DUTIES)]
        lives = {asyncio.create_task(actor.live()) for actor in actors}
        closing_time = time.monotonic() + seconds
        try:
            while lives:
                ended, lives = await asyncio.wait(lives, timeout=0.25)
                await asyncio.gather(*ended)
                check(not self.tally.faults, "\n".join(self.tally.faults[:3]))
                owes = not self.has_visitors and any(self.tally.owed.values())
                self.is_open &= time.monotonic() < closing_time + (OVERTIME_S if owes else 0)
        finally:
            for life in lives:
                life.cancel()
            await asyncio.gather(*lives, return_exceptions=True)
            for guest in [*self.guests, self.wall]:
                guest.leave()
