// Which games a command is about.
#pragma once

#include <vector>

#include "server/records/records.hpp"

namespace battisi::archive {

// A player of this server, or else everyone with a name, whatever the case of its ASCII letters.
struct Who {
  std::optional<records::PlayerId> id;
  std::string name;

  // "p7" is an id, and anything else a name.
  static Who from_text(std::string_view text);
  bool sits_in(const std::optional<records::SeatRecord>& seat) const;
};

// `win` and `loss` are the first player's.
enum class Outcome : std::uint8_t { red, blue, draw, win, loss, aborted, unfinished };
constexpr auto names_of(Outcome) {
  return words("red", "blue", "draw", "win", "loss", "aborted", "unfinished");
}

// A word, or a score such as 1-0.
Expected<Outcome> parse_outcome(std::string_view text);

struct Filter {
  std::vector<Who> players;  // Two must face each other.
  std::optional<protocol::Millis> since;
  std::optional<protocol::Millis> before;
  std::optional<Outcome> outcome;
  std::optional<Reason> reason;
  std::optional<std::string> level;
  std::optional<std::string>
      event;  // An id such as "e3", or a name, which imported games have too.

  bool is_empty() const {
    return players.empty() && !since && !before && !outcome && !reason && !level && !event;
  }
  bool matches(const records::GameRecord& game) const;
  // Whether the first player sits on this side, and the second on the other.
  bool fits_side(const records::GameRecord& game, Side side) const;
};

}  // namespace battisi::archive
