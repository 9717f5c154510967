// Generated from the C++ structs by the build's target `schema`.

/** A line from a client. */
export type AnyRequest =
  | PingRequest
  | PongRequest
  | HelloRequest
  | ByeRequest
  | CreateRequest
  | JoinRequest
  | SeatGuruRequest
  | MoveRequest
  | EndChainRequest
  | TurnRequest
  | ResignRequest
  | AbortRequest
  | ClaimRequest
  | ResumeRequest
  | SyncRequest
  | WatchRequest
  | UnwatchRequest
  | HintRequest
  | OfferRequest
  | AcceptRequest
  | DeclineRequest
  | HistoryRequest
  | RecordRequest
  | ListRequest
  | PlayersRequest
  | ChallengeRequest
  | DeclineChallengeRequest
  | RecoveryRequest
  | OrganiseRequest
  | AdminPlayersRequest
  | AdminGamesRequest
  | AdminLogRequest
  | AdminGrantRequest
  | AdminRevokeRequest
  | AdminKeyRequest
  | AdminKickRequest
  | AdminBanRequest
  | AdminUnbanRequest
  | AdminDoorRequest
  | AdminPinRequest
  | AdminAddRequest
  | AdminRenameRequest
  | AdminCodeRequest
  | AdminMergeRequest
  | AdminPairRequest
  | AdminResultRequest
  | AdminPauseRequest
  | AdminResumeRequest
  | AdminTimeRequest
  | AdminAnnounceRequest
  | ReviewRequest
  | RatingsRequest
  | RatingHistoryRequest
  | AdminSeasonRequest
  | EventsRequest
  | EventRequest
  | StandingsRequest
  | PairingsRequest
  | EventEnterRequest
  | EventLeaveRequest
  | EventReadyRequest
  | AdminEventCreateRequest
  | AdminEventEnterRequest
  | AdminEventLeaveRequest
  | AdminEventNextRequest
  | AdminEventStartRequest
  | AdminEventResultRequest
  | AdminEventEndRequest
  | AdminEventPauseRequest
  | AdminEventResumeRequest
  | EventPlanRequest
  | CardRequest
  | PhoneRequest
  | StepDownRequest
  | CheckPinRequest
  | AdminCardsRequest
  | AdminRemoveRequest
  | AdminFreeNameRequest
  | AdminUploadRequest
  | AdminAddListRequest
  | AdminLossesRequest
  | AdminEventReopenRequest
  | AdminEventChangeRequest
  | AdminEventDeleteRequest
  | ExportRequest
  | EventExportRequest
  | AdminBoxRequest
  | AdminBoxChangeRequest;

/** A line from the server. */
export type AnyMessage =
  | PingMessage
  | PongMessage
  | WelcomeMessage
  | StateMessage
  | HistoryMessage
  | RecordMessage
  | GamesMessage
  | ListingMessage
  | HintMessage
  | ErrorMessage
  | PlayersMessage
  | PlayerMessage
  | ChallengeMessage
  | ChallengeClosedMessage
  | RecoveryMessage
  | DoneMessage
  | DoorMessage
  | LogMessage
  | AnnouncementMessage
  | NoticeMessage
  | ReviewMessage
  | RatingsMessage
  | RatingHistoryMessage
  | EventMessage
  | EventsMessage
  | StandingsMessage
  | PairingsMessage
  | EntryMessage
  | EventPlanMessage
  | CardMessage
  | CardsMessage
  | PhoneMessage
  | ClassListMessage
  | LossesMessage
  | ExportMessage
  | PieceMessage
  | BoxMessage;

/** To be answered with pong, even before hello. */
export interface PingRequest {
  type: "ping";
  v?: 1 | null;
  id?: Id;
}

/** Answers the other end's ping. */
export interface PongRequest {
  type: "pong";
  v?: 1 | null;
  id?: Id;
}

/** Opens the session. A token needs neither name nor PIN. */
export interface HelloRequest {
  type: "hello";
  v?: 1 | null;
  id?: Id;
  name?: string | null;
  pin?: null | GivenPin;
  token?: string | null;
  code?: string | null;
  bot?: boolean | null;
  says_ready?: boolean | null;
  unlisted?: boolean | null;
  remembered?: string | null;
  key?: string | null;
  unless_taken?: boolean | null;
  step_down?: boolean | null;
  secret?: string | null;
}

/** Closes the connection and gives up no seat. */
export interface ByeRequest {
  type: "bye";
  v?: 1 | null;
  id?: Id;
}

/** Starts a game. What is left out comes from the welcome's defaults. */
export interface CreateRequest {
  type: "create";
  v?: 1 | null;
  id?: Id;
  opponent?: null | Opponent;
  /** One of the welcome's server.levels. */
  level?: string | null;
  side?: null | SideChoice;
  rules?: null | RuleChoices;
  clock?: null | false | ClockChoice;
  position?: null | Position;
  listed?: boolean | null;
  practice?: boolean | null;
  think_ms?: number | null;
  pace_ms?: number | null;
  seed?: number | null;
  patient?: boolean | null;
  strict?: boolean | null;
  rated?: boolean | null;
  no_show_ms?: number | null;
  turn_ms?: number | null;
  nodes?: number | null;
}

/** Takes the free seat of a game, or of any game. */
export interface JoinRequest {
  type: "join";
  v?: 1 | null;
  id?: Id;
  game?: null | AnyCaseGameId;
  patient?: boolean | null;
}

/** Gives the free seat to the Guru. */
export interface SeatGuruRequest {
  type: "seat_guru";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  level?: string | null;
}

/** One hop. */
export interface MoveRequest {
  type: "move";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  seq: number;
  from: Point;
  to: Point;
}

/** Ends an open chain. */
export interface EndChainRequest {
  type: "end_chain";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  seq: number;
}

/** A whole turn, or the rest of one. */
export interface TurnRequest {
  type: "turn";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  seq: number;
  path: Array<Point>;
}

/** Gives up the game. */
export interface ResignRequest {
  type: "resign";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  ruling?: null | PlayersRuling;
}

