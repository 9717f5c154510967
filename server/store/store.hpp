// The daemon's database. One thread uses it at a time, and every failure is a StoreError.
#pragma once

#include <span>

#include "server/referee/effects.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/expiry.hpp"

namespace battisi::store {

struct Identity {
  std::string server_id;
  std::string pin;  // Made at the first start.
};

struct StoreLimits {
  // The journal is folded into the games' rows when it has this many.
  std::int64_t journal_rows = 50000;
  // A player without a game is forgotten once this many newer players have come.
  referee::PlayerId guests = 10000;
};

class Store {
 public:
  // Makes or upgrades the database, and pauses the games that were in play.
  explicit Store(const std::filesystem::path& folder, StoreLimits limits = {});

  Identity identity();
  referee::Restored restored();

  // In one transaction, which is on the disk when this returns.
  void commit(std::span<const referee::Save> saves);
  referee::Found load(const referee::Query& query);
  void expire_some(Expiry& expiry) { expiry.step(*database_); }

 private:
  void open();
  void write(const referee::NewActions& played);
  void write(const referee::GameRecord& record);
  void write(const referee::PlayerRecord& player);
  void forget_guests(referee::PlayerId first, referee::PlayerId last);
  referee::PlayerId next_player();
  referee::FoundPlayer load_player(const std::string& token);

  DataFolder folder_;
  StoreLimits limits_;
  std::optional<Database> database_;
  std::int64_t journal_rows_ = 0;
};

}  // namespace battisi::store
