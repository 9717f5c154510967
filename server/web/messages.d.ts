// The protocol's messages, as far as the page reads them. Only `tsc` uses this file.

export type Side = "red" | "blue";
export type Status = "waiting" | "playing" | "paused" | "finished";
export type OfferKind = "draw" | "takeback" | "pause" | "rematch";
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

/** From, to, and the captured point if there is one. */
export type Hop = [number, number, number?];

export interface Turn {
  side: Side;
  path: number[];
  captured: number[];
}

export interface Rules {
  forced_capture: boolean;
  forced_chain: boolean;
  first: Side | "toss";
  capture_target: number;
  draw_turns: number;
  stall: "draw" | "count";
}

export interface TimeControl {
  base_ms: number;
  increment_ms?: number;
}

export interface Named {
  id: string;
  name: string;
}

/** Of someone who has had a rated game. */
export interface Rated {
  rating?: number | null;
  provisional?: boolean;
}

export interface Seat extends Rated {
  id: string | null;
  name: string;
  guru: string | null;
  connected: boolean;
  reconnect_ms: number | null;
  bot?: boolean;
  nodes?: number;
  rating_change?: number;
}

export interface Person extends Named, Rated {
  connected: boolean;
  playing: boolean;
  bot: boolean;
  organiser?: boolean;
  /** These three are for organisers alone. */
  address?: string;
  banned?: boolean;
  added?: boolean;
}

/** What a player agrees to by sitting down. */
export interface Terms {
  rules: Rules;
  clock: TimeControl | null;
  /** A set position. A state does not have it. */
  start?: string;
  patient?: boolean;
  strict?: boolean;
  rated?: boolean;
  no_show_ms?: number;
  turn_ms?: number;
}

/** What a listing and a state have in common. */
export interface Summary extends Terms {
  game: string;
  status: Status;
  players: Record<Side, Seat | null>;
  ply: number;
  result: { winner: Side | null; reason: Reason } | null;
  ruling?: "no_show" | "engine_failed" | "organiser";
  own_ruling?: boolean;
  event?: Named & { round: number; board: number };
  listed?: boolean;
  kept_for?: Named;
  declined?: boolean;
}

export interface Listing extends Summary {
  /** Unix milliseconds: 0 if unknown, and a midnight in UTC if only the day is known. */
  created: number;
}

export interface State extends Summary {
  you: Side | "both" | null;
  seq: number;
  board: string;
  turn: Side;
  quiet: number;
  chain: number | null;
  legal: Hop[];
  can_end_chain: boolean;
  last: Turn | null;
  clock: (TimeControl & { red_ms: number; blue_ms: number; running: Side | null }) | null;
  offer: { kind: OfferKind; by: Side } | null;
  pause: "agreed" | "absence" | "restart" | "storage" | null;
  claim_ms: number | null;
  abort_ms?: number;
  turn_left_ms?: number;
  paused_by_organiser?: boolean;
  rematch: string | null;
  /** Added by the page: when the message came, which its durations count from. */
  received: number;
  /** Added by the page: which of its connections brought it. */
  link: number;
  /** Added by the page: the player's table closed, and not by their hand. */
  lapsed?: boolean;
}

export interface Welcome {
  player: Named;
  token: string;
  organiser?: boolean;
  server: {
    id: string;
    name: string;
    levels: string[];
    level_ratings?: number[];
    features?: string[];
    pin_stamp?: string;
  };
  limits: {
    ping_ms: number;
    missed_pings: number;
    reconnect_ms: number;
    messages_per_second: number;
  };
  defaults: { rules: Partial<Rules>; clock: TimeControl | null };
  games: string[];
}

export interface Challenge extends Terms {
  game: string;
  from: Named;
  /** The recipient's. */
  side: Side;
  /** Added by the page: an earlier connection brought it too. */
  again?: boolean;
}

export interface Announcement {
  text: string;
  /** Added by the page, as to a state. */
  received: number;
}

export interface Notice {
  action: string;
  player?: Named;
  game?: string;
  event?: string;
  /** Added by the page, as to a state. */
  received: number;
  /** Added by the page, where two states show it: whose clock was changed, and which way. */
  shift?: { side: Side; added: boolean };
}

