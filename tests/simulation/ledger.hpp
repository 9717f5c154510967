// The simulation's auditor for games. It sees every move, save and state, keeps its own account of
// each game, and throws when the referee breaks a promise.
#pragma once

#include <map>
#include <set>
#include <stdexcept>

#include "server/referee/effects.hpp"

namespace battisi::test {

using LinkId = std::uint64_t;

// What a simulated part says when it fails.
inline constexpr const char* simulated_fault = "a simulated fault";

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error{promise};
}

// Null if it is no game's write.
const records::GameId* game_changed_by(const records::Write& write);

class Ledger {
 public:
  using Instant = referee::Instant;

  // The server has read a request, or has answered it. Its save may come after its link has closed.
  void asked(LinkId link, records::PlayerId player, const protocol::RequestLine& request);
  void answered(LinkId link, const protocol::RequestId& id);
  void guru_answered(State state, const Path& path);
  void guru_failed(const records::GameId& game) { failed_games_.insert(game); }

  void saving(const records::Save& save, Instant now);
  void committing(const records::Save& save);
  void reported(const records::Save& save, records::SaveOutcome outcome, Instant now);
  // The referee has heard all that was reported, and all that it said is on the wire.
  void settled(Instant now);
  void shown(const protocol::GameState& state, records::PlayerId to) const;
  void restarted(const std::map<records::GameId, records::GameRecord>& disk);

  std::uint64_t games_ended() const { return games_ended_; }
  std::uint64_t actions() const { return actions_; }
  const std::map<Reason, std::uint64_t>& endings() const { return endings_; }

 private:
  struct Account {
    records::GameRecord record;  // As of the latest commit that was reported.
    State state;
    Instant::duration chargeable{};  // How long the side to move could really have acted.
    std::optional<Instant> running_since;

    void stop(Instant now);
    void play(const records::NewActions& played);
  };

  struct Asked {
    LinkId link;
    records::PlayerId player;
    protocol::RequestLine request;
  };

  void check_change(Account& account, const records::GameRecord& next, bool may_correct);
  void check_actions(const Account& account, std::span<const records::TimedAction> actions);
  records::PlayerId present(records::PlayerId player) const;
  bool was_sent(const Account& account, const Path& path);
  void adopt(const records::GameRecord& record);
  void check_shown(const protocol::GameState& state, const Account& account) const;

  std::map<records::GameId, Account> accounts_;
  std::vector<Account> replaced_;  // Since the loop settled, so they may still be shown.
  std::vector<Asked> moves_;       // Unanswered.
  std::set<std::tuple<Bitboard, Bitboard, int, int>> guru_hops_;  // Board, from and to.
  std::set<records::GameId> failed_games_;
  std::map<records::PlayerId, records::PlayerId> merged_into_;
  std::set<records::PlayerId> being_merged_;  // The referee may not have heard yet.
  std::vector<records::PlayerId> reported_merges_;
  bool must_stop_clocks_ = false;
  bool outage_ = false;
  std::uint64_t games_ended_ = 0;
  std::uint64_t actions_ = 0;
  std::map<Reason, std::uint64_t> endings_;
};

}  // namespace battisi::test
