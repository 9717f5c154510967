// The daemon's database. One thread uses it at a time, and every failure is a StoreError.
#pragma once

#include <span>

#include "server/records/storage.hpp"
#include "server/store/archive_folder.hpp"
#include "server/store/live/folding.hpp"
#include "server/store/query/loader.hpp"
#include "server/store/repair/rescue.hpp"
#include "server/store/tables/guests.hpp"

namespace battisi::store {

struct Identity {
  std::string server_id;
  std::string pin;  // Made at the first start.
};

struct StoreLimits {
  std::int64_t journal_rows = usual_journal_rows;
  records::PlayerId guests = usual_guests;
  int cache_kib = 2000;
};

class Store {
 public:
  // Makes or upgrades the database, and pauses the games that were in play. If damage keeps it from
  // serving everyone, it rescues the database first. So it does if an earlier rescue lacked backups
  // that are back.
  explicit Store(const std::filesystem::path& folder, StoreLimits limits = {},
                 const Upgrade& upgrade = {});

  Identity identity();
  records::Restored restored();
  const std::optional<Rescue>& rescue_at_start() const { return rescue_; }
  // The first damage that it has gone round since the last call.
  std::optional<std::string> take_damage() { return std::exchange(damage_, std::nullopt); }

  // In one transaction, which is on the disk when this returns.
  void commit(std::span<const records::Save> saves);
  // Close it before this.
  Loader make_loader() const { return Loader{folder_.database()}; }
  Database make_reader() const { return open_reader(folder_.database()); }

  // For the writer's other work, between commits.
  Database& database() { return *database_; }

 private:
  void open_or_rescue(const Upgrade& upgrade);
  void open(const Upgrade& upgrade);
  void restore_club(records::Restored& restored);
  void fold_if_due();
  void write_all(std::span<const records::Save> saves);
  void write(const records::NewActions& played);
  void write(const records::GameRecord& record);
  void write(const records::PlayerRecord& player);
  void write(const records::LatestGame& latest);
  void write(records::Probe probe);
  void write(const records::PlayerChange& change);
  void write(const records::PhoneUse& use);
  void write(const records::Reseating& reseating);
  void write(const records::ClubSettings& club);
  void write(const records::NewPin& pin);
  void write(const records::AuditEntry& entry);
  void write(const records::EventChange& change);
  void write(const records::EventGameResult& result);
  void write(const records::RatedResult& result);
  void write(const records::NewSeason& season);

  void note_damage(std::optional<std::string> what);

  DataFolder folder_;
  StoreLimits limits_;
  std::optional<Database> database_;
  Folding folding_;
  std::optional<Rescue> rescue_;
  std::optional<std::string> damage_;
};

}  // namespace battisi::store
