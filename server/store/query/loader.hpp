// Answers the referee's queries, on a connection of its own, so that no read delays a commit.
#pragma once

#include "server/records/storage.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// A connection for a thread that reads beside the writer. A Store has the file open.
Database open_reader(const std::filesystem::path& file);

// One thread uses it at a time, and every failure is a StoreError.
class Loader {
 public:
  explicit Loader(const std::filesystem::path& file) : database_(open_reader(file)) {}

  records::Found load(const records::Query& query);
  // The first damage that it has gone round since the last call.
  std::optional<std::string> take_damage() { return std::exchange(damage_, std::nullopt); }

 private:
  records::FoundGame find(const records::GameQuery& query);
  records::FoundList find(const records::ListQuery& query);
  records::FoundGameIds find(const records::HiddenGamesQuery& query);
  records::FoundAudit find(const records::AuditQuery& query);
  records::FoundEvents find(const records::EventQuery& query);
  records::FoundEvents find(const records::SharedEventsQuery& query);
  records::FoundEventBriefs find(const records::EventListQuery& query);
  records::FoundLedger find(const records::LedgerQuery& query);
  protocol::LossesPage find(const records::LossesQuery& query);
  template <class AboutPlayers>
  typename AboutPlayers::Answer find(const AboutPlayers& query);
  void add_games(records::FoundPlayer& found);
  void note_damage(std::optional<std::string> what);

  Database database_;
  std::optional<std::string> damage_;
};

}  // namespace battisi::store
