// Events: Swiss, round robin and knockout tournaments. A server has them if ServerInfo::features
// has "events".
//
// An `event` in a request is an id such as "e3", or a name that only one event has. An entrant's id
// is a player's, or such as "guru:easy".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

inline constexpr std::size_t max_event_name_code_points = 60;
inline constexpr int max_entrants = 256;
inline constexpr int max_round_robin_entrants = 64;
inline constexpr int max_swiss_rounds = 50;
inline constexpr int max_swiss_games = 300;  // Its rounds, times the games of a pairing.
inline constexpr int max_games_of_pairing = 100;
inline constexpr int max_openings = max_games_of_pairing / 2;
inline constexpr Millis longest_break = std::chrono::hours{24};

enum class EventFormat : std::uint8_t { swiss, round_robin, knockout };
constexpr auto names_of(EventFormat) { return words("swiss", "round-robin", "knockout"); }

// An event is `open` until its first round is paired.
enum class EventStatus : std::uint8_t { open, running, finished };
constexpr auto names_of(EventStatus) { return words("open", "running", "finished"); }

// Why a game has a score without having been played: who did not come, or had left the event.
enum class Unplayed : std::uint8_t { no_show, forfeit };
constexpr auto names_of(Unplayed) { return words("no_show", "forfeit"); }

// On the wire it is a number of points, such as 2.5.
struct Points {
  int halves = 0;

  auto operator<=>(const Points&) const = default;
};

// Likewise, of a tie-break that has quarters.
struct FinePoints {
  std::int64_t quarters = 0;

  auto operator<=>(const FinePoints&) const = default;
};

// Red's and Blue's, as a list of two.
using Score = BySide<Points>;

// Each flag is true or nothing.
struct EventState {
  static constexpr std::string_view type = "event";
  static constexpr auto about = "An event in brief. Also pushed, after an events with follow.";
  static constexpr bool pushed = true;

  std::string event;  // Its id.
  std::string name;
  std::string date;  // "2026-03-09"
  EventFormat format = EventFormat::swiss;
  EventStatus status = EventStatus::open;
  int round = 0;              // The latest that is paired.
  std::optional<int> rounds;  // In all, as far as that is known.
  int entrants = 0;           // Those who have left included.
  int games = 1;              // Of each pairing.
  Rules rules;
  TimeControl clock;
  Millis no_show{};
  std::optional<Millis> turn_limit;
  std::optional<bool> rated;
  std::optional<int> boards;         // In play at once, at most.
  std::optional<Millis> auto_break;  // If it runs by itself.
  std::optional<bool> paused;
  // Changes whenever the standings or the pairings do. Pages with the same edition fit together.
  std::int64_t edition = 0;
  // What decides between equal points, in order: keys of a Standing. An EventsPage has no room for
  // them, and an older server sends none.
  std::optional<std::vector<std::string>> tie_breaks{};
  std::optional<int> expected_rounds{};  // While `rounds` is unknown: if it began now.
  std::optional<bool> real_boards{};     // No game starts here, and `clock` is not in use.
  std::optional<bool> pinned{};          // To the wall. At most one event is.
  std::optional<bool> deleted{};         // In its last push.
  // Of a knockout: the places in its latest round, so 2 in the final. Each round before has twice
  // as many. An EventsPage lacks it for one that is finished.
  std::optional<int> round_of{};

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_id);
    io.always("name", self.name);
    io.always("date", self.date, wire::Note{"date"});
    io.always("format", self.format);
    io.always("status", self.status);
    io.always("round", self.round, wire::from_zero);
    io.always("rounds", self.rounds, wire::from_zero);
    io.if_set("expected_rounds", self.expected_rounds, wire::from_one);
    io.if_set("round_of", self.round_of, wire::from_one);
    io.always("entrants", self.entrants, wire::Note{.least = 0, .most = max_entrants});
    io.always("games", self.games, wire::Note{.least = 1, .most = max_games_of_pairing});
    io.always("rules", self.rules);
    io.always("clock", self.clock);
    io.if_set("rated", self.rated);
    io.if_set("no_show_ms", self.no_show, wire::no_show_range);
    io.if_set("turn_ms", self.turn_limit, wire::turn_limit_range);
    io.if_set("boards", self.boards, wire::from_one);
    io.if_set("auto_ms", self.auto_break);
    io.if_set("paused", self.paused);
    io.if_set("tie_breaks", self.tie_breaks);
    io.if_set("real_boards", self.real_boards);
    io.if_set("pinned", self.pinned);
    io.if_set("deleted", self.deleted);
    io.always("edition", self.edition);
  }
};

struct EventsPage {
  static constexpr std::string_view type = "events";
  static constexpr auto about = "A page of events, newest first.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_events = 5;  // So that the longest page fits a line.

  std::vector<EventState> events;
  std::optional<std::int64_t> next;

