// The package's interface. docs/clients.md is its manual.
import type * as wire from "./wire.js";

export type * from "./wire.js";

/**
 * Connects to `HOST[:PORT]`, or to a browser address such as `http://192.168.1.20:16032/#k=0427`.
 * It resolves once the player's games are known, and otherwise fails with a `Refusal`.
 */
export function connect(address: string, options: Options): Promise<Client>;

/** The fields of `hello`: a `name` and the `pin`, or the `token` of an earlier visit. */
export interface Options extends Fields<"hello"> {
  /** The wait before dialling again. It starts at 250 and doubles. */
  first_retry_ms?: number;
  /** Where the doubling ends: 3000. */
  longest_retry_ms?: number;
}

export interface Client {
  /** The latest. */
  readonly welcome: Received<wire.WelcomeMessage>;
  /** Give it to a later `connect`, to be the same player. */
  readonly token: string;
  /** The latest state of each game that the player sits in or watches, by its id. */
  readonly games: ReadonlyMap<string, State>;

  /** The reply, or else a `Refusal`. During an outage the request waits. */
  ask<T extends Asked>(type: T, ...fields: Given<T>): Promise<Received<wire.Replies[T]>>;

  /** The items of every page. Those of standings and pairings are all of one edition. */
  all<T extends keyof wire.Items>(
    type: T,
    ...fields: Given<T>
  ): AsyncGenerator<wire.Items[T], void>;

  /** Plays one of `state.legal`, or with null ends a chain, unless the game has moved on. */
  move(state: Pick<State, "game" | "seq">, hop: Readonly<wire.Hop> | null): Promise<void>;

  /** Listens until the signal aborts, or the function that it returns is called. */
  on<K extends keyof Events>(
    name: K,
    listener: (value: Events[K]) => void,
    signal?: AbortSignal,
  ): () => void;

  /** First waits up to 2 s for the replies that are due. It gives up no seat. */
  close(): Promise<void>;
}

export interface Events extends Pushed {
  /** A game in `games` has a new state, which may also be a reply. */
  state: State;
  /** The player can move: once for each `seq`, and again after `illegal_move`. */
  turn: State;
  /** A game in `games` has finished. */
  end: State;
  /** The id of a game that the server no longer has. */
  gone: string;
  /** After each welcome. */
  connected: Client["welcome"];
  /** The link broke, and the client is on its way back. */
  disconnected: Refusal;
  /** For good: null after `close`. A refusal that nobody listens for is thrown. */
  closed: Refusal | null;
}

export class Refusal extends Error {
  constructor(failure: Failure);
  readonly code: Failure["code"];
  /** Tells the refusals of one code apart. */
  readonly cause: Failure["cause"];
  /** All that the server said, such as `retry_ms`. */
  readonly failure: Failure;
}

/** An error of the server's, or `offline`. Later servers may have more codes and causes. */
export interface Failure extends Partial<Omit<Received<wire.ErrorMessage>, "code" | "cause">> {
  code: wire.ErrorCode | "offline" | (string & {});
  cause?: wire.Cause | (string & {});
}

/** With the `Date.now()` of its arrival, which its clocks and other durations count from. */
export type Received<Message> = Message & { received: number };
export type State = Received<wire.StateMessage>;
export type Fields<T extends keyof wire.Requests> = Omit<wire.Requests[T], "type" | "v" | "id">;

type Asked = Exclude<keyof wire.Replies, "hello">;
type Given<T extends keyof wire.Requests> =
  {} extends Fields<T> ? [fields?: Fields<T>] : [fields: Fields<T>];
type Pushed = { [T in Exclude<keyof wire.Pushes, "ping" | "piece">]: Received<wire.Pushes[T]> };

export const STANDARD_RULES: Readonly<wire.Rules>;

/** The length of a state's `board`, in which a point's number is its index. */
export const CELLS: number;
/** The numbers of the 37 points. */
export const POINTS: readonly wire.Point[];
/** The two ends of every straight line. */
export const LINES: readonly (readonly wire.Point[])[];

/** Where to draw a point: x is within ±256 and y, which grows downwards, within ±350. */
export function placeOf(point: wire.Point, bottom?: wire.Side): { x: number; y: number };
/** "c4" for 17. */
export function pointName(point: wire.Point): string;
/** Whose bead is there. */
export function sideAt(board: wire.Board, point: wire.Point): wire.Side | null;
export function opponentOf(side: wire.Side): wire.Side;
/** Those of a state's `last`, or of a turn of a `history`. */
export function hopsOf(turn: Pick<wire.Turn, "path" | "captured">): wire.Hop[];
/** The board after a hop, which it does not judge. */
export function afterHop(board: wire.Board, hop: Readonly<wire.Hop>): wire.Board;
