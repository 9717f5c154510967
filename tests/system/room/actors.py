"""Who is in the room: guests, some of whom organise, and the operator."""

import asyncio
import contextlib
import random

from .links import TcpLink, Thwarted, WebLink, accepted, ask_locally

NAMES = ["Riya", "Asif", "মৌ", "तारिक़", "Zoë", "O'Neil <b>", "Mohammad Rahman Chowdhury"]
CUP = "Busy Cup"  # Ends the name of each of the room's own events.


class Habits:
    """Things that an actor does: coroutines that end at their first refusal."""

    def __init__(self):
        self.weights = {}
        self.aims = {}

    def habit(self, weight, *aims):
        """`aims` are the requests that it is the way to, besides the one that it is named after."""

        def register(function):
            self.weights[function] = weight
            self.aims[function] = {function.__name__, *aims}
            return function

        return register

    def choose(self, dice, owed):
        """Often one that leads to a request that has yet to succeed."""
        wanted = [habit for habit, aims in self.aims.items() if aims & owed]
        if wanted and dice.random() < 0.4:
            return dice.choice(wanted)
        return dice.choices(list(self.weights), self.weights.values())[0]


class Actor:
    def __init__(self, room, number, habits):
        self.room, self.habits = room, habits
        self.dice = random.Random(f"{room.seed}/{number}")

    def chance(self, share):
        return self.dice.random() < share

    def one_of(self, things):
        if not things:
            raise Thwarted
        return self.dice.choice(sorted(things) if isinstance(things, set) else list(things))

    def new_name(self):
        return f"{self.one_of(NAMES)} {self.dice.randrange(100)}"

    async def pause(self, longest_s):
        await asyncio.sleep(self.dice.uniform(longest_s / 10, longest_s))

    async def live(self):
        while self.room.is_open:
            await self.pause(0.25)
            with contextlib.suppress(Thwarted):
                await self.act()


class Operator(Actor):
    async def ask(self, type, **fields):
        request = {"v": 1, "type": type, **fields}
        self.room.tally.sent("local", request)
        reply = await ask_locally(self.room.data_folder, request)
        self.room.tally.heard(reply)
        self.room.tally.answered("local", type, reply)
        return accepted(reply)

    async def act(self):
        await self.habits.choose(self.dice, self.room.tally.owed["local"])(self)


class Guest(Actor):
    def __init__(self, room, number, habits):
        super().__init__(room, number, habits)
        # A few are the box itself, which has no shares to keep to. The rest share addresses.
        self.address = f"127.0.0.{1 + number % 16}"
        self.phone = number % 20  # Each is shared by two.
        self.links = []  # The latest is in use, and any other is about to be replaced.
        self.token = self.id = None
        self.is_organiser = False
        self.games = {}  # The latest state of each that it sits in.
        self.challenges = set()
        self.entries = {}

    @property
    def link(self):
        return self.links[-1]

    async def ask(self, type, **fields):
        return await self.link.ask(type, **fields)

    async def say_hello(self, **fields):
        """On a new connection. The old one is left for the daemon to close."""
        kind = WebLink if "remembered" in fields else self.one_of([TcpLink, WebLink])
        link = kind(self.room.tally, self.room.port, self.address, self.hear)
        self.links = [each for each in self.links if each.is_open] + [link]
        try:
            await link.opened(self.phone)
            return await link.ask("hello", says_ready=self.chance(0.6), **fields)
        except Thwarted:
            link.drop()
            raise

    async def come_in(self):
        self.leave()
        if self.token is None:
            bot = self.chance(0.1)
            return await self.say_hello(name=self.new_name(), pin=self.room.pin, bot=bot)
        token, id = self.token, self.id
        if self.chance(0.3):  # Whoever is banned or shut out ends by coming as someone new.
            self.token = None
        if (await self.say_hello(token=token))["player"]["id"] != id:  # Merged into another.
            self.token = None
            self.leave()

    def leave(self):
        for link in self.links:
            link.drop()

    def hear(self, message):
        match message:
            case {"type": "welcome"}:
                self.token, self.id = message["token"], message["player"]["id"]
                self.is_organiser = message.get("organiser", False)
                self.games, self.challenges, self.entries = {}, set(), {}
                self.room.reconnect_s = message["limits"]["reconnect_ms"] / 1000
            case {"type": "recovery" | "done", "token": token}:
                self.token = token
            case {"type": "state", "you": str()}:
                self.games[message["game"]] = message
                self.room.note_game(message)
            case {"type": "event"} if self is self.room.wall and message["name"].endswith(CUP):
                self.room.note_event(message)
            case {"type": "challenge"}:
                self.challenges.add(message["game"])
            case {"type": "challenge_closed"}:
                self.challenges.discard(message["game"])
            case {"type": "entry"}:
                self.entries[message["event"]] = message
            case {"type": "notice", "action": "grant" | "revoke" as action}:
                self.is_organiser = action == "grant"

    async def act(self):
        if not (self.links and self.link.is_open):
            return await self.come_in()
        await self.habits.choose(self.dice, self.room.tally.owed["wire"])(self)


class Organiser(Guest):
    """A guest who spends most of the time organising, and so takes the role whenever it is lost."""

    def __init__(self, room, number, habits, duties):
        super().__init__(room, number, habits)
        self.duties = duties

    async def act(self):
        if not (self.links and self.link.is_open) or self.chance(0.2):
            return await super().act()
        if not self.is_organiser:
            key = (await self.room.operator.ask("admin_key"))["key"]
            await self.ask("organise", key=key, new_token=self.chance(0.5))
            self.is_organiser = True
        await self.duties.choose(self.dice, self.room.tally.owed["wire"])(self)
