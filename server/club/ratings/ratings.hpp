// The ratings in memory, kept in step with the ledger.
#pragma once

#include "server/club/task.hpp"
#include "server/referee/alarms.hpp"
#include "server/referee/store_jobs.hpp"
#include "server/scoring/rating_table.hpp"

namespace battisi::club {

class Ratings {
 public:
  // So many are loaded and folded for one input, which keeps no move waiting.
  static constexpr std::size_t entries_at_once = 512;
  static constexpr Millis retry_interval{1000};

  Ratings(const referee::Context& context, referee::StoreJobs& jobs, referee::Alarms& alarms,
          const records::Restored& restored);

  // To be saved. Without a score it was aborted.
  records::RatedResult entry_for(std::string subject, BySide<PlayerId> players,
                                 const protocol::Score& score, records::RatedResult::Kind kind);
  void committed(const records::Write& write);

  // While the ledger is being folded afresh, the table is the old one. It refuses if that fails.
  Task<> until_up_to_date() const;
  const scoring::RatingTable& table() const { return table_; }
  const scoring::RatedPlayer* find(PlayerId player) const { return table_.find(player); }
  void add_to_seats(const records::GameRecord& record, protocol::Seats& seats) const;
  int season() const { return season_; }
  // It rises whenever the ladder may have changed.
  std::uint64_t edition() const { return edition_; }

 private:
  void add(const records::LedgerEntry& entry);
  void fold_afresh();
  void load_more();
  void take(const records::FoundLedger* found);

  const referee::Context& context_;
  referee::StoreJobs& jobs_;
  referee::Alarms& alarms_;
  int season_;
  std::uint64_t edition_ = 1;
  std::int64_t last_number_;  // In the ledger, saves in flight included.
  scoring::RatingTable table_;

  std::optional<scoring::RatingTable> fresh_;              // While it is being folded.
  std::vector<records::LedgerEntry> committed_meanwhile_;  // Which the load in flight may miss.
  bool is_load_stale_ = false;
  Later<bool> is_folded_;
};

}  // namespace battisi::club
