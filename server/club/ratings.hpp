// The ratings in memory, kept in step with the ledger; and `ratings` and `rating_history`.
#pragma once

#include "server/club/terms.hpp"
#include "server/scoring/rating_table.hpp"

namespace battisi::club {

class Ratings {
 public:
  // So many are loaded and folded for one input, which keeps no move waiting.
  static constexpr std::size_t entries_at_once = 512;
  static constexpr Millis retry_interval{1000};

  // It is told whether the ledger could be read.
  using Then = std::function<void(bool)>;

  Ratings(Parts& referee, const Restored& restored);

  // To be saved. Without a score it was aborted.
  RatedResult entry_for(std::string subject, BySide<PlayerId> players, const Score& score,
                        RatedResult::Kind kind);
  NewSeason next_season() const { return {season_ + 1}; }
  void committed(const Write& write);

  // At once, unless the ledger is being folded afresh. Meanwhile `find` gives the old ratings.
  void when_up_to_date(Then then);
  const scoring::RatedPlayer* find(PlayerId player) const { return table_.find(player); }
  void add_to_seats(const GameRecord& record, protocol::Seats& seats) const;

  // Each answers the session in the end.
  void serve(Session& session, const request::Ratings& asked);
  void serve(Session& session, const request::RatingHistory& asked);

  void keep_time();
  std::optional<Instant> next_deadline() const { return retry_at_; }

 private:
  void add(LedgerEntry entry);
  void fold_afresh();
  void load_more();
  void take(const FoundLedger* found);
  void tell_waiting(bool is_up_to_date);

  void rank_players();
  void reply_with_ladder(Session& session, const request::Ratings& asked);
  void reply_with_history(ConnectionId asker, const NamedPlayer& player, std::uint32_t from);

  Parts& referee_;
  int season_;
  std::int64_t last_number_;  // That was given out.
  scoring::RatingTable table_;
  std::map<PlayerId, PlayerId>
      merged_;  // Since the start: an entry in flight may name the old one.

  std::optional<scoring::RatingTable> fresh_;     // While it is being folded.
  std::vector<LedgerEntry> committed_meanwhile_;  // Which the load in flight may miss.
  bool is_loading_ = false;
  bool is_load_stale_ = false;
  std::optional<Instant> retry_at_;
  std::vector<Then> waiting_;

  // Of people and of programs, as of the latest first page, so that later pages fit it.
  std::array<std::vector<protocol::LadderEntry>, 2> ladders_;
  std::vector<ConnectionId> awaiting_ladder_;
  bool is_ranking_ = false;
};

}  // namespace battisi::club
