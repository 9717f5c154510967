// The `journal` table: the actions of games in play that their rows do not have yet.
#pragma once

#include <unordered_map>

#include "server/records/storage.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// It is folded into the games' rows when it has this many.
inline constexpr std::int64_t usual_journal_rows = 50000;

// All of it, as far as it can be read. It has no index, so reading it for one game costs the same.
class Journal {
 public:
  explicit Journal(Database& database);

  // Adds the later actions of a game in play, read no earlier than the journal was. False if some
  // are damaged or may be missing: the record then has those that came before.
  [[nodiscard]] bool bring_up_to_date(records::GameRecord& record) const;

  std::vector<records::GameId> games() const;

 private:
  struct Row {
    std::int64_t seq = 0;
    std::string actions;
  };

  std::unordered_map<records::GameId, std::vector<Row>> rows_;
  bool has_holes_ = false;
};

void append_to_journal(Database& database, const records::NewActions& played);

// A game whose latest actions are lost cannot go on from where its players left it.
records::GameRecord cut_short(records::GameRecord record);

// Each moves the journal into the games' rows, in a transaction of its own, and gives the first
// damage that it went round. The second also pauses every game in play, or else cuts it short.
std::optional<std::string> fold_journal(Database& database);
std::optional<std::string> fold_journal_and_pause(Database& database);

}  // namespace battisi::store
