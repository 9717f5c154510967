// The protocol's generated types, and what the page adds to them. Only `tsc` uses this file.
import type * as wire from "../../protocol/js/wire";

export type { Failure } from "../../protocol/js/battisi";
export type * from "../../protocol/js/wire";
export type {
  BoxMessage as Box,
  DoorMessage as Door,
  EntryMessage as Entry,
  EventFormat as Format,
  EventState as Tournament,
  LadderEntry as Rung,
  Player as Named,
  ReviewedTurn as Verdict,
} from "../../protocol/js/wire";

type Body<Message> = Omit<Message, "v" | "type" | "re">;

/** When the message came, which its durations count from. */
type Received = { received: number };

export type Rated = Partial<Pick<wire.Person, "rating"> & Pick<wire.LadderEntry, "provisional">>;

/** The server leaves out the rules that are standard, where a request may give null. */
export type Welcome = wire.WelcomeMessage & { defaults: { rules: Partial<wire.Rules> } };

/** What a player agrees to by sitting down. */
export type Terms = Omit<Body<wire.ChallengeMessage>, "game" | "from" | "side">;

/** A listing or a state. */
export type Summary = Omit<wire.Listing, "created"> & Pick<State, "kept_for" | "declined">;

export interface State extends Body<wire.StateMessage>, Received {
  /** Which of the page's connections brought it. */
  link: number;
  /** The player's table closed, and not by their hand. */
  lapsed?: boolean;
  /** Both players use this phone, and `you` is the one whose say it is. */
  together?: boolean;
}

export interface Challenge extends Body<wire.ChallengeMessage> {
  /** An earlier connection brought it too. */
  again?: boolean;
}

export type Announcement = Body<wire.AnnouncementMessage> & Received;

export interface Notice extends Body<wire.NoticeMessage>, Received {
  /** Where two states show it: whose clock was changed, and which way. */
  shift?: { side: wire.Side; added: boolean };
}

type AnsweredBy<Message> = {
  [T in keyof wire.Replies]: wire.Replies[T] extends Message ? T : never;
}[keyof wire.Replies];

export type StateRequest = AnsweredBy<wire.StateMessage>;

/** Of a `done`, read only the fields that the request is about. */
export type Replies = Omit<wire.Replies, StateRequest> &
  Record<StateRequest, State> &
  Record<AnsweredBy<wire.DoneMessage>, Required<wire.DoneMessage>> & { hello: Welcome };
