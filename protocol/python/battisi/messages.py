"""The server's messages. Generated from the C++ structs by the build's target `schema`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict, Union

if TYPE_CHECKING:
    from typing_extensions import NotRequired

Opponent = Literal["open", "guru", "self"]
SideChoice = Literal["red", "blue", "random"]
First = Literal["red", "blue", "toss"]
Stall = Literal["draw", "count"]
OfferKind = Literal["draw", "takeback", "pause", "rematch"]
Status = Literal["waiting", "playing", "paused", "finished"]
Verdict = Literal["red", "blue", "draw", "abort"]
Side = Literal["red", "blue"]
EventFormat = Literal["swiss", "round-robin", "knockout"]
GameFormat = Literal["text", "jsonl", "csv"]
Reason = Literal[
    "captured_all",
    "capture_target",
    "blocked",
    "no_captures",
    "more_beads",
    "resigned",
    "timeout",
    "abandoned",
    "agreed",
    "aborted",
]
ResultFormat = Literal["html", "csv", "text"]
BoxAction = Literal["switch_off", "set_date", "use_stick", "leave_stick", "restore"]
You = Literal["red", "blue", "both"]
Pause = Literal["agreed", "absence", "restart", "storage"]
RulingKind = Literal["no_show", "engine_failed", "organiser"]
ErrorCode = Literal[
    "bad_json",
    "bad_request",
    "unknown_type",
    "line_too_long",
    "unsupported_version",
    "rate_limited",
    "timeout",
    "hello_required",
    "pin_required",
    "wrong_pin",
    "bad_token",
    "locked",
    "replaced",
    "server_full",
    "shutting_down",
    "no_such_game",
    "game_full",
    "too_many_games",
    "not_seated",
    "stale_seq",
    "not_playing",
    "not_your_turn",
    "illegal_move",
    "no_offer",
    "not_allowed",
    "storage_unavailable",
    "internal",
    "no_such_player",
    "no_such_event",
]
Mistake = Literal["lost_beads", "lost_win", "lost_game"]
Grade = Literal["slip", "mistake", "blunder"]
EventStatus = Literal["open", "running", "finished"]
Unplayed = Literal["no_show", "forfeit"]
PlayersRuling = Literal["engine_failed"]
Cause = Literal[
    "bad_field",
    "name_missing",
    "name_length",
    "name_characters",
    "name_reserved",
    "unknown_level",
    "position_over",
    "binary_frame",
    "no_hello",
    "no_pong",
    "address_pins",
    "all_pins",
    "server_connections",
    "address_connections",
    "address_players",
    "not_an_id",
    "unknown_game",
    "player_games",
    "server_games",
    "address_games",
    "address_new_games",
    "watched_games",
    "game_moved_on",
    "record_changed",
    "game_waiting",
    "game_paused",
    "game_finished",
    "second_hello",
    "has_moved",
    "abort_too_early",
    "no_claim",
    "claim_too_early",
    "not_paused",
    "pause_ends_by_itself",
    "opponent_absent",
    "hint_between_people",
    "rematch_exists",
    "no_rematch",
    "nothing_to_take_back",
    "guru_plays_on",
    "host_absent",
    "offers_declined",
    "strict_needs_clock",
    "ambiguous_player",
    "same_player",
    "text_length",
    "text_characters",
    "wrong_code",
    "kicked",
    "merged",
    "player_challenges",
    "strict_game",
    "in_strict_game",
    "organiser_pause",
    "banned",
    "door_closed",
    "player_banned",
    "challenge_open",
    "challenge_declined",
    "address_codes",
    "not_challenged",
    "wrong_key",
    "not_organiser",
    "operator_only",
    "is_organiser",
    "pin_fixed",
    "share_a_game",
    "not_correctable",
    "no_clock",
    "time_out_of_range",
    "name_taken",
    "list_size",
    "list_names",
    "list_empty",
    "list_columns",
    "list_row",
    "key_needed",
    "has_games",
    "was_merged",
    "removed",
    "not_finished",
    "player_reviews",
    "address_reviews",
    "server_reviews",
    "not_ratable",
    "ambiguous_event",
    "no_such_board",
    "server_events",
    "event_full",
    "address_entrants",
    "taken_out",
    "event_begun",
    "event_finished",
    "event_paused",
    "draw_is_made",
    "not_entered",
    "too_few_entrants",
    "board_open",
    "too_many_rounds",
    "no_pairing_left",
    "nothing_to_start",
    "real_boards",
    "no_result",
    "was_played",
    "round_over",
    "has_results",
    "board_in_play",
    "next_game_begun",
    "share_a_round",
    "not_set_up",
    "no_box",
    "wrong_secret",
    "set_up_already",
    "no_stick",
    "no_backup",
    "stick_unusable",
    "restoring",
    "box_failed",
    "game_over",
    "not_a_point",
    "path_too_short",
    "no_bead",
    "enemy_bead",
    "not_along_a_line",
    "occupied",
    "nothing_to_jump",
    "capture_is_forced",
    "other_bead_in_chain",
    "step_in_chain",
    "no_open_chain",
    "chain_is_forced",
    "turn_already_over",
]


class PingMessage(TypedDict):
    """To be answered with pong, even before hello."""

    type: Literal["ping"]
    v: Literal[1]


class PongMessage(TypedDict):
    """Answers the other end's ping."""

    type: Literal["pong"]
    v: Literal[1]
    re: NotRequired[int | str]


