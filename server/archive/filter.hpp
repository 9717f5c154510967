// Which games a command is about.
#pragma once

#include <vector>

#include "server/archive/position_search.hpp"
#include "server/records/records.hpp"

namespace battisi::archive {

// A player of this server, or else everyone with a name, whatever the case of its ASCII letters.
// The Guru also answers to "Guru (easy)" and "guru:easy".
struct Who {
  std::optional<records::PlayerId> id;
  std::string name;

  // "p7" and "Riya (p7)" are ids, and anything else a name.
  static Who from_text(std::string_view text);
  bool sits_in(const std::optional<records::SeatRecord>& seat) const;
};

// `win` and `loss` are of the side that Filter::fits_side accepts.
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
  std::vector<std::string> levels;  // Two must face each other.
  // An id such as "e3", or a name, which imported games have too.
  std::optional<std::string> event;
  std::optional<Position> position;  // Or a mirror image. It needs the game's actions.

  bool is_empty() const {
    return players.empty() && !since && !before && !outcome && !reason && levels.empty() &&
           !event && !position;
  }
  // It asks for a win or a loss, and does not say whose.
  bool asks_nobodys_result() const {
    return (outcome == Outcome::win || outcome == Outcome::loss) && players.empty() &&
           levels.empty();
  }
  bool matches(const records::GameRecord& game) const;
  // Whether the first player sits on this side, and the second on the other. With no player,
  // whether this side faces the one level, or is the first of two.
  bool fits_side(const records::GameRecord& game, Side side) const;
};

}  // namespace battisi::archive