/** Ends the game without a result, until the caller has moved. */
export interface AbortRequest {
  type: "abort";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Wins against an opponent who has left or stalls. */
export interface ClaimRequest {
  type: "claim";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Ends an agreed pause. */
export interface ResumeRequest {
  type: "resume";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Asks for the state of any game. */
export interface SyncRequest {
  type: "sync";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Starts receiving a game's states. */
export interface WatchRequest {
  type: "watch";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Stops receiving a game's states. */
export interface UnwatchRequest {
  type: "unwatch";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Asks for the Guru's advice, against the Guru or oneself. */
export interface HintRequest {
  type: "hint";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Makes an offer. */
export interface OfferRequest {
  type: "offer";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  kind: OfferKind;
  seq?: number | null;
}

/** Accepts the other side's offer. */
export interface AcceptRequest {
  type: "accept";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  kind: OfferKind;
  seq?: number | null;
}

/** Declines the other side's offer. */
export interface DeclineRequest {
  type: "decline";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  kind: OfferKind;
  seq?: number | null;
}

/** Asks for a page of turns. */
export interface HistoryRequest {
  type: "history";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  from?: number | null;
}

/** Asks for a piece of the text record. */
export interface RecordRequest {
  type: "record";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  from?: number | null;
}

/** Asks for a page of games, newest first. */
export interface ListRequest {
  type: "list";
  v?: 1 | null;
  id?: Id;
  status?: null | Status;
  player?: string | null;
  cursor?: number | null;
  follow?: boolean | null;
  name?: string | null;
  guru_names?: Array<string> | null;
}

/** Asks for a page of players, newest first. */
export interface PlayersRequest {
  type: "players";
  v?: 1 | null;
  id?: Id;
  name?: string | null;
  online?: boolean | null;
  cursor?: number | null;
  follow?: boolean | null;
}

/** Opens a table whose free seat is kept for one player. */
export interface ChallengeRequest {
  type: "challenge";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
  side?: null | SideChoice;
  rules?: null | RuleChoices;
  clock?: null | false | ClockChoice;
  position?: null | Position;
  listed?: boolean | null;
  practice?: boolean | null;
  think_ms?: number | null;
  pace_ms?: number | null;
  seed?: number | null;
  patient?: boolean | null;
  strict?: boolean | null;
  rated?: boolean | null;
  no_show_ms?: number | null;
  turn_ms?: number | null;
  nodes?: number | null;
}

/** Turns a challenge down. */
export interface DeclineChallengeRequest {
  type: "decline_challenge";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Asks for a code for hello on another device. */
export interface RecoveryRequest {
  type: "recovery";
  v?: 1 | null;
  id?: Id;
  revoke?: boolean | null;
  leave?: boolean | null;
}

/** Makes the caller an organiser. */
export interface OrganiseRequest {
  type: "organise";
  v?: 1 | null;
  id?: Id;
  key: string;
  new_token?: boolean | null;
}

/** As players, with addresses and the banned. */
export interface AdminPlayersRequest {
  type: "admin_players";
  v?: 1 | null;
  id?: Id;
  name?: string | null;
  online?: boolean | null;
  cursor?: number | null;
  kept?: boolean | null;
  by_name?: boolean | null;
  twins?: boolean | null;
  listed?: boolean | null;
  phone_of?: null | PlayerChoice;
}

/** Asks for a page of every unfinished game, hidden ones too. */
export interface AdminGamesRequest {
  type: "admin_games";
  v?: 1 | null;
  id?: Id;
  cursor?: number | null;
}

/** Asks for a page of the audit list. */
export interface AdminLogRequest {
  type: "admin_log";
  v?: 1 | null;
  id?: Id;
  cursor?: number | null;
}

/** Gives the role. For the operator alone. */
export interface AdminGrantRequest {
  type: "admin_grant";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Takes the role away. For the operator alone. */
export interface AdminRevokeRequest {
  type: "admin_revoke";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Makes a new key for organise. For the operator alone. */
export interface AdminKeyRequest {
  type: "admin_key";
  v?: 1 | null;
  id?: Id;
}

/** Closes the player's waiting tables and connection. */
export interface AdminKickRequest {
  type: "admin_kick";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Kicks the player, ends their games, and keeps them out. */
export interface AdminBanRequest {
  type: "admin_ban";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Ends a ban. */
export interface AdminUnbanRequest {
  type: "admin_unban";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Sets, or asks, whether newcomers are admitted. */
export interface AdminDoorRequest {
  type: "admin_door";
  v?: 1 | null;
  id?: Id;
  open?: boolean | null;
}

/** Makes a new PIN. */
export interface AdminPinRequest {
  type: "admin_pin";
  v?: 1 | null;
  id?: Id;
}

/** Makes a player for someone without a phone. */
export interface AdminAddRequest {
  type: "admin_add";
  v?: 1 | null;
  id?: Id;
  name: string;
  unless_taken?: boolean | null;
}

/** Renames a player, in finished games too. */
export interface AdminRenameRequest {
  type: "admin_rename";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
  name: string;
}

/** Makes a code that replaces the player's token. */
export interface AdminCodeRequest {
  type: "admin_code";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Makes one player of two. */
export interface AdminMergeRequest {
  type: "admin_merge";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
  into: PlayerChoice;
}

/** Starts a game. A side is a player, or guru:LEVEL. */
export interface AdminPairRequest {
  type: "admin_pair";
  v?: 1 | null;
  id?: Id;
  red: string;
  blue: string;
  rules?: null | RuleChoices;
  clock?: null | false | ClockChoice;
  patient?: boolean | null;
  strict?: boolean | null;
  rated?: boolean | null;
  no_show_ms?: number | null;
  turn_ms?: number | null;
  nodes?: number | null;
}

/** Ends a game, or corrects a finished one. */
export interface AdminResultRequest {
  type: "admin_result";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  result: Verdict;
}

/** Pauses a game until admin_resume. */
export interface AdminPauseRequest {
  type: "admin_pause";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Ends a pause. */
export interface AdminResumeRequest {
  type: "admin_resume";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
}

/** Adds to a clock, or takes from it. */
export interface AdminTimeRequest {
  type: "admin_time";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  side: Side;
  seconds: number;
}

/** Tells everyone who is connected. */
export interface AdminAnnounceRequest {
  type: "admin_announce";
  v?: 1 | null;
  id?: Id;
  text: string;
}

/** Asks for a page of the Guru's review of a finished game. */
export interface ReviewRequest {
  type: "review";
  v?: 1 | null;
  id?: Id;
  game: AnyCaseGameId;
  from?: number | null;
}

/** Asks for a page of the ladder of people, or of programs. */
export interface RatingsRequest {
  type: "ratings";
  v?: 1 | null;
  id?: Id;
  bots?: boolean | null;
  from?: number | null;
}

/** Asks for a player's latest rated games; by default the sender's. */
export interface RatingHistoryRequest {
  type: "rating_history";
  v?: 1 | null;
  id?: Id;
  player?: null | PlayerChoice;
  from?: number | null;
}

/** Starts a new season of the ladder. */
export interface AdminSeasonRequest {
  type: "admin_season";
  v?: 1 | null;
  id?: Id;
}

/** Asks for a page of events, newest first. */
export interface EventsRequest {
  type: "events";
  v?: 1 | null;
  id?: Id;
  cursor?: number | null;
  follow?: boolean | null;
  pinned?: boolean | null;
}

/** Asks for one event in brief. */
export interface EventRequest {
  type: "event";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Asks for a page of an event's standings. */
export interface StandingsRequest {
  type: "standings";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  from?: number | null;
}

/** Asks for a page of an event's games, of one round or of all. */
export interface PairingsRequest {
  type: "pairings";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  round?: number | null;
  from?: number | null;
  entrant?: string | null;
}

/** Enters an open event, or returns to one. */
export interface EventEnterRequest {
  type: "event_enter";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Leaves an event. A game in play goes on. */
export interface EventLeaveRequest {
  type: "event_leave";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Says whether the sender is ready for their board. */
export interface EventReadyRequest {
  type: "event_ready";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  ready?: boolean | null;
}

/** Makes an open event. */
export interface AdminEventCreateRequest {
  type: "admin_event_create";
  v?: 1 | null;
  id?: Id;
  name: string;
  format: EventFormat;
  clock?: null | ClockChoice;
  rounds?: number | null;
  games?: number | null;
  openings?: Array<Position> | null;
  boards?: number | null;
  rules?: null | RuleChoices;
  rated?: boolean | null;
  no_show_ms?: number | null;
  turn_ms?: number | null;
  auto_ms?: number | null;
  date?: null | Date;
  real_boards?: boolean | null;
}

/** Enters all of them or none. Each is a player, or guru:LEVEL[,nodes=N]. */
export interface AdminEventEnterRequest {
  type: "admin_event_enter";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  players: Array<string>;
}

/** Takes an entrant out. */
export interface AdminEventLeaveRequest {
  type: "admin_event_leave";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  player: string;
}

/** Pairs the next round. */
export interface AdminEventNextRequest {
  type: "admin_event_next";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Starts a board, or all that wait, whoever is ready. */
export interface AdminEventStartRequest {
  type: "admin_event_start";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  board?: number | null;
}

/** Scores a game that is not in play, or corrects its score. */
export interface AdminEventResultRequest {
  type: "admin_event_result";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  board: number;
  result: Verdict;
  round?: number | null;
  number?: number | null;
  forfeit?: boolean | null;
}

/** Finishes an event as it stands. */
export interface AdminEventEndRequest {
  type: "admin_event_end";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  abort_games?: boolean | null;
}

/** Pauses an event's games, and starts no more. */
export interface AdminEventPauseRequest {
  type: "admin_event_pause";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Ends an event's pause. */
export interface AdminEventResumeRequest {
  type: "admin_event_resume";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Asks what an event with these terms would be like. */
export interface EventPlanRequest {
  type: "event_plan";
  v?: 1 | null;
  id?: Id;
  format: EventFormat;
  entrants: number;
  rounds?: number | null;
  games?: number | null;
}

/** Asks for the caller's card, or for a new one. */
export interface CardRequest {
  type: "card";
  v?: 1 | null;
  id?: Id;
  new?: boolean | null;
}

/** Asks whom this browser remembers. It may come before hello. */
export interface PhoneRequest {
  type: "phone";
  v?: 1 | null;
  id?: Id;
  forget?: string | null;
}

/** Makes the caller's token plain: the role needs the key again. */
export interface StepDownRequest {
  type: "step_down";
  v?: 1 | null;
  id?: Id;
}

/** Tries a PIN as a newcomer's hello would. */
export interface CheckPinRequest {
  type: "check_pin";
  v?: 1 | null;
  id?: Id;
  pin?: null | GivenPin;
}

/** Asks for players' cards, or for new ones. */
export interface AdminCardsRequest {
  type: "admin_cards";
  v?: 1 | null;
  id?: Id;
  players: Array<PlayerChoice>;
  new?: boolean | null;
}

/** Deletes a player who has no games. */
export interface AdminRemoveRequest {
  type: "admin_remove";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Lets a player change a name that an organiser set. */
export interface AdminFreeNameRequest {
  type: "admin_free_name";
  v?: 1 | null;
  id?: Id;
  player: PlayerChoice;
}

/** Sends a piece of a class list. */
export interface AdminUploadRequest {
  type: "admin_upload";
  v?: 1 | null;
  id?: Id;
  from: number;
  data: string;
}

/** Adds those of a class list who are no players yet: all or none. */
export interface AdminAddListRequest {
  type: "admin_add_list";
  v?: 1 | null;
  id?: Id;
  data?: string | null;
  event?: null | EventChoice;
  answers?: Array<ListAnswer> | null;
}

/** Asks what a rescue of the database could not rebuild. */
export interface AdminLossesRequest {
  type: "admin_losses";
  v?: 1 | null;
  id?: Id;
  cursor?: number | null;
}

/** Takes back the score of a game that was not played out here. */
export interface AdminEventReopenRequest {
  type: "admin_event_reopen";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  board: number;
  round?: number | null;
  number?: number | null;
}

/** Changes whichever of an event's terms are given, or none of them. */
export interface AdminEventChangeRequest {
  type: "admin_event_change";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  name?: string | null;
  rounds?: number | null;
  real_boards?: boolean | null;
  pinned?: boolean | null;
}

/** Deletes an event that has no result, and no game in play. */
export interface AdminEventDeleteRequest {
  type: "admin_event_delete";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
}

/** Asks for a page of the games that the caller may see. */
export interface ExportRequest {
  type: "export";
  v?: 1 | null;
  id?: Id;
  format?: null | GameFormat;
  games?: Array<AnyCaseGameId> | null;
  player?: string | null;
  opponent?: string | null;
  event?: string | null;
  since?: null | UnixTime;
  before?: null | UnixTime;
  result?: string | null;
  reason?: null | Reason;
  levels?: [string?, string?] | null;
  position?: null | Position;
  cursor?: string | null;
}

/** Asks for a page of an event's result, or of its games. */
export interface EventExportRequest {
  type: "event_export";
  v?: 1 | null;
  id?: Id;
  event: EventChoice;
  format: ResultFormat;
  cursor?: string | null;
}

/** How the box stands. */
export interface AdminBoxRequest {
  type: "admin_box";
  v?: 1 | null;
  id?: Id;
}

/** Acts on the box. set_date needs now, and use_stick and restore need stick. */
export interface AdminBoxChangeRequest {
  type: "admin_box_change";
  v?: 1 | null;
  id?: Id;
  action: BoxAction;
  stick?: number | null;
  now?: null | UnixTime;
}

/** To be answered with pong, even before hello. */
export interface PingMessage {
  type: "ping";
  v: 1;
}

/** Answers the other end's ping. */
export interface PongMessage {
  type: "pong";
  v: 1;
  re?: RequestId;
}

/** Answers hello. A state follows for each of games. */
export interface WelcomeMessage {
  type: "welcome";
  v: 1;
  re?: RequestId;
  player: WelcomedPlayer;
  token: string;
  server: ServerInfo;
  limits: Limits;
  defaults: Defaults;
  games: Array<GameId>;
  organiser?: OnlyTrue;
  key_needed?: OnlyTrue;
  name_locked?: OnlyTrue;
  key?: string;
}

/** The whole of a game as it stands. */
export interface StateMessage {
  type: "state";
  v: 1;
  re?: RequestId;
  game: GameId;
  status: Status;
  you: null | You;
  /** Rises with each action, takeback and end of a pause. */
  seq: number;
  /** Actions in the game as it now stands. */
  ply: number;
  board: Board;
  turn: Side;
  quiet: number;
  chain: null | Point;
  /** [from, to] or [from, to, over]. */
  legal: Array<Hop>;
  can_end_chain: boolean;
  last: null | Turn;
  players: Seats;
  rules: Rules;
  clock: null | Clock;
  offer: null | OpenOffer;
  pause: null | Pause;
  /** Time until this recipient may claim. */
  claim_ms: number | null;
  result: null | Result;
  rematch: null | GameId;
  /** Time until this recipient may abort a pause that the opponent has left. */
  abort_ms?: number;
  patient?: OnlyTrue;
  strict?: OnlyTrue;
  rated?: OnlyTrue;
  no_show_ms?: number;
  turn_ms?: number;
  ruling?: RulingKind;
  own_ruling?: OnlyTrue;
  event?: EventBoard;
  listed?: OnlyFalse;
  paused_by_organiser?: OnlyTrue;
  declined?: OnlyTrue;
  turn_left_ms?: number;
  kept_for?: Player;
  unmoved?: [Side, Side?];
}

/** A page of turns. Ask again with from set to next, until that is null. */
export interface HistoryMessage {
  type: "history";
  v: 1;
  re?: RequestId;
  game: GameId;
  start: Position;
  from: number;
  turns: Array<TimedTurn>;
  next: number | null;
}

/** A piece of the text record. */
export interface RecordMessage {
  type: "record";
  v: 1;
  re?: RequestId;
  game: GameId;
  text: string;
  next: number | null;
}

/** A page of games. next is the following cursor. */
export interface GamesMessage {
  type: "games";
  v: 1;
  re?: RequestId;
  games: Array<Listing>;
  next: number | null;
}

/** A listed game appeared or changed status, after a list with follow. */
export interface ListingMessage {
  type: "listing";
  v: 1;
  game: GameId;
  status: Status;
  players: Seats;
  rules: Rules;
  clock: null | TimeControl;
  ply: number;
  result: null | Result;
  created: UnixTime;
  patient?: OnlyTrue;
  strict?: OnlyTrue;
  rated?: OnlyTrue;
  no_show_ms?: number;
  turn_ms?: number;
  ruling?: RulingKind;
  own_ruling?: OnlyTrue;
  event?: EventBoard;
  start?: Position;
  listed?: OnlyFalse;
}

/** The Guru's advice. */
export interface HintMessage {
  type: "hint";
  v: 1;
  re?: RequestId;
  game: GameId;
  seq: number;
  path: Array<Point>;
  score: number;
  threatened: Array<Point>;
}

/** A refusal. message tells a person what to mend. */
export interface ErrorMessage {
  type: "error";
  v: 1;
  re?: RequestId;
  code: ErrorCode;
  message: string;
  game?: string;
  tries_left?: number;
  retry_ms?: number;
  cause?: Cause;
  /** The limit that was reached. */
  limit?: number;
  /** The field at fault, such as clock.base_ms. */
  field?: string;
  /** The id of the player whose limit it is. */
  player?: string;
  line?: number;
}

/** A page of players. Only organisers get address, banned and added. */
export interface PlayersMessage {
  type: "players";
  v: 1;
  re?: RequestId;
  players: Array<Person>;
  next: number | null;
}

/** Someone came, went or changed, after a players with follow. */
export interface PlayerMessage {
  type: "player";
  v: 1;
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
  connected: boolean;
  playing: boolean;
  bot: boolean;
  rating: number | null;
  provisional?: OnlyTrue;
  organiser?: OnlyTrue;
  gone?: OnlyTrue;
}

/** The recipient is challenged, and would play side. */
export interface ChallengeMessage {
  type: "challenge";
  v: 1;
  game: GameId;
  from: Player;
  side: Side;
  rules: Rules;
  clock: null | TimeControl;
  start?: Position;
  patient?: OnlyTrue;
  strict?: OnlyTrue;
  rated?: OnlyTrue;
  no_show_ms?: number;
  turn_ms?: number;
}

/** A challenge to the recipient is open no longer. */
export interface ChallengeClosedMessage {
  type: "challenge_closed";
  v: 1;
  game: GameId;
}

/** A code that works once, and after revoke the new token. */
export interface RecoveryMessage {
  type: "recovery";
  v: 1;
  re?: RequestId;
  code: Code;
  token?: string;
}

/** An organiser's request is done, and on disk. */
export interface DoneMessage {
  type: "done";
  v: 1;
  re?: RequestId;
  player?: Player;
  game?: GameId;
  code?: Code;
  key?: Key;
  event?: EventId;
  token?: string;
}

/** What newcomers meet. */
export interface DoorMessage {
  type: "door";
  v: 1;
  re?: RequestId;
  open: boolean;
  pin: null | Pin;
}

/** A page of the audit list, newest first. by is null for the operator. */
export interface LogMessage {
  type: "log";
  v: 1;
  re?: RequestId;
  entries: Array<LogEntry>;
  next: number | null;
}

/** From an organiser to everyone. */
export interface AnnouncementMessage {
  type: "announcement";
  v: 1;
  text: string;
}

/** An organiser did something that affects the recipient. */
export interface NoticeMessage {
  type: "notice";
  v: 1;
  action: string;
  player?: Player;
  game?: GameId;
  event?: EventId;
}

/** The turns reviewed so far. Ask again with from set to next, until that is null. */
export interface ReviewMessage {
  type: "review";
  v: 1;
  re?: RequestId;
  game: GameId;
  done: boolean;
  from: number;
  turns: Array<ReviewedTurn>;
  next: number | null;
  key_turns?: KeyTurns;
}

/** A page of the ladder. rank is null while a rating is provisional. */
export interface RatingsMessage {
  type: "ratings";
  v: 1;
  re?: RequestId;
  season: number;
  players: Array<LadderEntry>;
  next: number | null;
}

/** A page of rated games, newest first. game is null for one on a real board, or hidden from the asker. */
export interface RatingHistoryMessage {
  type: "rating_history";
  v: 1;
  re?: RequestId;
  player: Player;
  games: number;
  provisional?: OnlyTrue;
  steps: Array<RatingStep>;
  next: number | null;
}

/** An event in brief. Also pushed, after an events with follow. */
export interface EventMessage {
  type: "event";
  v: 1;
  re?: RequestId;
  event: EventId;
  name: string;
  date: Date;
  format: EventFormat;
  status: EventStatus;
  round: number;
  rounds: number | null;
  expected_rounds?: number;
  round_of?: number;
  entrants: number;
  games: number;
  rules: Rules;
  clock: TimeControl;
  rated?: OnlyTrue;
  no_show_ms: number;
  turn_ms?: number;
  boards?: number;
  auto_ms?: number;
  paused?: OnlyTrue;
  tie_breaks?: Array<string>;
  real_boards?: OnlyTrue;
  pinned?: OnlyTrue;
  deleted?: OnlyTrue;
  edition: number;
}

/** A page of events, newest first. */
export interface EventsMessage {
  type: "events";
  v: 1;
  re?: RequestId;
  events: Array<EventState>;
  next: number | null;
}

/** A page of standings, best first. Pages of one edition fit together. */
export interface StandingsMessage {
  type: "standings";
  v: 1;
  re?: RequestId;
  event: EventId;
  edition: number;
  standings: Array<Standing>;
  next: number | null;
}

/** A page of an event's games. blue is null for a bye. */
export interface PairingsMessage {
  type: "pairings";
  v: 1;
  re?: RequestId;
  event: EventId;
  edition: number;
  pairings: Array<Pairing>;
  next: number | null;
}

/** Where the recipient stands in an event. */
export interface EntryMessage {
  type: "entry";
  v: 1;
  re?: RequestId;
  event: EventId;
  name: string;
  status: EventStatus;
  entered: boolean;
  round: number;
  fixture: null | Fixture;
  bye?: OnlyTrue;
  paused?: OnlyTrue;
  real_boards?: OnlyTrue;
  deleted?: OnlyTrue;
}

/** How long such an event would be, and how many it could take. */
export interface EventPlanMessage {
  type: "event_plan";
  v: 1;
  re?: RequestId;
  rounds: number;
  most_entrants: number;
}

/** A code for hello that works until it is replaced. */
export interface CardMessage {
  type: "card";
  v: 1;
  re?: RequestId;
  card: Card;
}

/** The cards that were asked for, in that order. */
export interface CardsMessage {
  type: "cards";
  v: 1;
  re?: RequestId;
  cards: Array<PlayerCard>;
}

/** Whom this browser's cookie lets in, the latest first. */
export interface PhoneMessage {
  type: "phone";
  v: 1;
  re?: RequestId;
  players: Array<Player>;
}

/** What came of a list. If open is not 0, nothing was done. */
export interface ClassListMessage {
  type: "class_list";
  v: 1;
  re?: RequestId;
  names: number;
  added: number;
  open: number;
  questions: Array<ListQuestion>;
  event?: EventId;
  players?: Array<Player>;
}

/** A page of what a rescue of the database could not rebuild. */
export interface LossesMessage {
  type: "losses";
  v: 1;
  re?: RequestId;
  count: number;
  losses: Array<Loss>;
  next: number | null;
}

/** Whole games, or an event's result. Its text goes on from that of the pieces before it. */
export interface ExportMessage {
  type: "export";
  v: 1;
  re?: RequestId;
  text: string;
  games: number;
  gone?: Array<GameId>;
  damaged?: number;
  next: string | null;
}

/** A part of the text of the export that comes next, which is too long for one line. */
export interface PieceMessage {
  type: "piece";
  v: 1;
  text: string;
}

/** The box's card, date, backups, USB sticks and Wi-Fi. */
export interface BoxMessage {
  type: "box";
  v: 1;
  re?: RequestId;
  bytes: number;
  free_bytes: number;
  now: UnixTime;
  knows_date: boolean;
  backup_age_ms: number | null;
  has_stick: boolean;
  sticks: Array<Stick>;
  wifi: null | Wifi;
  backup_error?: string;
  damage?: string;
  restore_error?: string;
}

export type Opponent = "open" | "guru" | "self";

export type SideChoice = "red" | "blue" | "random";

export type First = "red" | "blue" | "toss";

export type Stall = "draw" | "count";

/** Some of the rule options. Any other key is an error. */
export interface RuleChoices {
  forced_capture?: boolean | null;
  forced_chain?: boolean | null;
  first?: null | First;
  capture_target?: number | null;
  draw_turns?: number | null;
  stall?: null | Stall;
}

export interface ClockChoice {
  base_ms: number;
  increment_ms?: number | null;
}

export type OfferKind = "draw" | "takeback" | "pause" | "rematch";

export type Status = "waiting" | "playing" | "paused" | "finished";

export type Verdict = "red" | "blue" | "draw" | "abort";

export type Side = "red" | "blue";

export type EventFormat = "swiss" | "round-robin" | "knockout";

export interface ListAnswer {
  line: number;
  player: string;
}

export type GameFormat = "text" | "jsonl" | "csv";

export type Reason =
  | "captured_all"
  | "capture_target"
  | "blocked"
  | "no_captures"
  | "more_beads"
  | "resigned"
  | "timeout"
  | "abandoned"
  | "agreed"
  | "aborted";

export type ResultFormat = "html" | "csv" | "text";

export type BoxAction = "switch_off" | "set_date" | "use_stick" | "leave_stick" | "restore";

export interface ServerInfo {
  id: string;
  name: string;
  version: string;
  levels: Array<string>;
  features?: Array<string>;
  pin_stamp?: string;
  level_ratings?: Array<number>;
  count_level_ratings?: Array<number>;
}

export interface Limits {
  line_bytes: number;
  /** 0 for no limit. */
  messages_per_second: number;
  ping_ms: number;
  missed_pings: number;
  reconnect_ms: number;
}

export interface TimeControl {
  base_ms: number;
  increment_ms: number;
}

export interface Defaults {
  rules: RuleChoices;
  clock: null | TimeControl;
  contest_stall?: Stall;
}

export type You = "red" | "blue" | "both";

export interface Turn {
  side: Side;
  path: Array<Point>;
  captured: Array<Point>;
}

export interface Seat {
  /** Null in an imported game. */
  id: string | null;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
  /** The level, if the Guru sits here. */
  guru: string | null;
  connected: boolean;
  /** What is left of an absent player's window. */
  reconnect_ms: number | null;
  bot?: OnlyTrue;
  nodes?: number;
  rating?: number;
  provisional?: OnlyTrue;
  rating_change?: number;
}

/** A free seat is null. */
export interface Seats {
  red: null | Seat;
  blue: null | Seat;
}

export interface Rules {
  forced_capture: boolean;
  forced_chain: boolean;
  first: First;
  capture_target: number;
  draw_turns: number;
  stall: Stall;
}

/** As of this message. */
export interface Clock {
  base_ms: number;
  increment_ms: number;
  red_ms: number;
  blue_ms: number;
  running: null | Side;
}

export interface OpenOffer {
  kind: OfferKind;
  by: Side;
}

export type Pause = "agreed" | "absence" | "restart" | "storage";

export interface Result {
  winner: null | Side;
  reason: Reason;
}

export type RulingKind = "no_show" | "engine_failed" | "organiser";

export interface EventBoard {
  id: EventId;
  name: string;
  round: number;
  board: number;
  round_of?: number;
  tie_break?: OnlyTrue;
}

export interface Player {
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
}

export interface TimedTurn {
  side: Side;
  path: Array<Point>;
  captured: Array<Point>;
  ms: number;
}

export interface Listing {
  game: GameId;
  status: Status;
  players: Seats;
  rules: Rules;
  clock: null | TimeControl;
  ply: number;
  result: null | Result;
  created: UnixTime;
  patient?: OnlyTrue;
  strict?: OnlyTrue;
  rated?: OnlyTrue;
  no_show_ms?: number;
  turn_ms?: number;
  ruling?: RulingKind;
  own_ruling?: OnlyTrue;
  event?: EventBoard;
  start?: Position;
  listed?: OnlyFalse;
}

export type ErrorCode =
  | "bad_json"
  | "bad_request"
  | "unknown_type"
  | "line_too_long"
  | "unsupported_version"
  | "rate_limited"
  | "timeout"
  | "hello_required"
  | "pin_required"
  | "wrong_pin"
  | "bad_token"
  | "locked"
  | "replaced"
  | "server_full"
  | "shutting_down"
  | "no_such_game"
  | "game_full"
  | "too_many_games"
  | "not_seated"
  | "stale_seq"
  | "not_playing"
  | "not_your_turn"
  | "illegal_move"
  | "no_offer"
  | "not_allowed"
  | "storage_unavailable"
  | "internal"
  | "no_such_player"
  | "no_such_event";

export interface Person {
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
  connected: boolean;
  playing: boolean;
  bot: boolean;
  rating: number | null;
  provisional?: OnlyTrue;
  organiser?: OnlyTrue;
  address?: string;
  banned?: OnlyTrue;
  added?: OnlyTrue;
  name_locked?: OnlyTrue;
  twin_of?: string;
  gone?: OnlyTrue;
}

export interface LogEntry {
  number: number;
  time: UnixTime;
  by: null | Player;
  action: string;
  player?: Player;
  other?: Player;
  game?: GameId;
  detail?: string;
  event?: EventId;
}

export type Mistake = "lost_beads" | "lost_win" | "lost_game";

export type Grade = "slip" | "mistake" | "blunder";

export interface ReviewedTurn {
  side: Side;
  score: number;
  mistake?: Mistake;
  beads?: number;
  better?: Array<Point>;
  outlook?: number;
  sealed?: OnlyTrue;
  grade?: Grade;
  cost?: number;
  better_score?: number;
  better_captured?: Array<Point>;
  /** The paths of the turns that punish it. */
  line?: Array<Array<Point>>;
  line_captured?: Array<Array<Point>>;
}

export interface KeyTurns {
  decided: number | null;
  worst: Array<number>;
}

export interface LadderEntry {
  rank: number | null;
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
  rating: number;
  deviation: number;
  games: number;
  provisional: boolean;
}

export interface RatingStep {
  game: null | GameId;
  rating: number;
  change: number;
}

export type EventStatus = "open" | "running" | "finished";

export interface EventState {
  event: EventId;
  name: string;
  date: Date;
  format: EventFormat;
  status: EventStatus;
  round: number;
  rounds: number | null;
  expected_rounds?: number;
  round_of?: number;
  entrants: number;
  games: number;
  rules: Rules;
  clock: TimeControl;
  rated?: OnlyTrue;
  no_show_ms: number;
  turn_ms?: number;
  boards?: number;
  auto_ms?: number;
  paused?: OnlyTrue;
  tie_breaks?: Array<string>;
  real_boards?: OnlyTrue;
  pinned?: OnlyTrue;
  deleted?: OnlyTrue;
  edition: number;
}

export interface Standing {
  rank: number;
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
  points: Points;
  buchholz: Points;
  sonneborn_berger: FinePoints;
  beads: number;
  left?: OnlyTrue;
}

export type Unplayed = "no_show" | "forfeit";

export interface Pairing {
  round: number;
  board: number;
  number: number;
  red: string;
  blue: string | null;
  game: null | GameId;
  score: null | Score;
  unplayed?: Unplayed;
  own_ruling?: OnlyTrue;
  ready?: Array<Side>;
  paused?: OnlyTrue;
  busy?: Array<Side>;
  tie_break?: OnlyTrue;
  winner?: string;
  decided?: string;
}

export interface Fixture {
  round: number;
  board: number;
  side: Side;
  opponent: Player;
  ready: boolean;
  opponent_ready: boolean;
  game: null | GameId;
  round_of?: number;
  tie_break?: OnlyTrue;
}

export interface PlayerCard {
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
  card: Card;
}

export interface ListQuestion {
  line: number;
  name: string;
  same_as?: number;
  players: Array<string>;
}

export interface Loss {
  number: number;
  kind: string;
  event?: EventId;
  event_name?: string;
  round?: number;
  board?: number;
  players: Array<Player>;
  game?: GameId;
}

export interface Stick {
  id: number;
  label: string;
  bytes: number;
  free_bytes: number;
  chosen?: OnlyTrue;
  club?: string;
}

export interface Wifi {
  name: string;
  password: string;
  qr: Array<string>;
  phones?: number;
  most_phones?: number;
}

/** A message that may come unasked. */
export type Push =
  | PingMessage
  | StateMessage
  | ListingMessage
  | ErrorMessage
  | PlayerMessage
  | ChallengeMessage
  | ChallengeClosedMessage
  | AnnouncementMessage
  | NoticeMessage
  | EventMessage
  | EntryMessage;

/** Chosen by the client, and returned as re. A string has at most 64 bytes. */
export type RequestId = number | string;

export type Id = null | RequestId;

export type GameId = string;

export type AnyCaseGameId = string;

export type EventId = string;

/** An id, or a whole name that only one player has. */
export type PlayerChoice = string;

/** An id, or a name that only one event has. */
export type EventChoice = string;

export type Code = string;

export type Card = string;

export type Key = string;

export type Pin = string;

export type GivenPin = string | number;

export type Date = string;

/** Unix milliseconds. */
export type UnixTime = number;

export type OnlyTrue = true;

export type OnlyFalse = false;

export type PlayersRuling = "engine_failed";

export type Board = string;

/** The 45 cells, the side to move and quiet. */
export type Position = string;

/** row * 5 + column. */
export type Point = number;

export type Hop = [Point, Point, Point?];

export type Points = number;

export type FinePoints = number;

export type Score = [Points, Points];

export interface WelcomedPlayer {
  id: string;
  name: string;
  /** The same for names that look alike. */
  looks?: number;
}

/** Tells the refusals of one code apart. Later servers may send more. */
export type Cause =
  | "bad_field"
  | "name_missing"
  | "name_length"
  | "name_characters"
  | "name_reserved"
  | "unknown_level"
  | "position_over"
  | "binary_frame"
  | "no_hello"
  | "no_pong"
  | "address_pins"
  | "all_pins"
  | "server_connections"
  | "address_connections"
  | "address_players"
  | "not_an_id"
  | "unknown_game"
  | "player_games"
  | "server_games"
  | "address_games"
  | "address_new_games"
  | "watched_games"
  | "game_moved_on"
  | "record_changed"
  | "game_waiting"
  | "game_paused"
  | "game_finished"
  | "second_hello"
  | "has_moved"
  | "abort_too_early"
  | "no_claim"
  | "claim_too_early"
  | "not_paused"
  | "pause_ends_by_itself"
  | "opponent_absent"
  | "hint_between_people"
  | "rematch_exists"
  | "no_rematch"
  | "nothing_to_take_back"
  | "guru_plays_on"
  | "host_absent"
  | "offers_declined"
  | "strict_needs_clock"
  | "ambiguous_player"
  | "same_player"
  | "text_length"
  | "text_characters"
  | "wrong_code"
  | "kicked"
  | "merged"
  | "player_challenges"
  | "strict_game"
  | "in_strict_game"
  | "organiser_pause"
  | "banned"
  | "door_closed"
  | "player_banned"
  | "challenge_open"
  | "challenge_declined"
  | "address_codes"
  | "not_challenged"
  | "wrong_key"
  | "not_organiser"
  | "operator_only"
  | "is_organiser"
  | "pin_fixed"
  | "share_a_game"
  | "not_correctable"
  | "no_clock"
  | "time_out_of_range"
  | "name_taken"
  | "list_size"
  | "list_names"
  | "list_empty"
  | "list_columns"
  | "list_row"
  | "key_needed"
  | "has_games"
  | "was_merged"
  | "removed"
  | "not_finished"
  | "player_reviews"
  | "address_reviews"
  | "server_reviews"
  | "not_ratable"
  | "ambiguous_event"
  | "no_such_board"
  | "server_events"
  | "event_full"
  | "address_entrants"
  | "taken_out"
  | "event_begun"
  | "event_finished"
  | "event_paused"
  | "draw_is_made"
  | "not_entered"
  | "too_few_entrants"
  | "board_open"
  | "too_many_rounds"
  | "no_pairing_left"
  | "nothing_to_start"
  | "real_boards"
  | "no_result"
  | "was_played"
  | "round_over"
  | "has_results"
  | "board_in_play"
  | "next_game_begun"
  | "share_a_round"
  | "not_set_up"
  | "no_box"
  | "wrong_secret"
  | "set_up_already"
  | "no_stick"
  | "no_backup"
  | "stick_unusable"
  | "restoring"
  | "box_failed"
  | "game_over"
  | "not_a_point"
  | "path_too_short"
  | "no_bead"
  | "enemy_bead"
  | "not_along_a_line"
  | "occupied"
  | "nothing_to_jump"
  | "capture_is_forced"
  | "other_bead_in_chain"
  | "step_in_chain"
  | "no_open_chain"
  | "chain_is_forced"
  | "turn_already_over";

/** Each request, by its type. */
export interface Requests {
  ping: PingRequest;
  pong: PongRequest;
  hello: HelloRequest;
  bye: ByeRequest;
  create: CreateRequest;
  join: JoinRequest;
  seat_guru: SeatGuruRequest;
  move: MoveRequest;
  end_chain: EndChainRequest;
  turn: TurnRequest;
  resign: ResignRequest;
  abort: AbortRequest;
  claim: ClaimRequest;
  resume: ResumeRequest;
  sync: SyncRequest;
  watch: WatchRequest;
  unwatch: UnwatchRequest;
  hint: HintRequest;
  offer: OfferRequest;
  accept: AcceptRequest;
  decline: DeclineRequest;
  history: HistoryRequest;
  record: RecordRequest;
  list: ListRequest;
  players: PlayersRequest;
  challenge: ChallengeRequest;
  decline_challenge: DeclineChallengeRequest;
  recovery: RecoveryRequest;
  organise: OrganiseRequest;
  admin_players: AdminPlayersRequest;
  admin_games: AdminGamesRequest;
  admin_log: AdminLogRequest;
  admin_grant: AdminGrantRequest;
  admin_revoke: AdminRevokeRequest;
  admin_key: AdminKeyRequest;
  admin_kick: AdminKickRequest;
  admin_ban: AdminBanRequest;
  admin_unban: AdminUnbanRequest;
  admin_door: AdminDoorRequest;
  admin_pin: AdminPinRequest;
  admin_add: AdminAddRequest;
  admin_rename: AdminRenameRequest;
  admin_code: AdminCodeRequest;
  admin_merge: AdminMergeRequest;
  admin_pair: AdminPairRequest;
  admin_result: AdminResultRequest;
  admin_pause: AdminPauseRequest;
  admin_resume: AdminResumeRequest;
  admin_time: AdminTimeRequest;
  admin_announce: AdminAnnounceRequest;
  review: ReviewRequest;
  ratings: RatingsRequest;
  rating_history: RatingHistoryRequest;
  admin_season: AdminSeasonRequest;
  events: EventsRequest;
  event: EventRequest;
  standings: StandingsRequest;
  pairings: PairingsRequest;
  event_enter: EventEnterRequest;
  event_leave: EventLeaveRequest;
  event_ready: EventReadyRequest;
  admin_event_create: AdminEventCreateRequest;
  admin_event_enter: AdminEventEnterRequest;
  admin_event_leave: AdminEventLeaveRequest;
  admin_event_next: AdminEventNextRequest;
  admin_event_start: AdminEventStartRequest;
  admin_event_result: AdminEventResultRequest;
  admin_event_end: AdminEventEndRequest;
  admin_event_pause: AdminEventPauseRequest;
  admin_event_resume: AdminEventResumeRequest;
  event_plan: EventPlanRequest;
  card: CardRequest;
  phone: PhoneRequest;
  step_down: StepDownRequest;
  check_pin: CheckPinRequest;
  admin_cards: AdminCardsRequest;
  admin_remove: AdminRemoveRequest;
  admin_free_name: AdminFreeNameRequest;
  admin_upload: AdminUploadRequest;
  admin_add_list: AdminAddListRequest;
  admin_losses: AdminLossesRequest;
  admin_event_reopen: AdminEventReopenRequest;
  admin_event_change: AdminEventChangeRequest;
  admin_event_delete: AdminEventDeleteRequest;
  export: ExportRequest;
  event_export: EventExportRequest;
  admin_box: AdminBoxRequest;
  admin_box_change: AdminBoxChangeRequest;
}

/** Each message, by its type. */
export interface Messages {
  ping: PingMessage;
  pong: PongMessage;
  welcome: WelcomeMessage;
  state: StateMessage;
  history: HistoryMessage;
  record: RecordMessage;
  games: GamesMessage;
  listing: ListingMessage;
  hint: HintMessage;
  error: ErrorMessage;
  players: PlayersMessage;
  player: PlayerMessage;
  challenge: ChallengeMessage;
  challenge_closed: ChallengeClosedMessage;
  recovery: RecoveryMessage;
  done: DoneMessage;
  door: DoorMessage;
  log: LogMessage;
  announcement: AnnouncementMessage;
  notice: NoticeMessage;
  review: ReviewMessage;
  ratings: RatingsMessage;
  rating_history: RatingHistoryMessage;
  event: EventMessage;
  events: EventsMessage;
  standings: StandingsMessage;
  pairings: PairingsMessage;
  entry: EntryMessage;
  event_plan: EventPlanMessage;
  card: CardMessage;
  cards: CardsMessage;
  phone: PhoneMessage;
  class_list: ClassListMessage;
  losses: LossesMessage;
  export: ExportMessage;
  piece: PieceMessage;
  box: BoxMessage;
}

/** Each message that may come unasked, by its type. */
export interface Pushes {
  ping: PingMessage;
  state: StateMessage;
  listing: ListingMessage;
  error: ErrorMessage;
  player: PlayerMessage;
  challenge: ChallengeMessage;
  challenge_closed: ChallengeClosedMessage;
  announcement: AnnouncementMessage;
  notice: NoticeMessage;
  event: EventMessage;
  entry: EntryMessage;
}

/** What answers a request, by its type. */
export interface Replies {
  ping: PongMessage;
  hello: WelcomeMessage;
  create: StateMessage;
  join: StateMessage;
  seat_guru: StateMessage;
  move: StateMessage;
  end_chain: StateMessage;
  turn: StateMessage;
  resign: StateMessage;
  abort: StateMessage;
  claim: StateMessage;
  resume: StateMessage;
  sync: StateMessage;
  watch: StateMessage;
  unwatch: StateMessage;
  hint: HintMessage;
  offer: StateMessage;
  accept: StateMessage;
  decline: StateMessage;
  history: HistoryMessage;
  record: RecordMessage;
  list: GamesMessage;
  players: PlayersMessage;
  challenge: StateMessage;
  decline_challenge: StateMessage;
  recovery: RecoveryMessage;
  organise: DoneMessage;
  admin_players: PlayersMessage;
  admin_games: GamesMessage;
  admin_log: LogMessage;
  admin_grant: DoneMessage;
  admin_revoke: DoneMessage;
  admin_key: DoneMessage;
  admin_kick: DoneMessage;
  admin_ban: DoneMessage;
  admin_unban: DoneMessage;
  admin_door: DoorMessage;
  admin_pin: DoorMessage;
  admin_add: DoneMessage;
  admin_rename: DoneMessage;
  admin_code: DoneMessage;
  admin_merge: DoneMessage;
  admin_pair: DoneMessage;
  admin_result: DoneMessage;
  admin_pause: DoneMessage;
  admin_resume: DoneMessage;
  admin_time: DoneMessage;
  admin_announce: DoneMessage;
  review: ReviewMessage;
  ratings: RatingsMessage;
  rating_history: RatingHistoryMessage;
  admin_season: DoneMessage;
  events: EventsMessage;
  event: EventMessage;
  standings: StandingsMessage;
  pairings: PairingsMessage;
  event_enter: EntryMessage;
  event_leave: EntryMessage;
  event_ready: EntryMessage;
  admin_event_create: DoneMessage;
  admin_event_enter: DoneMessage;
  admin_event_leave: DoneMessage;
  admin_event_next: DoneMessage;
  admin_event_start: DoneMessage;
  admin_event_result: DoneMessage;
  admin_event_end: DoneMessage;
  admin_event_pause: DoneMessage;
  admin_event_resume: DoneMessage;
  event_plan: EventPlanMessage;
  card: CardMessage;
  phone: PhoneMessage;
  step_down: DoneMessage;
  check_pin: DoneMessage;
  admin_cards: CardsMessage;
  admin_remove: DoneMessage;
  admin_free_name: DoneMessage;
  admin_upload: DoneMessage;
  admin_add_list: ClassListMessage;
  admin_losses: LossesMessage;
  admin_event_reopen: DoneMessage;
  admin_event_change: DoneMessage;
  admin_event_delete: DoneMessage;
  export: ExportMessage;
  event_export: ExportMessage;
  admin_box: BoxMessage;
  admin_box_change: BoxMessage;
}

/** What a paged request lists, by its type. */
export interface Items {
  history: TimedTurn;
  record: string;
  list: Listing;
  players: Person;
  admin_players: Person;
  admin_games: Listing;
  admin_log: LogEntry;
  review: ReviewedTurn;
  ratings: LadderEntry;
  rating_history: RatingStep;
  events: EventState;
  standings: Standing;
  pairings: Pairing;
  admin_losses: Loss;
  export: string;
  event_export: string;
}
