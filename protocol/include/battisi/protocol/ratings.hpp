// The ladder, and how a player's rating came about. A server has these if ServerInfo::features has
// "ratings".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

// With fewer rated games, a rating is provisional and has no rank.
inline constexpr int games_for_a_rank = 5;

struct LadderEntry {
  std::optional<int> rank;  // Nothing while it is provisional. Equal ratings share one.
  std::string id;
  std::string name;
  int rating = 0;
  int deviation = 0;
  int games = 0;  // Rated ones, in all seasons.
  bool provisional = false;
  std::optional<Looks> looks{};

  static void fields(auto& io, auto& self) {
    io.always("rank", self.rank, wire::from_one);
    io.always("id", self.id);
    io.always("name", self.name);
    io.if_set("looks", self.looks, wire::looks);
    io.always("rating", self.rating);
    io.always("deviation", self.deviation, wire::Note{.least = 45, .most = 350});
    io.always("games", self.games, wire::from_one);
    io.always("provisional", self.provisional);
  }
};

struct RatingsPage {
  static constexpr std::string_view type = "ratings";
  static constexpr auto about = "A page of the ladder. rank is null while a rating is provisional.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_players = 12;  // So that the longest page fits a line.

  int season = 1;
  std::vector<LadderEntry> players;
  std::optional<std::uint32_t> next;  // The `from` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("season", self.season, wire::from_one);
    io.always("players", self.players);
    io.always("next", self.next);
  }
};

struct RatingStep {
  std::optional<GameId> game;  // Nothing for one on a real board, or hidden from the asker.
  int rating = 0;              // After it.
  int change = 0;

  static void fields(auto& io, auto& self) {
    io.always("game", self.game, wire::game_id);
    io.always("rating", self.rating);
    io.always("change", self.change);
  }
};

struct RatingHistoryPage {
  static constexpr std::string_view type = "rating_history";
  static constexpr auto about =
      "A page of rated games, newest first. game is null for one on a real board, "
      "or hidden from the asker.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_steps = 50;
  static constexpr std::size_t steps_kept = 200;  // Of each player.

  Player player;
  int games = 0;
  std::vector<RatingStep> steps;
  std::optional<std::uint32_t> next;
  std::optional<bool> provisional{};  // True of a rating with under games_for_a_rank, or nothing.

  static void fields(auto& io, auto& self) {
    io.always("player", self.player);
    io.always("games", self.games, wire::from_zero);
    io.if_set("provisional", self.provisional);
    io.always("steps", self.steps);
    io.always("next", self.next);
  }
};

namespace request {

// The ladder has those with a rated game this season, best first.
struct Ratings {
  static constexpr std::string_view type = "ratings";
  static constexpr auto about = "Asks for a page of the ladder of people, or of programs.";
  using Reply = RatingsPage;
  static constexpr bool repeatable = true;

  std::optional<bool> bots;           // If true, the programs' ladder and not the people's.
  std::optional<std::uint32_t> from;  // RatingsPage::next of the page before.

  static void fields(auto& io, auto& self) {
    io.if_set("bots", self.bots);
    io.if_set("from", self.from);
  }
};

struct RatingHistory {
  static constexpr std::string_view type = "rating_history";
  static constexpr auto about = "Asks for a player's latest rated games; by default the sender's.";
  using Reply = RatingHistoryPage;
  static constexpr bool repeatable = true;

  std::optional<std::string> player;
  std::optional<std::uint32_t> from;

  static void fields(auto& io, auto& self) {
    io.if_set("player", self.player, wire::player_choice);
    io.if_set("from", self.from);
  }
};

}  // namespace request
}  // namespace battisi::protocol
