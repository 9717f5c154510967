"""Facts about requests. Generated from the C++ structs by the build's target `schema`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, overload

from . import messages as wire


class Paging(NamedTuple):
    key: str  # Of the request, for the reply's `next`.
    items: str
    edition: str | None


_REPEATABLE: dict[str, bool | dict[str, str]] = {
    "ping": True,
    "join": {"with": "game"},
    "move": True,
    "end_chain": True,
    "turn": True,
    "resign": True,
    "abort": True,
    "sync": True,
    "watch": True,
    "unwatch": True,
    "hint": True,
    "history": True,
    "record": True,
    "list": True,
    "players": True,
    "decline_challenge": True,
    "admin_players": True,
    "admin_games": True,
    "admin_log": True,
    "review": True,
    "ratings": True,
    "rating_history": True,
    "events": True,
    "event": True,
    "standings": True,
    "pairings": True,
    "event_enter": True,
    "event_plan": True,
    "card": {"without": "new"},
    "phone": True,
    "step_down": True,
    "admin_losses": True,
    "export": True,
    "event_export": True,
    "admin_box": True,
}
PAGING = {
    "history": Paging("from", "turns", None),
    "record": Paging("from", "text", None),
    "list": Paging("cursor", "games", None),
    "players": Paging("cursor", "players", None),
    "admin_players": Paging("cursor", "players", None),
    "admin_games": Paging("cursor", "games", None),
    "admin_log": Paging("cursor", "entries", None),
    "review": Paging("from", "turns", None),
    "ratings": Paging("from", "players", None),
    "rating_history": Paging("from", "steps", None),
    "events": Paging("cursor", "events", None),
    "standings": Paging("from", "standings", "edition"),
    "pairings": Paging("from", "pairings", "edition"),
    "admin_losses": Paging("cursor", "losses", None),
    "export": Paging("cursor", "text", None),
    "event_export": Paging("cursor", "text", None),
}


def is_repeatable(type: str, fields: Mapping[str, Any]) -> bool:
    when = _REPEATABLE.get(type, False)
    if isinstance(when, bool):
        return when
    return bool(fields.get(when["with"]) if "with" in when else not fields.get(when["without"]))


def _on_wire(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.removesuffix("_"): value for key, value in fields.items()}


class Requests(ABC):
    """Types `ask` and `all` by request. The field `from` is written `from_`."""

    @abstractmethod
    def _ask(self, type: str, fields: dict[str, Any]) -> Any:
        """The reply."""

    @abstractmethod
    def _all(self, type: str, fields: dict[str, Any]) -> Iterator[Any]:
        """The items of every page."""

    @overload
    def ask(self, type: Literal["ping"], /) -> wire.PongMessage:
        """To be answered with pong, even before hello."""

    @overload
    def ask(
        self,
        type: Literal["create"],
        /,
        *,
        opponent: wire.Opponent | None = ...,
        level: str | None = ...,
        side: wire.SideChoice | None = ...,
        rules: wire.RuleChoices | None = ...,
        clock: Literal[False] | wire.ClockChoice | None = ...,
        position: str | None = ...,
        listed: bool | None = ...,
        practice: bool | None = ...,
        think_ms: int | None = ...,
        pace_ms: int | None = ...,
        seed: int | None = ...,
        patient: bool | None = ...,
        strict: bool | None = ...,
        rated: bool | None = ...,
        no_show_ms: int | None = ...,
        turn_ms: int | None = ...,
        nodes: int | None = ...,
    ) -> wire.StateMessage:
        """Starts a game. What is left out comes from the welcome's defaults."""

    @overload
    def ask(
        self,
        type: Literal["join"],
        /,
        *,
        game: str | None = ...,
        patient: bool | None = ...,
    ) -> wire.StateMessage:
        """Takes the free seat of a game, or of any game."""

    @overload
    def ask(
        self,
        type: Literal["seat_guru"],
        /,
        *,
        game: str,
        level: str | None = ...,
    ) -> wire.StateMessage:
        """Gives the free seat to the Guru."""

    @overload
    def ask(
        self,
        type: Literal["move"],
        /,
        *,
        game: str,
        seq: int,
        from_: int,
        to: int,
    ) -> wire.StateMessage:
        """One hop."""

    @overload
    def ask(self, type: Literal["end_chain"], /, *, game: str, seq: int) -> wire.StateMessage:
        """Ends an open chain."""

    @overload
    def ask(
        self,
        type: Literal["turn"],
        /,
        *,
        game: str,
        seq: int,
        path: Sequence[int],
    ) -> wire.StateMessage:
        """A whole turn, or the rest of one."""

    @overload
    def ask(
        self,
        type: Literal["resign"],
        /,
        *,
        game: str,
        ruling: wire.PlayersRuling | None = ...,
    ) -> wire.StateMessage:
        """Gives up the game."""

    @overload
    def ask(self, type: Literal["abort"], /, *, game: str) -> wire.StateMessage:
        """Ends the game without a result, until the caller has moved."""

    @overload
    def ask(self, type: Literal["claim"], /, *, game: str) -> wire.StateMessage:
        """Wins against an opponent who has left or stalls."""

    @overload
    def ask(self, type: Literal["resume"], /, *, game: str) -> wire.StateMessage:
        """Ends an agreed pause."""

    @overload
    def ask(self, type: Literal["sync"], /, *, game: str) -> wire.StateMessage:
        """Asks for the state of any game."""

    @overload
    def ask(self, type: Literal["watch"], /, *, game: str) -> wire.StateMessage:
        """Starts receiving a game's states."""

    @overload
    def ask(self, type: Literal["unwatch"], /, *, game: str) -> wire.StateMessage:
        """Stops receiving a game's states."""

    @overload
    def ask(self, type: Literal["hint"], /, *, game: str) -> wire.HintMessage:
        """Asks for the Guru's advice, against the Guru or oneself."""

    @overload
    def ask(
        self,
        type: Literal["offer"],
        /,
        *,
        game: str,
        kind: wire.OfferKind,
        seq: int | None = ...,
    ) -> wire.StateMessage:
        """Makes an offer."""

    @overload
    def ask(
        self,
        type: Literal["accept"],
        /,
        *,
        game: str,
        kind: wire.OfferKind,
        seq: int | None = ...,
    ) -> wire.StateMessage:
        """Accepts the other side's offer."""

    @overload
    def ask(
        self,
        type: Literal["decline"],
        /,
        *,
        game: str,
        kind: wire.OfferKind,
        seq: int | None = ...,
    ) -> wire.StateMessage:
        """Declines the other side's offer."""

    @overload
    def ask(
        self,
        type: Literal["history"],
        /,
        *,
        game: str,
        from_: int | None = ...,
    ) -> wire.HistoryMessage:
        """Asks for a page of turns."""

    @overload
    def ask(
        self,
        type: Literal["record"],
        /,
        *,
        game: str,
        from_: int | None = ...,
    ) -> wire.RecordMessage:
        """Asks for a piece of the text record."""

    @overload
    def ask(
        self,
        type: Literal["list"],
        /,
        *,
        status: wire.Status | None = ...,
        player: str | None = ...,
        cursor: int | None = ...,
        follow: bool | None = ...,
        name: str | None = ...,
        guru_names: Sequence[str] | None = ...,
    ) -> wire.GamesMessage:
        """Asks for a page of games, newest first."""

    @overload
    def ask(
        self,
        type: Literal["players"],
        /,
        *,
        name: str | None = ...,
        online: bool | None = ...,
        cursor: int | None = ...,
        follow: bool | None = ...,
    ) -> wire.PlayersMessage:
        """Asks for a page of players, newest first."""

    @overload
    def ask(
        self,
        type: Literal["challenge"],
        /,
        *,
        player: str,
        side: wire.SideChoice | None = ...,
        rules: wire.RuleChoices | None = ...,
        clock: Literal[False] | wire.ClockChoice | None = ...,
        position: str | None = ...,
        listed: bool | None = ...,
        practice: bool | None = ...,
        think_ms: int | None = ...,
        pace_ms: int | None = ...,
        seed: int | None = ...,
        patient: bool | None = ...,
        strict: bool | None = ...,
        rated: bool | None = ...,
        no_show_ms: int | None = ...,
        turn_ms: int | None = ...,
        nodes: int | None = ...,
    ) -> wire.StateMessage:
        """Opens a table whose free seat is kept for one player."""

    @overload
    def ask(self, type: Literal["decline_challenge"], /, *, game: str) -> wire.StateMessage:
        """Turns a challenge down."""

    @overload
    def ask(
        self,
        type: Literal["recovery"],
        /,
        *,
        revoke: bool | None = ...,
        leave: bool | None = ...,
    ) -> wire.RecoveryMessage:
        """Asks for a code for hello on another device."""

    @overload
    def ask(
        self,
        type: Literal["organise"],
        /,
        *,
        key: str,
        new_token: bool | None = ...,
    ) -> wire.DoneMessage:
        """Makes the caller an organiser."""

    @overload
    def ask(
        self,
        type: Literal["admin_players"],
        /,
        *,
        name: str | None = ...,
        online: bool | None = ...,
        cursor: int | None = ...,
        kept: bool | None = ...,
        by_name: bool | None = ...,
        twins: bool | None = ...,
        listed: bool | None = ...,
        phone_of: str | None = ...,
    ) -> wire.PlayersMessage:
        """As players, with addresses and the banned."""

    @overload
    def ask(
        self,
        type: Literal["admin_games"],
        /,
        *,
        cursor: int | None = ...,
    ) -> wire.GamesMessage:
        """Asks for a page of every unfinished game, hidden ones too."""

    @overload
    def ask(self, type: Literal["admin_log"], /, *, cursor: int | None = ...) -> wire.LogMessage:
        """Asks for a page of the audit list."""

    @overload
    def ask(self, type: Literal["admin_grant"], /, *, player: str) -> wire.DoneMessage:
        """Gives the role. For the operator alone."""

    @overload
    def ask(self, type: Literal["admin_revoke"], /, *, player: str) -> wire.DoneMessage:
        """Takes the role away. For the operator alone."""

    @overload
    def ask(self, type: Literal["admin_key"], /) -> wire.DoneMessage:
        """Makes a new key for organise. For the operator alone."""

    @overload
    def ask(self, type: Literal["admin_kick"], /, *, player: str) -> wire.DoneMessage:
        """Closes the player's waiting tables and connection."""

    @overload
    def ask(self, type: Literal["admin_ban"], /, *, player: str) -> wire.DoneMessage:
        """Kicks the player, ends their games, and keeps them out."""

    @overload
    def ask(self, type: Literal["admin_unban"], /, *, player: str) -> wire.DoneMessage:
        """Ends a ban."""

    @overload
    def ask(self, type: Literal["admin_door"], /, *, open: bool | None = ...) -> wire.DoorMessage:
        """Sets, or asks, whether newcomers are admitted."""

    @overload
    def ask(self, type: Literal["admin_pin"], /) -> wire.DoorMessage:
        """Makes a new PIN."""

    @overload
    def ask(
        self,
        type: Literal["admin_add"],
        /,
        *,
        name: str,
        unless_taken: bool | None = ...,
    ) -> wire.DoneMessage:
        """Makes a player for someone without a phone."""

    @overload
    def ask(self, type: Literal["admin_rename"], /, *, player: str, name: str) -> wire.DoneMessage:
        """Renames a player, in finished games too."""

    @overload
    def ask(self, type: Literal["admin_code"], /, *, player: str) -> wire.DoneMessage:
        """Makes a code that replaces the player's token."""

    @overload
    def ask(self, type: Literal["admin_merge"], /, *, player: str, into: str) -> wire.DoneMessage:
        """Makes one player of two."""

    @overload
    def ask(
        self,
        type: Literal["admin_pair"],
        /,
        *,
        red: str,
        blue: str,
        rules: wire.RuleChoices | None = ...,
        clock: Literal[False] | wire.ClockChoice | None = ...,
        patient: bool | None = ...,
        strict: bool | None = ...,
        rated: bool | None = ...,
        no_show_ms: int | None = ...,
        turn_ms: int | None = ...,
        nodes: int | None = ...,
    ) -> wire.DoneMessage:
        """Starts a game. A side is a player, or guru:LEVEL."""

    @overload
    def ask(
        self,
        type: Literal["admin_result"],
        /,
        *,
        game: str,
        result: wire.Verdict,
    ) -> wire.DoneMessage:
        """Ends a game, or corrects a finished one."""

    @overload
    def ask(self, type: Literal["admin_pause"], /, *, game: str) -> wire.DoneMessage:
        """Pauses a game until admin_resume."""

    @overload
    def ask(self, type: Literal["admin_resume"], /, *, game: str) -> wire.DoneMessage:
        """Ends a pause."""

    @overload
    def ask(
        self,
        type: Literal["admin_time"],
        /,
        *,
        game: str,
        side: wire.Side,
        seconds: int,
    ) -> wire.DoneMessage:
        """Adds to a clock, or takes from it."""

    @overload
    def ask(self, type: Literal["admin_announce"], /, *, text: str) -> wire.DoneMessage:
        """Tells everyone who is connected."""

    @overload
    def ask(
        self,
        type: Literal["review"],
        /,
        *,
        game: str,
        from_: int | None = ...,
    ) -> wire.ReviewMessage:
        """Asks for a page of the Guru's review of a finished game."""

    @overload
    def ask(
        self,
        type: Literal["ratings"],
        /,
        *,
        bots: bool | None = ...,
        from_: int | None = ...,
    ) -> wire.RatingsMessage:
        """Asks for a page of the ladder of people, or of programs."""

    @overload
    def ask(
        self,
        type: Literal["rating_history"],
        /,
        *,
        player: str | None = ...,
        from_: int | None = ...,
    ) -> wire.RatingHistoryMessage:
        """Asks for a player's latest rated games; by default the sender's."""

    @overload
    def ask(self, type: Literal["admin_season"], /) -> wire.DoneMessage:
        """Starts a new season of the ladder."""

    @overload
    def ask(
        self,
        type: Literal["events"],
        /,
        *,
        cursor: int | None = ...,
        follow: bool | None = ...,
        pinned: bool | None = ...,
    ) -> wire.EventsMessage:
        """Asks for a page of events, newest first."""

    @overload
    def ask(self, type: Literal["event"], /, *, event: str) -> wire.EventMessage:
        """Asks for one event in brief."""

    @overload
    def ask(
        self,
        type: Literal["standings"],
        /,
        *,
        event: str,
        from_: int | None = ...,
    ) -> wire.StandingsMessage:
        """Asks for a page of an event's standings."""

    @overload
    def ask(
        self,
        type: Literal["pairings"],
        /,
        *,
        event: str,
        round: int | None = ...,
        from_: int | None = ...,
        entrant: str | None = ...,
    ) -> wire.PairingsMessage:
        """Asks for a page of an event's games, of one round or of all."""

    @overload
    def ask(self, type: Literal["event_enter"], /, *, event: str) -> wire.EntryMessage:
        """Enters an open event, or returns to one."""

    @overload
    def ask(self, type: Literal["event_leave"], /, *, event: str) -> wire.EntryMessage:
        """Leaves an event. A game in play goes on."""

    @overload
    def ask(
        self,
        type: Literal["event_ready"],
        /,
        *,
        event: str,
        ready: bool | None = ...,
    ) -> wire.EntryMessage:
        """Says whether the sender is ready for their board."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_create"],
        /,
        *,
        name: str,
        format: wire.EventFormat,
        clock: wire.ClockChoice | None = ...,
        rounds: int | None = ...,
        games: int | None = ...,
        openings: Sequence[str] | None = ...,
        boards: int | None = ...,
        rules: wire.RuleChoices | None = ...,
        rated: bool | None = ...,
        no_show_ms: int | None = ...,
        turn_ms: int | None = ...,
        auto_ms: int | None = ...,
        date: str | None = ...,
        real_boards: bool | None = ...,
    ) -> wire.DoneMessage:
        """Makes an open event."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_enter"],
        /,
        *,
        event: str,
        players: Sequence[str],
    ) -> wire.DoneMessage:
        """Enters all of them or none. Each is a player, or guru:LEVEL[,nodes=N]."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_leave"],
        /,
        *,
        event: str,
        player: str,
    ) -> wire.DoneMessage:
        """Takes an entrant out."""

    @overload
    def ask(self, type: Literal["admin_event_next"], /, *, event: str) -> wire.DoneMessage:
        """Pairs the next round."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_start"],
        /,
        *,
        event: str,
        board: int | None = ...,
    ) -> wire.DoneMessage:
        """Starts a board, or all that wait, whoever is ready."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_result"],
        /,
        *,
        event: str,
        board: int,
        result: wire.Verdict,
        round: int | None = ...,
        number: int | None = ...,
        forfeit: bool | None = ...,
    ) -> wire.DoneMessage:
        """Scores a game that is not in play, or corrects its score."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_end"],
        /,
        *,
        event: str,
        abort_games: bool | None = ...,
    ) -> wire.DoneMessage:
        """Finishes an event as it stands."""

    @overload
    def ask(self, type: Literal["admin_event_pause"], /, *, event: str) -> wire.DoneMessage:
        """Pauses an event's games, and starts no more."""

    @overload
    def ask(self, type: Literal["admin_event_resume"], /, *, event: str) -> wire.DoneMessage:
        """Ends an event's pause."""

    @overload
    def ask(
        self,
        type: Literal["event_plan"],
        /,
        *,
        format: wire.EventFormat,
        entrants: int,
        rounds: int | None = ...,
        games: int | None = ...,
    ) -> wire.EventPlanMessage:
        """Asks what an event with these terms would be like."""

    @overload
    def ask(self, type: Literal["card"], /, *, new: bool | None = ...) -> wire.CardMessage:
        """Asks for the caller's card, or for a new one."""

    @overload
    def ask(self, type: Literal["phone"], /, *, forget: str | None = ...) -> wire.PhoneMessage:
        """Asks whom this browser remembers. It may come before hello."""

    @overload
    def ask(self, type: Literal["step_down"], /) -> wire.DoneMessage:
        """Makes the caller's token plain: the role needs the key again."""

    @overload
    def ask(
        self,
        type: Literal["check_pin"],
        /,
        *,
        pin: str | int | None = ...,
    ) -> wire.DoneMessage:
        """Tries a PIN as a newcomer's hello would."""

    @overload
    def ask(
        self,
        type: Literal["admin_cards"],
        /,
        *,
        players: Sequence[str],
        new: bool | None = ...,
    ) -> wire.CardsMessage:
        """Asks for players' cards, or for new ones."""

    @overload
    def ask(self, type: Literal["admin_remove"], /, *, player: str) -> wire.DoneMessage:
        """Deletes a player who has no games."""

    @overload
    def ask(self, type: Literal["admin_free_name"], /, *, player: str) -> wire.DoneMessage:
        """Lets a player change a name that an organiser set."""

    @overload
    def ask(self, type: Literal["admin_upload"], /, *, from_: int, data: str) -> wire.DoneMessage:
        """Sends a piece of a class list."""

    @overload
    def ask(
        self,
        type: Literal["admin_add_list"],
        /,
        *,
        data: str | None = ...,
        event: str | None = ...,
        answers: Sequence[wire.ListAnswer] | None = ...,
    ) -> wire.ClassListMessage:
        """Adds those of a class list who are no players yet: all or none."""

    @overload
    def ask(
        self,
        type: Literal["admin_losses"],
        /,
        *,
        cursor: int | None = ...,
    ) -> wire.LossesMessage:
        """Asks what a rescue of the database could not rebuild."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_reopen"],
        /,
        *,
        event: str,
        board: int,
        round: int | None = ...,
        number: int | None = ...,
    ) -> wire.DoneMessage:
        """Takes back the score of a game that was not played out here."""

    @overload
    def ask(
        self,
        type: Literal["admin_event_change"],
        /,
        *,
        event: str,
        name: str | None = ...,
        rounds: int | None = ...,
        real_boards: bool | None = ...,
        pinned: bool | None = ...,
    ) -> wire.DoneMessage:
        """Changes whichever of an event's terms are given, or none of them."""

    @overload
    def ask(self, type: Literal["admin_event_delete"], /, *, event: str) -> wire.DoneMessage:
        """Deletes an event that has no result, and no game in play."""

    @overload
    def ask(
        self,
        type: Literal["export"],
        /,
        *,
        format: wire.GameFormat | None = ...,
        games: Sequence[str] | None = ...,
        player: str | None = ...,
        opponent: str | None = ...,
        event: str | None = ...,
        since: int | None = ...,
        before: int | None = ...,
        result: str | None = ...,
        reason: wire.Reason | None = ...,
        levels: Sequence[str] | None = ...,
        position: str | None = ...,
        cursor: str | None = ...,
    ) -> wire.ExportMessage:
        """Asks for a page of the games that the caller may see."""

    @overload
    def ask(
        self,
        type: Literal["event_export"],
        /,
        *,
        event: str,
        format: wire.ResultFormat,
        cursor: str | None = ...,
    ) -> wire.ExportMessage:
        """Asks for a page of an event's result, or of its games."""

    @overload
    def ask(self, type: Literal["admin_box"], /) -> wire.BoxMessage:
        """How the box stands."""

    @overload
    def ask(
        self,
        type: Literal["admin_box_change"],
        /,
        *,
        action: wire.BoxAction,
        stick: int | None = ...,
        now: int | None = ...,
    ) -> wire.BoxMessage:
        """Acts on the box. set_date needs now, and use_stick and restore need stick."""

    def ask(self, type: str, /, **fields: Any) -> Any:
        return self._ask(type, _on_wire(fields))

    @overload
    def all(
        self,
        type: Literal["history"],
        /,
        *,
        game: str,
        from_: int | None = ...,
    ) -> Iterator[wire.TimedTurn]:
        """Asks for a page of turns."""

    @overload
    def all(
        self,
        type: Literal["record"],
        /,
        *,
        game: str,
        from_: int | None = ...,
    ) -> Iterator[str]:
        """Asks for a piece of the text record."""

    @overload
    def all(
        self,
        type: Literal["list"],
        /,
        *,
        status: wire.Status | None = ...,
        player: str | None = ...,
        cursor: int | None = ...,
        follow: bool | None = ...,
        name: str | None = ...,
        guru_names: Sequence[str] | None = ...,
    ) -> Iterator[wire.Listing]:
        """Asks for a page of games, newest first."""

    @overload
    def all(
        self,
        type: Literal["players"],
        /,
        *,
        name: str | None = ...,
        online: bool | None = ...,
        cursor: int | None = ...,
        follow: bool | None = ...,
    ) -> Iterator[wire.Person]:
        """Asks for a page of players, newest first."""

    @overload
    def all(
        self,
        type: Literal["admin_players"],
        /,
        *,
        name: str | None = ...,
        online: bool | None = ...,
        cursor: int | None = ...,
        kept: bool | None = ...,
        by_name: bool | None = ...,
        twins: bool | None = ...,
        listed: bool | None = ...,
        phone_of: str | None = ...,
    ) -> Iterator[wire.Person]:
        """As players, with addresses and the banned."""

    @overload
    def all(
        self,
        type: Literal["admin_games"],
        /,
        *,
        cursor: int | None = ...,
    ) -> Iterator[wire.Listing]:
        """Asks for a page of every unfinished game, hidden ones too."""

    @overload
    def all(
        self,
        type: Literal["admin_log"],
        /,
        *,
        cursor: int | None = ...,
    ) -> Iterator[wire.LogEntry]:
        """Asks for a page of the audit list."""

    @overload
    def all(
        self,
        type: Literal["review"],
        /,
        *,
        game: str,
        from_: int | None = ...,
    ) -> Iterator[wire.ReviewedTurn]:
        """Asks for a page of the Guru's review of a finished game."""

    @overload
    def all(
        self,
        type: Literal["ratings"],
        /,
        *,
        bots: bool | None = ...,
        from_: int | None = ...,
    ) -> Iterator[wire.LadderEntry]:
        """Asks for a page of the ladder of people, or of programs."""

    @overload
    def all(
        self,
        type: Literal["rating_history"],
        /,
        *,
        player: str | None = ...,
        from_: int | None = ...,
    ) -> Iterator[wire.RatingStep]:
        """Asks for a player's latest rated games; by default the sender's."""

    @overload
    def all(
        self,
        type: Literal["events"],
        /,
        *,
        cursor: int | None = ...,
        follow: bool | None = ...,
        pinned: bool | None = ...,
    ) -> Iterator[wire.EventState]:
        """Asks for a page of events, newest first."""

    @overload
    def all(
        self,
        type: Literal["standings"],
        /,
        *,
        event: str,
        from_: int | None = ...,
    ) -> Iterator[wire.Standing]:
        """Asks for a page of an event's standings."""

    @overload
    def all(
        self,
        type: Literal["pairings"],
        /,
        *,
        event: str,
        round: int | None = ...,
        from_: int | None = ...,
        entrant: str | None = ...,
    ) -> Iterator[wire.Pairing]:
        """Asks for a page of an event's games, of one round or of all."""

    @overload
    def all(
        self,
        type: Literal["admin_losses"],
        /,
        *,
        cursor: int | None = ...,
    ) -> Iterator[wire.Loss]:
        """Asks what a rescue of the database could not rebuild."""

    @overload
    def all(
        self,
        type: Literal["export"],
        /,
        *,
        format: wire.GameFormat | None = ...,
        games: Sequence[str] | None = ...,
        player: str | None = ...,
        opponent: str | None = ...,
        event: str | None = ...,
        since: int | None = ...,
        before: int | None = ...,
        result: str | None = ...,
        reason: wire.Reason | None = ...,
        levels: Sequence[str] | None = ...,
        position: str | None = ...,
        cursor: str | None = ...,
    ) -> Iterator[str]:
        """Asks for a page of the games that the caller may see."""

    @overload
    def all(
        self,
        type: Literal["event_export"],
        /,
        *,
        event: str,
        format: wire.ResultFormat,
        cursor: str | None = ...,
    ) -> Iterator[str]:
        """Asks for a page of an event's result, or of its games."""

    def all(self, type: str, /, **fields: Any) -> Any:
        return self._all(type, _on_wire(fields))
