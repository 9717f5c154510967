// Everyone's rating, as a fold over the ledger.
#pragma once

#include <array>
#include <unordered_map>

#include "battisi/protocol/ratings.hpp"
#include "server/records/ledger_records.hpp"
#include "server/scoring/glicko.hpp"

namespace battisi::scoring {

struct RatedPlayer {
  // Small, since many are kept.
  struct Step {
    std::array<char, 6> game{};  // Zeros for one on a real board.
    std::int16_t rating = 0;
    std::int16_t change = 0;

    protocol::RatingStep shown() const;
  };

  Rating rating;
  int games = 0;
  int latest_season = 0;
  std::vector<Step> steps;  // The latest RatingHistoryPage::steps_kept, oldest first.

  int shown_rating() const;
  bool is_provisional() const { return games < protocol::games_for_a_rank; }
  const Step* step_of(const records::GameId& game) const;
};

class RatingTable {
 public:
  // In the ledger's order.
  void add(const records::LedgerEntry& entry);
  void add(const records::FoundLedger& page);
  // For the entries that are added from now on.
  void note_merge(records::PlayerId from, records::PlayerId into);
  std::int64_t last_added() const { return last_added_; }

  // Null before their first rated game.
  const RatedPlayer* find(records::PlayerId player) const;
  // Those with a rated game in it or since, in rising order.
  std::vector<records::PlayerId> players_of(int season) const;

  // Of those among `players` who are programs, or who are not.
  std::vector<protocol::LadderEntry> ladder(const std::vector<records::PlayerRecord>& players,
                                            bool of_bots) const;

 private:
  records::PlayerId present(records::PlayerId player) const;

  std::unordered_map<records::PlayerId, RatedPlayer> players_;
  records::Successors successors_;
  std::int64_t last_added_ = 0;
};

}  // namespace battisi::scoring