  static void fields(auto& io, auto& self) {
    io.always("events", self.events);
    io.always("next", self.next);
  }
};

struct Standing {
  int rank = 0;
  std::string id;
  std::string name;
  Points points;
  Points buchholz;
  FinePoints sonneborn_berger;
  int beads = 0;             // Captured, less lost.
  std::optional<bool> left;  // True of someone who is paired no more, or nothing.
  std::optional<Looks> looks{};

  static void fields(auto& io, auto& self) {
    io.always("rank", self.rank, wire::from_one);
    io.always("id", self.id);
    io.always("name", self.name);
    io.if_set("looks", self.looks, wire::looks);
    io.always("points", self.points);
    io.always("buchholz", self.buchholz);
    io.always("sonneborn_berger", self.sonneborn_berger);
    io.always("beads", self.beads);
    io.if_set("left", self.left);
  }
};

// In an open event, in the order of entering.
struct StandingsPage {
  static constexpr std::string_view type = "standings";
  static constexpr auto about =
      "A page of standings, best first. Pages of one edition fit together.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_standings = 12;

  std::string event;
  std::int64_t edition = 0;
  std::vector<Standing> standings;
  std::optional<std::uint32_t> next;

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_id);
    io.always("edition", self.edition);
    io.always("standings", self.standings);
    io.always("next", self.next);
  }
};

// One game. The games of two entrants in one round have the same board, and follow each other.
struct Pairing {
  int round = 0;
  int board = 0;
  int number = 1;  // Among the games of its board.
  std::string red;
  std::optional<std::string> blue;  // Nothing for a bye.
  std::optional<GameId> game;       // From when it starts.
  std::optional<Score> score;
  std::optional<Unplayed> unplayed;
  std::optional<bool> own_ruling;  // An organiser who played in it set the score.
  // Of the next game of a board that has not started: who is ready, if anyone is.
  std::optional<std::vector<Side>> ready;
  std::optional<bool> paused;  // True while its game is, or nothing.
  // Like `ready`: whom it waits for, since they are at a game of another event.
  std::optional<std::vector<Side>> busy{};
  std::optional<bool> tie_break{};  // True of the game that a knockout's tied board adds.
  // On the last game of a knockout's board, once it is settled: who goes through, if anyone does,
  // and by what: score, tie_break, beads, seed, bye, forfeit or nobody. More words may come.
  std::optional<std::string> winner{};
  std::optional<std::string> decided{};

  static void fields(auto& io, auto& self) {
    io.always("round", self.round, wire::from_one);
    io.always("board", self.board, wire::from_one);
    io.always("number", self.number, wire::from_one);
    io.always("red", self.red);
    io.always("blue", self.blue);
    io.always("game", self.game, wire::game_id);
    io.always("score", self.score);
    io.if_set("unplayed", self.unplayed);
    io.if_set("own_ruling", self.own_ruling);
    io.if_set("ready", self.ready);
    io.if_set("paused", self.paused);
    io.if_set("busy", self.busy);
    io.if_set("tie_break", self.tie_break);
    io.if_set("winner", self.winner);
    io.if_set("decided", self.decided);
  }
};

// By round, board and number.
struct PairingsPage {
  static constexpr std::string_view type = "pairings";
  static constexpr auto about = "A page of an event's games. blue is null for a bye.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_pairings = 18;

  std::string event;
  std::int64_t edition = 0;
  std::vector<Pairing> pairings;
  std::optional<std::uint32_t> next;

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_id);
    io.always("edition", self.edition);
    io.always("pairings", self.pairings);
    io.always("next", self.next);
  }
};

// An entrant's next game, or the one that they are playing.
struct Fixture {
  int round = 0;
  int board = 0;
  Side side = Side::red;
  Player opponent;
  bool ready = false;
  bool opponent_ready = false;
  std::optional<GameId> game;     // Once it has started.
  std::optional<int> round_of{};  // This and the next are as in an EventBoard.
  std::optional<bool> tie_break{};

  bool operator==(const Fixture&) const = default;

  static void fields(auto& io, auto& self) {
    io.always("round", self.round, wire::from_one);
    io.always("board", self.board, wire::from_one);
    io.always("side", self.side);
    io.always("opponent", self.opponent);
    io.always("ready", self.ready);
    io.always("opponent_ready", self.opponent_ready);
    io.always("game", self.game, wire::game_id);
    io.if_set("round_of", self.round_of, wire::from_one);
    io.if_set("tie_break", self.tie_break);
  }
};

// An entrant gets one whenever it changes, and after each Welcome while the event is unfinished.
struct Entry {
  static constexpr std::string_view type = "entry";
  static constexpr auto about = "Where the recipient stands in an event.";
  static constexpr bool pushed = true;

