// The simulation's auditor for people and organisers. It knows what the referee has been told is on
// disk, and throws when the club breaks a promise.
#pragma once

#include <set>

#include "tests/simulation/ledger.hpp"
#include "tests/support/memory_store.hpp"

namespace battisi::test {

class ClubLedger {
 public:
  explicit ClubLedger(const MemoryStore& disk) : disk_(disk) {}

  void saving(const records::Save& save) const;
  // As it reaches the disk, when the disk says so, and when the referee must have heard.
  void committing(const records::Save& save);
  void reported(const records::Save& save);
  void settled() {
    banned_.merge(being_banned_);
    being_banned_.clear();
    plain_tokens_.merge(becoming_plain_);
  }
  void restarted();

  void welcomed(const protocol::Welcome& welcome, const protocol::request::Hello& hello);
  // The latest that reached this player's device.
  void token_refused(records::PlayerId player) const;
  // An organiser has been told that this is done.
  void done(const protocol::AnyAdminRequest& request, const protocol::Done& reply,
            std::int64_t entries_before, bool may_have_lost_saves);
  std::int64_t audit_entries() const { return disk_.audit.empty() ? 0 : disk_.audit.back().number; }

 private:
  records::FoundPlayer stored(records::PlayerId player) const;

  const MemoryStore& disk_;
  std::set<records::PlayerId> banned_;
  std::set<records::PlayerId> being_banned_;
  std::set<std::int64_t> entries_answered_;
  std::map<records::PlayerId, bool> bans_on_disk_;
  std::set<records::PlayerId>
      with_other_device_;  // By a merge, a code, or an organiser's new card.
  std::map<std::string, records::PlayerId> unused_codes_;
  std::set<std::string> codes_made_;
  std::map<std::string, records::PlayerId> cards_;
  std::set<std::string> plain_tokens_;
  std::set<std::string> becoming_plain_;
};

}  // namespace battisi::test
