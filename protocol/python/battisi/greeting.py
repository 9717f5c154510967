"""What a session says in `hello`: first what it was given, and from then on its token."""

from __future__ import annotations

from .link import Message
from .tokens import TokenFiles

_FIRST_TIME_ONLY = ("code", "key", "unless_taken", "step_down")


class Greeting:
    def __init__(self, given: Message, files: TokenFiles | None = None) -> None:
        """`given` has the fields of `hello`; those that are None are left out."""
        self._given = {name: value for name, value in given.items() if value is not None}
        self._tokens: list[str] = [self._given.pop("token")] if "token" in self._given else []
        self._files = files
        self._is_known = False

    @property
    def token(self) -> str | None:
        return self._tokens[0] if self._tokens else None

    def reached(self, peer: str) -> None:
        if self._files and not self._is_known:
            self._tokens = self._files.read(peer)

    def fields(self) -> Message:
        if self.token is None:
            return self._given
        # Once known, a name would undo a change made since, and the PIN is not needed.
        needless = ("pin", "name") if self._is_known else ("pin",)
        kept = {name: value for name, value in self._given.items() if name not in needless}
        return {**kept, "token": self.token}

    def give_up_token(self) -> bool:
        """Whether anything is left to try: another token, or a name for a new player."""
        if not self._tokens:
            return False
        del self._tokens[0]
        return bool(self._tokens) or "name" in self._given

    def welcomed(self, welcome: Message) -> None:
        self._is_known = True
        for name in _FIRST_TIME_ONLY:
            self._given.pop(name, None)
        self._given["name"] = welcome["player"]["name"]
        self.keep(welcome["token"])

    def keep(self, token: str) -> None:
        self._tokens = [token]
        if self._files:
            self._files.write(token)
