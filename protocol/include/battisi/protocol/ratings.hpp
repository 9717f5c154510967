// The ladder, and how a player's rating came about. A server has these if ServerInfo::features has
// "ratings".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

// With fewer rated games, a rating is provisional and has no rank.
inline constexpr int games_for_a_rank = 5;

namespace request {

// Asks who has had a rated game this season, best first. The reply is a RatingsPage.
struct Ratings {
  static constexpr std::string_view type = "ratings";
  std::optional<bool> bots;           // If true, the programs' ladder and not the people's.
  std::optional<std::uint32_t> from;  // RatingsPage::next of the page before.
};

// The reply is a RatingHistoryPage.
struct RatingHistory {
  static constexpr std::string_view type = "rating_history";
  std::optional<std::string> player;  // An id, or a name that only one has. By default the sender.
  std::optional<std::uint32_t> from;
};

}  // namespace request

struct LadderEntry {
  std::optional<int> rank;  // Nothing while it is provisional. Equal ratings share one.
  std::string id;
  std::string name;
  int rating = 0;
  int deviation = 0;
  int games = 0;  // Rated ones, in all seasons.
  bool provisional = false;
};

struct RatingsPage {
  static constexpr std::string_view type = "ratings";
  static constexpr std::size_t most_players = 12;  // So that the longest page fits a line.
  int season = 1;
  std::vector<LadderEntry> players;
  std::optional<std::uint32_t> next;  // The `from` of the next page, if there is one.
};

struct RatingStep {
  std::optional<GameId> game;  // Nothing for one that was played on a real board.
  int rating = 0;              // After it.
  int change = 0;
};

// Newest first.
struct RatingHistoryPage {
  static constexpr std::string_view type = "rating_history";
  static constexpr std::size_t most_steps = 50;
  static constexpr std::size_t steps_kept = 200;  // Of each player.
  Player player;
  int games = 0;
  std::vector<RatingStep> steps;
  std::optional<std::uint32_t> next;
};

}  // namespace battisi::protocol
