// What the Guru makes of a finished game. A server has this if ServerInfo::features has "review".
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

enum class Mistake : std::uint8_t { lost_beads, lost_win, lost_game };
constexpr auto names_of(Mistake) { return words("lost_beads", "lost_win", "lost_game"); }

struct ReviewedTurn {
  Side side = Side::red;
  int score = 0;  // After the turn, for `side`, at about 100 a bead; 29,000 or more is proven.
  // A marked turn has all three.
  std::optional<Mistake> mistake;
  std::optional<int> beads;  // That it cost. 0 unless the mistake is lost_beads.
  std::optional<Path> better;

  static void fields(auto& io, auto& self) {
    io.always("side", self.side);
    io.always("score", self.score);
    io.if_set("mistake", self.mistake);
    io.if_set("beads", self.beads, wire::from_zero);
    io.if_set("better", self.better, wire::Note{.least = 2, .most = wire::longest_path});
  }
};

struct ReviewPage {
  static constexpr std::string_view type = "review";
  static constexpr auto about =
      "The turns reviewed so far. Ask again with from set to next, until that is null.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_turns = 24;  // So that the longest page fits a line.
  static constexpr Millis wait_when_empty{500};  // Before asking again.

  GameId game;
  bool done = false;       // Every turn of the game has been reviewed.
  std::uint32_t from = 0;  // The number of the first of `turns`, as in a HistoryPage.
  std::vector<ReviewedTurn> turns;
  std::optional<std::uint32_t> next;  // The `from` to ask with next; nothing after the last turn.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("done", self.done);
    io.always("from", self.from);
    io.always("turns", self.turns);
    io.always("next", self.next);
  }
};

namespace request {

// The reply comes at once, with what is known so far.
struct Review {
  static constexpr std::string_view type = "review";
  static constexpr auto about = "Asks for a page of the Guru's review of a finished game.";
  using Reply = ReviewPage;
  static constexpr bool repeatable = true;

  GameId game;
  std::optional<std::uint32_t> from;  // ReviewPage::next of the page before.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.if_set("from", self.from);
  }
};

}  // namespace request
}  // namespace battisi::protocol