  std::string event;
  std::string name;
  EventStatus status = EventStatus::open;
  bool entered = false;  // False once they have left, or are knocked out.
  int round = 0;
  std::optional<Fixture> fixture;
  std::optional<bool> bye;            // True if they have no opponent in this round, or nothing.
  std::optional<bool> paused;         // True while an organiser has paused the event, or nothing.
  std::optional<bool> real_boards{};  // These are as in EventState.
  std::optional<bool> deleted{};

  bool operator==(const Entry&) const = default;

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_id);
    io.always("name", self.name);
    io.always("status", self.status);
    io.always("entered", self.entered);
    io.always("round", self.round, wire::from_zero);
    io.always("fixture", self.fixture);
    io.if_set("bye", self.bye);
    io.if_set("paused", self.paused);
    io.if_set("real_boards", self.real_boards);
    io.if_set("deleted", self.deleted);
  }
};

struct EventPlan {
  static constexpr std::string_view type = "event_plan";
  static constexpr auto about = "How long such an event would be, and how many it could take.";
  static constexpr bool pushed = false;

  int rounds = 0;  // With as many of the entrants as it takes.
  int most_entrants = 0;

  static void fields(auto& io, auto& self) {
    io.always("rounds", self.rounds, wire::from_one);
    io.always("most_entrants", self.most_entrants, wire::Note{.least = 2, .most = max_entrants});
  }
};

namespace request {

struct PlanEvent {
  static constexpr std::string_view type = "event_plan";
  static constexpr auto about = "Asks what an event with these terms would be like.";
  using Reply = EventPlan;
  static constexpr bool repeatable = true;

  EventFormat format = EventFormat::swiss;
  int entrants = 2;
  std::optional<int> rounds;  // These are as in admin::CreateEvent.
  std::optional<int> games;

  static void fields(auto& io, auto& self) {
    io.always("format", self.format);
    io.always("entrants", self.entrants, wire::Range{2, 1'000'000});
    io.if_set("rounds", self.rounds, wire::Range{1, max_swiss_rounds});
    io.if_set("games", self.games, wire::Range{1, max_games_of_pairing});
  }
};

struct Events {
  static constexpr std::string_view type = "events";
  static constexpr auto about = "Asks for a page of events, newest first.";
  using Reply = EventsPage;
  static constexpr bool repeatable = true;

  std::optional<std::int64_t> cursor;  // EventsPage::next of the page before.
  std::optional<bool> follow;    // From true until false, each change is pushed as an EventState.
  std::optional<bool> pinned{};  // True lists only the one that is pinned to the wall.

  static void fields(auto& io, auto& self) {
    io.if_set("cursor", self.cursor);
    io.if_set("follow", self.follow);
    io.if_set("pinned", self.pinned);
  }
};

struct Event {
  static constexpr std::string_view type = "event";
  static constexpr auto about = "Asks for one event in brief.";
  using Reply = EventState;
  static constexpr bool repeatable = true;

  std::string event;
};

struct Standings {
  static constexpr std::string_view type = "standings";
  static constexpr auto about = "Asks for a page of an event's standings.";
  using Reply = StandingsPage;
  static constexpr bool repeatable = true;

  std::string event;
  std::optional<std::uint32_t> from;  // The `next` of the page before.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.if_set("from", self.from);
  }
};

struct Pairings {
  static constexpr std::string_view type = "pairings";
  static constexpr auto about = "Asks for a page of an event's games, of one round or of all.";
  using Reply = PairingsPage;
  static constexpr bool repeatable = true;

  std::string event;
  std::optional<int> round;  // By default every round so far.
  std::optional<std::uint32_t> from;
  std::optional<std::string> entrant{};  // An id, for only the games of that one.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.if_set("round", self.round);
    io.if_set("from", self.from);
    io.if_set("entrant", self.entrant);
  }
};

// The sender may return if they left, or were withdrawn for not coming.
struct EnterEvent {
  static constexpr std::string_view type = "event_enter";
  static constexpr auto about = "Enters an open event, or returns to one.";
  using Reply = Entry;
  static constexpr bool repeatable = true;

  std::string event;
};

// Games that have not begun are forfeited.
struct LeaveEvent {
  static constexpr std::string_view type = "event_leave";
  static constexpr auto about = "Leaves an event. A game in play goes on.";
  using Reply = Entry;
  static constexpr bool repeatable = false;

  std::string event;
};

// For a client whose Hello had `says_ready`. It holds for the sender's present board.
struct ReadyForBoard {
  static constexpr std::string_view type = "event_ready";
  static constexpr auto about = "Says whether the sender is ready for their board.";
  using Reply = Entry;
  static constexpr bool repeatable = false;

  std::string event;
  std::optional<bool> ready;  // False takes it back.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.if_set("ready", self.ready);
  }
};

}  // namespace request
}  // namespace battisi::protocol
