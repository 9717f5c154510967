"""What a client hears of without asking, and where its player can move."""

from __future__ import annotations

from collections.abc import Iterator

from .link import Message

ACTIONS = ("move", "turn", "end_chain")


class Following:
    def __init__(self) -> None:
        self._games: dict[str, Message] = {}  # The latest state of each that is unfinished.
        self._watched: set[str] = set()
        self._lists: dict[str, Message] = {}  # The fields of each request that said `follow`.
        self._told: dict[str, int] = {}  # The seq that was last handed over as a move to make.

    def state_of(self, game: object) -> Message | None:
        return self._games.get(str(game).upper())

    def take_move(self) -> Message | None:
        """A state in which the player can move, once for each seq."""
        for game, state in self._games.items():
            can_move = state["legal"] and state["you"] in (state["turn"], "both")
            if can_move and self._told.get(game) != state["seq"]:
                self._told[game] = state["seq"]
                self._games[game] = self._games.pop(game)  # The others' turns come first.
                return state
        return None

    def note_state(self, state: Message) -> None:
        game = state["game"]
        if state["result"] or not (state["you"] or game in self._watched):
            self._forget(game)
        else:
            self._games[game] = state

    def note_reply(self, type: str, fields: Message, reply: Message) -> None:
        game = str(fields.get("game")).upper()
        if reply["type"] == "error":
            if reply["code"] == "illegal_move" and type in ACTIONS:
                self._told.pop(game, None)
            elif reply["code"] == "no_such_game":
                self._forget(game)
        elif reply["type"] == "state":
            if type == "watch":
                self._watched.add(game)
            elif type == "unwatch":
                self._watched.discard(game)
            self.note_state(reply)
        elif fields.get("follow"):
            self._lists[type] = {name: each for name, each in fields.items() if name != "cursor"}
        elif fields.get("follow") is False:
            self._lists.pop(type, None)

    def renewals(self, welcome: Message) -> Iterator[tuple[str, Message]]:
        """What a new connection must ask again. A game may have ended meanwhile."""
        for game in self._games:
            if game in self._watched or game not in welcome["games"]:
                yield "watch" if game in self._watched else "sync", {"game": game}
        yield from self._lists.items()

    def _forget(self, game: str) -> None:
        self._games.pop(game, None)
        self._told.pop(game, None)
        self._watched.discard(game)