class WelcomeMessage(TypedDict):
    """Answers hello. A state follows for each of games."""

    type: Literal["welcome"]
    v: Literal[1]
    re: NotRequired[int | str]
    player: WelcomedPlayer
    token: str
    server: ServerInfo
    limits: Limits
    defaults: Defaults
    games: list[str]
    organiser: NotRequired[Literal[True]]
    key_needed: NotRequired[Literal[True]]
    name_locked: NotRequired[Literal[True]]
    key: NotRequired[str]


class StateMessage(TypedDict):
    """The whole of a game as it stands."""

    type: Literal["state"]
    v: Literal[1]
    re: NotRequired[int | str]
    game: str
    status: Status
    you: You | None
    seq: int
    ply: int
    board: str
    turn: Side
    quiet: int
    chain: int | None
    legal: list[list[int]]
    can_end_chain: bool
    last: Turn | None
    players: Seats
    rules: Rules
    clock: Clock | None
    offer: OpenOffer | None
    pause: Pause | None
    claim_ms: int | None
    result: Result | None
    rematch: str | None
    abort_ms: NotRequired[int]
    patient: NotRequired[Literal[True]]
    strict: NotRequired[Literal[True]]
    rated: NotRequired[Literal[True]]
    no_show_ms: NotRequired[int]
    turn_ms: NotRequired[int]
    ruling: NotRequired[RulingKind]
    own_ruling: NotRequired[Literal[True]]
    event: NotRequired[EventBoard]
    listed: NotRequired[Literal[False]]
    paused_by_organiser: NotRequired[Literal[True]]
    declined: NotRequired[Literal[True]]
    turn_left_ms: NotRequired[int]
    kept_for: NotRequired[Player]
    unmoved: NotRequired[list[Side]]


HistoryMessage = TypedDict("HistoryMessage", {
    "type": 'Literal["history"]',
    "v": 'Literal[1]',
    "re": 'NotRequired[int | str]',
    "game": 'str',
    "start": 'str',
    "from": 'int',
    "turns": 'list[TimedTurn]',
    "next": 'int | None',
})


class RecordMessage(TypedDict):
    """A piece of the text record."""

    type: Literal["record"]
    v: Literal[1]
    re: NotRequired[int | str]
    game: str
    text: str
    next: int | None


class GamesMessage(TypedDict):
    """A page of games. next is the following cursor."""

    type: Literal["games"]
    v: Literal[1]
    re: NotRequired[int | str]
    games: list[Listing]
    next: int | None


class ListingMessage(TypedDict):
    """A listed game appeared or changed status, after a list with follow."""

    type: Literal["listing"]
    v: Literal[1]
    game: str
    status: Status
    players: Seats
    rules: Rules
    clock: TimeControl | None
    ply: int
    result: Result | None
    created: int
    patient: NotRequired[Literal[True]]
    strict: NotRequired[Literal[True]]
    rated: NotRequired[Literal[True]]
    no_show_ms: NotRequired[int]
    turn_ms: NotRequired[int]
    ruling: NotRequired[RulingKind]
    own_ruling: NotRequired[Literal[True]]
    event: NotRequired[EventBoard]
    start: NotRequired[str]
    listed: NotRequired[Literal[False]]


