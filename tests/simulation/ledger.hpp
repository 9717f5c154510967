// The simulation's auditor. It sees every request, save and state, keeps its own account of each
// game, and throws when the referee breaks a promise.
#pragma once

#include <map>
#include <set>
#include <stdexcept>

#include "server/referee/effects.hpp"

namespace battisi::test {

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error{promise};
}

class Ledger {
 public:
  using Instant = referee::Instant;

  // The simulation's observer signs what it writes with this.
  static constexpr records::PlayerId observer = -1;

  // A request has reached the referee, or has been answered.
  void asked(referee::ConnectionId connection, records::PlayerId player,
             const protocol::ServedRequest& request);
  void answered(referee::ConnectionId connection) { in_flight_.erase(connection); }
  void guru_answered(State state, const Path& path);

  void saving(const records::Save& save, Instant now);
  void committing(const records::Save& save);
  void reported(const records::Save& save, bool committed, Instant now);
  void observed_end(const records::GameRecord& record);
  bool every_end_was_observed() const { return unobserved_ends_.empty(); }
  void shown(const protocol::GameState& state, std::optional<records::PlayerId> to);
  void restarted(const std::map<records::GameId, records::GameRecord>& disk);

  std::uint64_t games_ended() const { return games_ended_; }
  std::uint64_t actions() const { return actions_; }
  const std::map<Reason, std::uint64_t>& endings() const { return endings_; }

 private:
  struct Account {
    records::GameRecord record;  // As of the latest commit that the referee has heard of.
    State state;
    Instant::duration chargeable{};  // How long the side to move could really have acted.
    std::optional<Instant> running_since;

    void stop(Instant now);
  };

  struct Asked {
    records::PlayerId player;
    protocol::AnyRequest body;
  };

  void check_change(Account& account, const records::GameRecord& next, bool may_correct);
  void check_actions(const Account& account, std::span<const records::TimedAction> actions);
  records::PlayerId present(records::PlayerId player) const;
  bool was_sent(const Account& account, const Path& path);
  void adopt(const records::GameRecord& record);

  std::map<records::GameId, Account> accounts_;
  std::map<referee::ConnectionId, Asked> in_flight_;
  std::set<std::tuple<Bitboard, Bitboard, int, int>> guru_hops_;  // Board, from and to.
  std::set<records::GameId> unobserved_ends_;
  std::map<records::JobId, std::vector<records::Reseating>>
      reseatings_since_;  // Each save was asked for.
  std::optional<records::Reseating> unreported_reseating_;
  std::map<records::PlayerId, records::PlayerId> merged_into_;
  bool outage_ = false;
  std::uint64_t games_ended_ = 0;
  std::uint64_t actions_ = 0;
  std::map<Reason, std::uint64_t> endings_;
};

}  // namespace battisi::test
