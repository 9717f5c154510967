// What a restore must not undo: whoever was shut out since the copy was made stays out, and what
// was deleted stays deleted.
#pragma once

#include <set>
#include <string>
#include <tuple>

#include "server/records/club_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// What differed from the copy.
struct Carried {
  std::set<records::PlayerId> banned;
  std::set<records::PlayerId> without_role;
  std::set<records::PlayerId> with_new_secrets;
  std::set<records::PlayerId> deleted_players;
  std::set<records::GameId> deleted_games;
  bool has_new_pin = false;
};

enum class Deletions : std::uint8_t { stay, are_undone };

class CarryOver {
 public:
  // `copy` has the present version. If it cannot be changed, this class throws StoreError.
  CarryOver(Database& copy, Deletions deletions, records::Millis now);

  // From another database of the same server, of any version, as far as it can be read. False if
  // that is not all. Later ones come last. A witness that was itself replaced yields to
  // `successor`, where that has let someone back in or undone a deletion.
  bool take_from(Database& witness, Database* successor = nullptr);
  // Voids the key and the one-time codes, and puts the restore in the audit list.
  Carried finish() &&;

 private:
  struct Testimony;
  using EntryKey = std::tuple<records::Millis, std::string, records::PlayerId>;

  void read_entries(Database& witness, Testimony& told);
  void keep_ban(records::PlayerId id);
  void keep_revocation(records::PlayerId id);
  void take_undeleted_player(records::PlayerId id, const Testimony& told);
  void take_player(records::PlayerId id, const Testimony& told);
  void take_deletions(const Testimony& told);

  Database& copy_;
  Deletions deletions_;
  records::Millis now_;
  std::int64_t changes_;  // Counters::changes, as the copy was made.
  std::set<EntryKey> known_entries_;
  std::int64_t first_entry_ = 0;
  std::int64_t last_entry_ = 0;
  std::vector<records::AuditEntry> later_entries_;  // Oldest first.
  bool has_deleted_ = false;
  Carried carried_;
};

}  // namespace battisi::store