class HintMessage(TypedDict):
    """The Guru's advice."""

    type: Literal["hint"]
    v: Literal[1]
    re: NotRequired[int | str]
    game: str
    seq: int
    path: list[int]
    score: int
    threatened: list[int]


class ErrorMessage(TypedDict):
    """A refusal. message tells a person what to mend."""

    type: Literal["error"]
    v: Literal[1]
    re: NotRequired[int | str]
    code: ErrorCode
    message: str
    game: NotRequired[str]
    tries_left: NotRequired[int]
    retry_ms: NotRequired[int]
    cause: NotRequired[Cause]
    limit: NotRequired[int]
    field: NotRequired[str]
    player: NotRequired[str]
    line: NotRequired[int]


class PlayersMessage(TypedDict):
    """A page of players. Only organisers get address, banned and added."""

    type: Literal["players"]
    v: Literal[1]
    re: NotRequired[int | str]
    players: list[Person]
    next: int | None


class PlayerMessage(TypedDict):
    """Someone came, went or changed, after a players with follow."""

    type: Literal["player"]
    v: Literal[1]
    id: str
    name: str
    looks: NotRequired[int]
    connected: bool
    playing: bool
    bot: bool
    rating: int | None
    provisional: NotRequired[Literal[True]]
    organiser: NotRequired[Literal[True]]
    gone: NotRequired[Literal[True]]


ChallengeMessage = TypedDict("ChallengeMessage", {
    "type": 'Literal["challenge"]',
    "v": 'Literal[1]',
    "game": 'str',
    "from": 'Player',
    "side": 'Side',
    "rules": 'Rules',
    "clock": 'TimeControl | None',
    "start": 'NotRequired[str]',
    "patient": 'NotRequired[Literal[True]]',
    "strict": 'NotRequired[Literal[True]]',
    "rated": 'NotRequired[Literal[True]]',
    "no_show_ms": 'NotRequired[int]',
    "turn_ms": 'NotRequired[int]',
})


class ChallengeClosedMessage(TypedDict):
    """A challenge to the recipient is open no longer."""

    type: Literal["challenge_closed"]
    v: Literal[1]
    game: str


class RecoveryMessage(TypedDict):
    """A code that works once, and after revoke the new token."""

    type: Literal["recovery"]
    v: Literal[1]
    re: NotRequired[int | str]
    code: str
    token: NotRequired[str]


class DoneMessage(TypedDict):
    """An organiser's request is done, and on disk."""

    type: Literal["done"]
    v: Literal[1]
    re: NotRequired[int | str]
    player: NotRequired[Player]
    game: NotRequired[str]
    code: NotRequired[str]
    key: NotRequired[str]
    event: NotRequired[str]
    token: NotRequired[str]


class DoorMessage(TypedDict):
    """What newcomers meet."""

    type: Literal["door"]
    v: Literal[1]
    re: NotRequired[int | str]
    open: bool
    pin: str | None


class LogMessage(TypedDict):
    """A page of the audit list, newest first. by is null for the operator."""

    type: Literal["log"]
    v: Literal[1]
    re: NotRequired[int | str]
    entries: list[LogEntry]
    next: int | None


class AnnouncementMessage(TypedDict):
    """From an organiser to everyone."""

    type: Literal["announcement"]
    v: Literal[1]
    text: str


class NoticeMessage(TypedDict):
    """An organiser did something that affects the recipient."""

    type: Literal["notice"]
    v: Literal[1]
    action: str
    player: NotRequired[Player]
    game: NotRequired[str]
    event: NotRequired[str]


ReviewMessage = TypedDict("ReviewMessage", {
    "type": 'Literal["review"]',
    "v": 'Literal[1]',
    "re": 'NotRequired[int | str]',
    "game": 'str',
    "done": 'bool',
    "from": 'int',
    "turns": 'list[ReviewedTurn]',
    "next": 'int | None',
    "key_turns": 'NotRequired[KeyTurns]',
})


class RatingsMessage(TypedDict):
    """A page of the ladder. rank is null while a rating is provisional."""

    type: Literal["ratings"]
    v: Literal[1]
    re: NotRequired[int | str]
    season: int
    players: list[LadderEntry]
    next: int | None


class RatingHistoryMessage(TypedDict):
    """A page of rated games, newest first. game is null for one on a real board, or hidden from the
    asker."""

    type: Literal["rating_history"]
    v: Literal[1]
    re: NotRequired[int | str]
    player: Player
    games: int
    provisional: NotRequired[Literal[True]]
    steps: list[RatingStep]
    next: int | None