export interface LogEntry {
  number: number;
  time: number;
  /** Null for the operator. */
  by: Named | null;
  action: string;
  player?: Named;
  other?: Named;
  game?: string;
  event?: string;
  detail?: string;
}

export interface Door {
  open: boolean;
  pin: string | null;
}

export interface Hint {
  seq: number;
  path: number[];
  threatened: number[];
}

/** What the Guru makes of one turn. A marked one has the last three fields. */
export interface Verdict {
  side: Side;
  /** After the turn, for the side that played it. */
  score: number;
  mistake?: string;
  beads?: number;
  better?: number[];
}

export interface Rung extends Named {
  rank: number | null;
  rating: number;
  games: number;
  provisional: boolean;
}

export interface RatingStep {
  game: string | null;
  /** After it. */
  rating: number;
  change: number;
}

export type Format = "swiss" | "round-robin" | "knockout";

export interface Tournament extends Terms {
  event: string;
  name: string;
  date: string;
  format: Format;
  status: "open" | "running" | "finished";
  round: number;
  rounds: number | null;
  entrants: number;
  games: number;
  clock: TimeControl;
  no_show_ms: number;
  boards?: number;
  auto_ms?: number;
  paused?: boolean;
  edition: number;
}

export interface Standing extends Named {
  rank: number;
  points: number;
  buchholz: number;
  sonneborn_berger: number;
  beads: number;
  left?: boolean;
}

/** One game of an event. */
export interface Pairing {
  round: number;
  board: number;
  number: number;
  red: string;
  blue: string | null;
  game: string | null;
  score: [red: number, blue: number] | null;
  unplayed?: "no_show" | "forfeit";
  own_ruling?: boolean;
  paused?: boolean;
  ready?: Side[];
}

export interface Fixture {
  round: number;
  board: number;
  side: Side;
  opponent: Named;
  ready: boolean;
  opponent_ready: boolean;
  game: string | null;
}

/** Where the player stands in an event. */
export interface Entry {
  event: string;
  name: string;
  status: Tournament["status"];
  entered: boolean;
  round: number;
  fixture: Fixture | null;
  bye?: boolean;
  paused?: boolean;
}

export interface Failure {
  code: string;
  cause?: string;
  game?: string;
  limit?: number;
  tries_left?: number;
  retry_ms?: number;
  /** Added by the page, as to a state. */
  received?: number;
}

/** The reply to each request. */
export interface Replies
  extends
    Record<StateRequest, State>,
    Record<PlayerRequest, { player: Named }>,
    Record<GameRequest, { game: string }>,
    Record<EventRequest, { event: string }>,
    Record<`event_${"enter" | "leave" | "ready"}`, Entry> {
  hello: Welcome;
  hint: Hint;
  list: { games: Listing[]; next: number | null };
  history: { start: string; turns: Turn[]; next: number | null };
  review: { done: boolean; turns: Verdict[]; next: number | null };
  record: { text: string; next: number | null };
  players: { players: Person[]; next: number | null };
  recovery: { code: string; token?: string };
  organise: object;
  admin_players: Replies["players"];
  admin_games: Replies["list"];
  admin_log: { entries: LogEntry[]; next: number | null };
  admin_door: Door;
  admin_pin: Door;
  admin_code: { player: Named; code: string };
  admin_announce: object;
  admin_season: object;
  ratings: { season: number; players: Rung[]; next: number | null };
  rating_history: { games: number; steps: RatingStep[]; next: number | null };
  events: { events: Tournament[]; next: number | null };
  event: Tournament;
  standings: { edition: number; standings: Standing[]; next: number | null };
  pairings: { edition: number; pairings: Pairing[]; next: number | null };
}

export type PlayerRequest = `admin_${"kick" | "ban" | "unban" | "add" | "rename" | "merge"}`;
export type GameRequest = `admin_${"pair" | "result" | "pause" | "resume" | "time"}`;
export type EventRequest =
  `admin_event_${"create" | "enter" | "leave" | "next" | "start" | "result" | "pause" | "resume" | "end"}`;

export type StateRequest =
  | "create"
  | "challenge"
  | "decline_challenge"
  | "join"
  | "seat_guru"
  | "move"
  | "end_chain"
  | "resign"
  | "abort"
  | "claim"
  | "resume"
  | "offer"
  | "accept"
  | "decline"
  | "sync"
  | "watch"
  | "unwatch";
