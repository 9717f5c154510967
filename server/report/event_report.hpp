// An event with its standings and pairings, whether read from a server or from its database.
#pragma once

#include <map>
#include <span>

#include "battisi/protocol/tournaments.hpp"

namespace battisi::report {

// That a flag takes. Latecomers add rounds to a round robin, so no format fixes it.
inline constexpr int max_round_number = 10000;

// An estimate of strength from an event's games, and the interval in which it probably lies.
struct Elo {
  int value = 0;
  int low = 0;
  int high = 0;
};

struct EventReport {
  protocol::EventState state;
  std::vector<protocol::Standing> standings;
  std::vector<protocol::Pairing> pairings;
  std::map<std::string, Elo> elo{};  // By entrant. If it has any, the standings get a column.
  std::string verdict{};  // A printable sentence, to stand where the winner would be named.

  // An entrant's place in `standings`. Throws if a damaged pairing has named a stranger.
  std::size_t row_of(const std::string& entrant) const;
};

// The games of two entrants in one round, or a bye. It points into a report.
struct BoardGames {
  std::span<const protocol::Pairing> games;  // At least one.

  const protocol::Pairing& first() const { return games.front(); }
  bool is_bye() const { return !first().blue; }
  // The first without a score, or null.
  const protocol::Pairing* next_game() const;
  bool has_score() const;
  bool has_own_ruling() const;
  protocol::Points points_of(const std::string& entrant) const;
  // Why, if none of its games was played.
  std::optional<protocol::Unplayed> unplayed() const;
};

std::vector<BoardGames> boards_in(const EventReport& report);

// What to call an event's entrants: by name, and with the id where two names look the same.
class EntrantNames {
 public:
  explicit EntrantNames(std::span<const protocol::Standing> standings);

  // Printable. The id itself, if the standings lack it.
  std::string of(const std::string& entrant) const;

 private:
  std::map<std::string, std::string> names_;
};

// Printable, and such that no player can pass for the Guru.
std::string entrant_text(const std::string& id, const std::string& name);

}  // namespace battisi::report