class EventMessage(TypedDict):
    """An event in brief. Also pushed, after an events with follow."""

    type: Literal["event"]
    v: Literal[1]
    re: NotRequired[int | str]
    event: str
    name: str
    date: str
    format: EventFormat
    status: EventStatus
    round: int
    rounds: int | None
    expected_rounds: NotRequired[int]
    round_of: NotRequired[int]
    entrants: int
    games: int
    rules: Rules
    clock: TimeControl
    rated: NotRequired[Literal[True]]
    no_show_ms: int
    turn_ms: NotRequired[int]
    boards: NotRequired[int]
    auto_ms: NotRequired[int]
    paused: NotRequired[Literal[True]]
    tie_breaks: NotRequired[list[str]]
    real_boards: NotRequired[Literal[True]]
    pinned: NotRequired[Literal[True]]
    deleted: NotRequired[Literal[True]]
    edition: int


class EventsMessage(TypedDict):
    """A page of events, newest first."""

    type: Literal["events"]
    v: Literal[1]
    re: NotRequired[int | str]
    events: list[EventState]
    next: int | None


class StandingsMessage(TypedDict):
    """A page of standings, best first. Pages of one edition fit together."""

    type: Literal["standings"]
    v: Literal[1]
    re: NotRequired[int | str]
    event: str
    edition: int
    standings: list[Standing]
    next: int | None


class PairingsMessage(TypedDict):
    """A page of an event's games. blue is null for a bye."""

    type: Literal["pairings"]
    v: Literal[1]
    re: NotRequired[int | str]
    event: str
    edition: int
    pairings: list[Pairing]
    next: int | None


class EntryMessage(TypedDict):
    """Where the recipient stands in an event."""

    type: Literal["entry"]
    v: Literal[1]
    re: NotRequired[int | str]
    event: str
    name: str
    status: EventStatus
    entered: bool
    round: int
    fixture: Fixture | None
    bye: NotRequired[Literal[True]]
    paused: NotRequired[Literal[True]]
    real_boards: NotRequired[Literal[True]]
    deleted: NotRequired[Literal[True]]


class EventPlanMessage(TypedDict):
    """How long such an event would be, and how many it could take."""

    type: Literal["event_plan"]
    v: Literal[1]
    re: NotRequired[int | str]
    rounds: int
    most_entrants: int


class CardMessage(TypedDict):
    """A code for hello that works until it is replaced."""

    type: Literal["card"]
    v: Literal[1]
    re: NotRequired[int | str]
    card: str


class CardsMessage(TypedDict):
    """The cards that were asked for, in that order."""

    type: Literal["cards"]
    v: Literal[1]
    re: NotRequired[int | str]
    cards: list[PlayerCard]


class PhoneMessage(TypedDict):
    """Whom this browser's cookie lets in, the latest first."""

    type: Literal["phone"]
    v: Literal[1]
    re: NotRequired[int | str]
    players: list[Player]


class ClassListMessage(TypedDict):
    """What came of a list. If open is not 0, nothing was done."""

    type: Literal["class_list"]
    v: Literal[1]
    re: NotRequired[int | str]
    names: int
    added: int
    open: int
    questions: list[ListQuestion]
    event: NotRequired[str]
    players: NotRequired[list[Player]]


class LossesMessage(TypedDict):
    """A page of what a rescue of the database could not rebuild."""

    type: Literal["losses"]
    v: Literal[1]
    re: NotRequired[int | str]
    count: int
    losses: list[Loss]
    next: int | None


class ExportMessage(TypedDict):
    """Whole games, or an event's result. Its text goes on from that of the pieces before it."""

    type: Literal["export"]
    v: Literal[1]
    re: NotRequired[int | str]
    text: str
    games: int
    gone: NotRequired[list[str]]
    damaged: NotRequired[int]
    next: str | None


class PieceMessage(TypedDict):
    """A part of the text of the export that comes next, which is too long for one line."""

    type: Literal["piece"]
    v: Literal[1]
    text: str


class BoxMessage(TypedDict):
    """The box's card, date, backups, USB sticks and Wi-Fi."""

    type: Literal["box"]
    v: Literal[1]
    re: NotRequired[int | str]
    bytes: int
    free_bytes: int
    now: int
    knows_date: bool
    backup_age_ms: int | None
    has_stick: bool
    sticks: list[Stick]
    wifi: Wifi | None
    backup_error: NotRequired[str]
    damage: NotRequired[str]
    restore_error: NotRequired[str]


