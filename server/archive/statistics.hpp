// Wins, draws and losses. Memory grows with the number of players, and not with their games.
#pragma once

#include <map>
#include <vector>

#include "server/archive/filter.hpp"

namespace battisi::archive {

enum class Grouping : std::uint8_t { player, name };
constexpr auto names_of(Grouping) { return words("player", "name"); }

struct Score {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  void add(const records::Ending& result, Side own) {
    ++(!result.winner ? draws : result.winner == own ? wins : losses);
  }
  std::int64_t games() const { return wins + draws + losses; }
  bool operator==(const Score&) const = default;
};

struct Tally {
  Score plain;
  Score apart;  // Games with hints, takebacks or a position that a player set up.
};

struct StatsRow {
  records::SeatRecord who;  // Under the latest name.
  Tally tally;
};

class Statistics {
 public:
  // With a player or two levels in the filter, every figure is from the first one's side.
  Statistics(Filter filter, Grouping grouping) : filter_(std::move(filter)), grouping_(grouping) {}

  // Takes the games that match the filter, oldest first.
  void add(const records::GameRecord& game);

  // Each with the most games first.
  std::vector<StatsRow> players() const;
  std::vector<StatsRow> opponents() const;  // The score against each; only for a chosen player.
  std::vector<StatsRow> levels() const;     // The score against each.

  const Tally& red() const { return red_; }  // Red's score in every game with a result.
  std::int64_t without_result() const { return without_result_; }
  std::int64_t against_self() const { return against_self_; }

 private:
  using Rows = std::map<std::string, StatsRow>;

  std::string key_of(const records::SeatRecord& seat) const;
  Tally& tally_of(Rows& rows, const records::SeatRecord& seat) const;

  Filter filter_;
  Grouping grouping_;
  Rows players_;
  Rows opponents_;
  Rows levels_;
  Tally red_;
  std::int64_t without_result_ = 0;
  std::int64_t against_self_ = 0;
};

}  // namespace battisi::archive
