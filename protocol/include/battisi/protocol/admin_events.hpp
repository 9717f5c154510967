// What organisers ask about events, as admin_requests.hpp has the rest.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/admin_requests.hpp"
#include "battisi/protocol/tournaments.hpp"

namespace battisi::protocol::admin {

// Its games are strict.
struct CreateEvent {
  static constexpr std::string_view type = "admin_event_create";
  static constexpr auto about = "Makes an open event.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string name;  // Up to max_event_name_code_points.
  EventFormat format = EventFormat::swiss;
  TimeControl clock;          // Real boards need none: leave it as it is made.
  std::optional<int> rounds;  // Of a Swiss. By default they follow from the number of entrants.
  std::optional<int> games;   // Of each pairing. By default 1, or 2 for each opening.
  std::optional<std::vector<Position>> openings;  // Every pairing plays each from both sides.
  std::optional<int> boards;                      // In play at once, at most.
  std::optional<RuleChoices> rules;               // These are as in request::Create.
  std::optional<Millis> no_show;
  std::optional<Millis> turn_limit;
  std::optional<bool> rated;
  // After the first, each round is paired this long after the last result. A board that is not
  // ready starts this long after it was paired.
  std::optional<Millis> auto_break;
  std::optional<std::string> date;    // "2026-03-09". By default the server's, in UTC.
  std::optional<bool> real_boards{};  // No game starts here, and organisers give the results.

  static void fields(auto& io, auto& self) {
    io.always("name", self.name, wire::Note{.least = 1});
    io.always("format", self.format);
    io.if_set("clock", self.clock);
    io.if_set("rounds", self.rounds, wire::Range{1, max_swiss_rounds});
    io.if_set("games", self.games, wire::Range{1, max_games_of_pairing});
    io.if_set("openings", self.openings, wire::Note{.most = max_openings});
    io.if_set("boards", self.boards, wire::Range{1, max_entrants / 2});
    io.if_set("rules", self.rules);
    io.if_set("rated", self.rated);
    io.if_set("no_show_ms", self.no_show, wire::no_show_range);
    io.if_set("turn_ms", self.turn_limit, wire::turn_limit_range);
    io.if_set("auto_ms", self.auto_break, wire::Range{0, longest_break.count()});
    io.if_set("date", self.date, wire::Note{"date"});
    io.if_set("real_boards", self.real_boards);
  }
};

// It also brings back those who have left.
struct EnterPlayers {
  static constexpr std::string_view type = "admin_event_enter";
  static constexpr auto about =
      "Enters all of them or none. Each is a player, or guru:LEVEL[,nodes=N].";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  std::vector<std::string> players;  // Each is a player, "guru:easy" or "guru:easy,nodes=1000".

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.always("players", self.players, wire::Note{.least = 1, .most = max_entrants});
  }
};

// As request::LeaveEvent, but they cannot return by themselves.
struct RemoveEntrant {
  static constexpr std::string_view type = "admin_event_leave";
  static constexpr auto about = "Takes an entrant out.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  std::string player;

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.always("player", self.player);
  }
};

struct NextRound {
  static constexpr std::string_view type = "admin_event_next";
  static constexpr auto about = "Pairs the next round.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
};

// It also ends a board's pause after a restart.
struct StartBoards {
  static constexpr std::string_view type = "admin_event_start";
  static constexpr auto about = "Starts a board, or all that wait, whoever is ready.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  std::optional<int> board;  // Of the latest round. By default all that wait.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.if_set("board", self.board);
  }
};

struct ScoreBoard {
  static constexpr std::string_view type = "admin_event_result";
  static constexpr auto about = "Scores a game that is not in play, or corrects its score.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  int board = 0;
  Verdict result = Verdict::abort;
  std::optional<int> round;       // By default the latest.
  std::optional<int> number;      // By default the board's first game without a score, or its last.
  std::optional<bool> forfeit{};  // The loser did not come; with `abort`, neither did.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.always("board", self.board);
    io.always("result", self.result);
    io.if_set("round", self.round);
    io.if_set("number", self.number);
    io.if_set("forfeit", self.forfeit);
  }
};

// Either player who had left is brought back, and a finished event runs again.
struct ReopenBoard {
  static constexpr std::string_view type = "admin_event_reopen";
  static constexpr auto about = "Takes back the score of a game that was not played out here.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  int board = 0;
  std::optional<int> round;   // By default the latest.
  std::optional<int> number;  // By default the last with a score, or all that a leaver forfeited.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.always("board", self.board);
    io.if_set("round", self.round);
    io.if_set("number", self.number);
  }
};

struct EndEvent {
  static constexpr std::string_view type = "admin_event_end";
  static constexpr auto about = "Finishes an event as it stands.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  std::optional<bool> abort_games{};  // Those in play, which otherwise make it refuse.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.if_set("abort_games", self.abort_games);
  }
};

struct ChangeEvent {
  static constexpr std::string_view type = "admin_event_change";
  static constexpr auto about = "Changes whichever of an event's terms are given, or none of them.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
  std::optional<std::string> name;
  std::optional<int> rounds;  // With more, a finished Swiss runs again.
  std::optional<bool> real_boards;
  std::optional<bool> pinned;  // To the wall, in place of any other.

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.if_set("name", self.name, wire::Note{.least = 1});
    io.if_set("rounds", self.rounds, wire::Range{1, max_swiss_rounds});
    io.if_set("real_boards", self.real_boards);
    io.if_set("pinned", self.pinned);
  }
};

struct DeleteEvent {
  static constexpr std::string_view type = "admin_event_delete";
  static constexpr auto about = "Deletes an event that has no result, and no game in play.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
};

struct PauseEvent {
  static constexpr std::string_view type = "admin_event_pause";
  static constexpr auto about = "Pauses an event's games, and starts no more.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
};

struct ResumeEvent {
  static constexpr std::string_view type = "admin_event_resume";
  static constexpr auto about = "Ends an event's pause.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::string event;
};

}  // namespace battisi::protocol::admin