class RuleChoices(TypedDict):
    """Some of the rule options. Any other key is an error."""

    forced_capture: NotRequired[bool | None]
    forced_chain: NotRequired[bool | None]
    first: NotRequired[First | None]
    capture_target: NotRequired[int | None]
    draw_turns: NotRequired[int | None]
    stall: NotRequired[Stall | None]


class ClockChoice(TypedDict):
    base_ms: int
    increment_ms: NotRequired[int | None]


class ListAnswer(TypedDict):
    line: int
    player: str


class ServerInfo(TypedDict):
    id: str
    name: str
    version: str
    levels: list[str]
    features: NotRequired[list[str]]
    pin_stamp: NotRequired[str]
    level_ratings: NotRequired[list[int]]
    count_level_ratings: NotRequired[list[int]]


class Limits(TypedDict):
    line_bytes: int
    messages_per_second: int
    ping_ms: int
    missed_pings: int
    reconnect_ms: int


class TimeControl(TypedDict):
    base_ms: int
    increment_ms: int


class Defaults(TypedDict):
    rules: RuleChoices
    clock: TimeControl | None
    contest_stall: NotRequired[Stall]


class Turn(TypedDict):
    side: Side
    path: list[int]
    captured: list[int]


class Seat(TypedDict):
    id: str | None
    name: str
    looks: NotRequired[int]
    guru: str | None
    connected: bool
    reconnect_ms: int | None
    bot: NotRequired[Literal[True]]
    nodes: NotRequired[int]
    rating: NotRequired[int]
    provisional: NotRequired[Literal[True]]
    rating_change: NotRequired[int]


class Seats(TypedDict):
    """A free seat is null."""

    red: Seat | None
    blue: Seat | None


class Rules(TypedDict):
    forced_capture: bool
    forced_chain: bool
    first: First
    capture_target: int
    draw_turns: int
    stall: Stall


class Clock(TypedDict):
    """As of this message."""

    base_ms: int
    increment_ms: int
    red_ms: int
    blue_ms: int
    running: Side | None


class OpenOffer(TypedDict):
    kind: OfferKind
    by: Side


class Result(TypedDict):
    winner: Side | None
    reason: Reason


class EventBoard(TypedDict):
    id: str
    name: str
    round: int
    board: int
    round_of: NotRequired[int]
    tie_break: NotRequired[Literal[True]]


class Player(TypedDict):
    id: str
    name: str
    looks: NotRequired[int]


class TimedTurn(TypedDict):
    side: Side
    path: list[int]
    captured: list[int]
    ms: int


class Listing(TypedDict):
    game: str
    status: Status
    players: Seats
    rules: Rules
    clock: TimeControl | None
    ply: int
    result: Result | None
    created: int
    patient: NotRequired[Literal[True]]
    strict: NotRequired[Literal[True]]
    rated: NotRequired[Literal[True]]
    no_show_ms: NotRequired[int]
    turn_ms: NotRequired[int]
    ruling: NotRequired[RulingKind]
    own_ruling: NotRequired[Literal[True]]
    event: NotRequired[EventBoard]
    start: NotRequired[str]
    listed: NotRequired[Literal[False]]


class Person(TypedDict):
    id: str
    name: str
    looks: NotRequired[int]
    connected: bool
    playing: bool
    bot: bool
    rating: int | None
    provisional: NotRequired[Literal[True]]
    organiser: NotRequired[Literal[True]]
    address: NotRequired[str]
    banned: NotRequired[Literal[True]]
    added: NotRequired[Literal[True]]
    name_locked: NotRequired[Literal[True]]
    twin_of: NotRequired[str]
    gone: NotRequired[Literal[True]]


class LogEntry(TypedDict):
    number: int
    time: int
    by: Player | None
    action: str
    player: NotRequired[Player]
    other: NotRequired[Player]
    game: NotRequired[str]
    detail: NotRequired[str]
    event: NotRequired[str]


class ReviewedTurn(TypedDict):
    side: Side
    score: int
    mistake: NotRequired[Mistake]
    beads: NotRequired[int]
    better: NotRequired[list[int]]
    outlook: NotRequired[int]
    sealed: NotRequired[Literal[True]]
    grade: NotRequired[Grade]
    cost: NotRequired[int]
    better_score: NotRequired[int]
    better_captured: NotRequired[list[int]]
    line: NotRequired[list[list[int]]]
    line_captured: NotRequired[list[list[int]]]


