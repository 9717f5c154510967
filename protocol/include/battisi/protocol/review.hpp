// What the Guru makes of a finished game. A server has this if ServerInfo::features has "review".
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

enum class Mistake : std::uint8_t { lost_beads, lost_win, lost_game };
constexpr auto names_of(Mistake) { return words("lost_beads", "lost_win", "lost_game"); }

enum class Grade : std::uint8_t { slip, mistake, blunder };
constexpr auto names_of(Grade) { return words("slip", "mistake", "blunder"); }

struct ReviewedTurn {
  Side side = Side::red;
  int score = 0;  // After the turn, for `side`, at about 100 a bead; 29,000 or more is proven.
  // A marked turn has all three.
  std::optional<Mistake> mistake;
  std::optional<int> beads;  // That it cost. 0 unless the mistake is lost_beads.
  std::optional<Path> better;
  // An older server sends none of the rest.
  std::optional<int> outlook{};  // For `side`, from -100 to 100, which only a proven result has.
  std::optional<bool> sealed{};  // True if the side that `outlook` is against cannot lose.
  // A marked turn has these too.
  std::optional<Grade> grade{};
  std::optional<int> cost{};  // How much better the outlook was after `better`.
  std::optional<int> better_score{};
  std::optional<std::vector<Point>> better_captured{};
  std::optional<std::vector<Path>> line{};  // The turns that punish it; none if it ended the game.
  std::optional<std::vector<std::vector<Point>>> line_captured{};  // By each of those.

  // No less than what this adds to an encoded ReviewPage.
  std::size_t size_bound() const {
    constexpr std::size_t unmarked = 46;
    constexpr std::size_t mark_without_points = 143;
    constexpr std::size_t hop = 6;  // Where it lands, and what it takes.
    constexpr std::size_t seal = 14;
    std::size_t size = unmarked + (sealed ? seal : 0);
    if (!better) return size;
    size += mark_without_points + hop * better->size();
    for (const Path& path : line.value_or(std::vector<Path>{})) size += hop * path.size() + 3;
    return size;
  }

  static void fields(auto& io, auto& self) {
    io.always("side", self.side);
    io.always("score", self.score);
    io.if_set("mistake", self.mistake);
    io.if_set("beads", self.beads, wire::from_zero);
    io.if_set("better", self.better, wire::Note{.least = 2, .most = wire::longest_path});
    io.if_set("outlook", self.outlook, wire::Range{-100, 100});
    io.if_set("sealed", self.sealed);
    io.if_set("grade", self.grade);
    io.if_set("cost", self.cost, wire::from_zero);
    io.if_set("better_score", self.better_score);
    io.if_set("better_captured", self.better_captured);
    io.if_set("line", self.line, wire::Note{.about = "The paths of the turns that punish it."});
    io.if_set("line_captured", self.line_captured);
  }
};

// The marked turns that matter most, by their numbers from 0.
struct KeyTurns {
  std::optional<std::uint32_t> decided;  // The one that decided the game, if one did.
  std::vector<std::uint32_t> worst;      // Up to three of each side's, the worst first.

  bool operator==(const KeyTurns&) const = default;

  static void fields(auto& io, auto& self) {
    io.always("decided", self.decided);
    io.always("worst", self.worst);
  }
};

struct ReviewPage {
  static constexpr std::string_view type = "review";
  static constexpr auto about =
      "The turns reviewed so far. Ask again with from set to next, until that is null.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_turns = 24;
  static constexpr std::size_t most_bytes = 3500;  // Of its turns' size bounds.
  static constexpr Millis wait_when_empty{500};    // Before asking again.

  GameId game;
  bool done = false;       // Every turn of the game has been reviewed.
  std::uint32_t from = 0;  // The number of the first of `turns`, as in a HistoryPage.
  std::vector<ReviewedTurn> turns;
  std::optional<std::uint32_t> next;    // The `from` to ask with next; nothing after the last turn.
  std::optional<KeyTurns> key_turns{};  // Once it is done.

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("done", self.done);
    io.always("from", self.from);
    io.always("turns", self.turns);
    io.always("next", self.next);
    io.if_set("key_turns", self.key_turns);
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
