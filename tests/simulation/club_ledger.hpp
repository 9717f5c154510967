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
  // As it reaches the disk, and again when the referee hears of that.
  void committing(const records::Save& save);
  void reported(const records::Save& save);
  void restarted();

  // `code` is that of the hello, if it had one.
  void welcomed(const protocol::Welcome& welcome, const std::optional<std::string>& code);
  void token_refused(const std::string& token) const;
  // An organiser has been told that this is done.
  void done(const protocol::AnyAdminRequest& request, const protocol::Done& reply,
            bool may_have_lost_saves) const;

 private:
  records::FoundPlayer stored(records::PlayerId player) const;

  const MemoryStore& disk_;
  std::set<records::PlayerId> banned_;
  std::map<records::PlayerId, bool> bans_on_disk_;
  std::set<records::PlayerId> with_new_token_;
  std::map<std::string, records::PlayerId> owners_of_tokens_;
  std::map<std::string, records::PlayerId> unused_codes_;
};

}  // namespace battisi::test