class KeyTurns(TypedDict):
    decided: int | None
    worst: list[int]


class LadderEntry(TypedDict):
    rank: int | None
    id: str
    name: str
    looks: NotRequired[int]
    rating: int
    deviation: int
    games: int
    provisional: bool


class RatingStep(TypedDict):
    game: str | None
    rating: int
    change: int


class EventState(TypedDict):
    event: str
    name: str
    date: str
    format: EventFormat
    status: EventStatus
    round: int
    rounds: int | None
    expected_rounds: NotRequired[int]
    round_of: NotRequired[int]
    entrants: int
    games: int
    rules: Rules
    clock: TimeControl
    rated: NotRequired[Literal[True]]
    no_show_ms: int
    turn_ms: NotRequired[int]
    boards: NotRequired[int]
    auto_ms: NotRequired[int]
    paused: NotRequired[Literal[True]]
    tie_breaks: NotRequired[list[str]]
    real_boards: NotRequired[Literal[True]]
    pinned: NotRequired[Literal[True]]
    deleted: NotRequired[Literal[True]]
    edition: int


class Standing(TypedDict):
    rank: int
    id: str
    name: str
    looks: NotRequired[int]
    points: float
    buchholz: float
    sonneborn_berger: float
    beads: int
    left: NotRequired[Literal[True]]


class Pairing(TypedDict):
    round: int
    board: int
    number: int
    red: str
    blue: str | None
    game: str | None
    score: list[float] | None
    unplayed: NotRequired[Unplayed]
    own_ruling: NotRequired[Literal[True]]
    ready: NotRequired[list[Side]]
    paused: NotRequired[Literal[True]]
    busy: NotRequired[list[Side]]
    tie_break: NotRequired[Literal[True]]
    winner: NotRequired[str]
    decided: NotRequired[str]


class Fixture(TypedDict):
    round: int
    board: int
    side: Side
    opponent: Player
    ready: bool
    opponent_ready: bool
    game: str | None
    round_of: NotRequired[int]
    tie_break: NotRequired[Literal[True]]


class PlayerCard(TypedDict):
    id: str
    name: str
    looks: NotRequired[int]
    card: str


class ListQuestion(TypedDict):
    line: int
    name: str
    same_as: NotRequired[int]
    players: list[str]


class Loss(TypedDict):
    number: int
    kind: str
    event: NotRequired[str]
    event_name: NotRequired[str]
    round: NotRequired[int]
    board: NotRequired[int]
    players: list[Player]
    game: NotRequired[str]


class Stick(TypedDict):
    id: int
    label: str
    bytes: int
    free_bytes: int
    chosen: NotRequired[Literal[True]]
    club: NotRequired[str]


class Wifi(TypedDict):
    name: str
    password: str
    qr: list[str]
    phones: NotRequired[int]
    most_phones: NotRequired[int]


class WelcomedPlayer(TypedDict):
    id: str
    name: str
    looks: NotRequired[int]


Message = Union[
    PingMessage,
    PongMessage,
    WelcomeMessage,
    StateMessage,
    HistoryMessage,
    RecordMessage,
    GamesMessage,
    ListingMessage,
    HintMessage,
    ErrorMessage,
    PlayersMessage,
    PlayerMessage,
    ChallengeMessage,
    ChallengeClosedMessage,
    RecoveryMessage,
    DoneMessage,
    DoorMessage,
    LogMessage,
    AnnouncementMessage,
    NoticeMessage,
    ReviewMessage,
    RatingsMessage,
    RatingHistoryMessage,
    EventMessage,
    EventsMessage,
    StandingsMessage,
    PairingsMessage,
    EntryMessage,
    EventPlanMessage,
    CardMessage,
    CardsMessage,
    PhoneMessage,
    ClassListMessage,
    LossesMessage,
    ExportMessage,
    PieceMessage,
    BoxMessage,
]
Push = Union[
    PingMessage,
    StateMessage,
    ListingMessage,
    ErrorMessage,
    PlayerMessage,
    ChallengeMessage,
    ChallengeClosedMessage,
    AnnouncementMessage,
    NoticeMessage,
    EventMessage,
    EntryMessage,
]
