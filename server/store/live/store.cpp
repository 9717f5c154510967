#include "server/store/live/store.hpp"

#include <fmt/core.h>

#include "server/store/repair/backup_folders.hpp"
#include "server/store/schema.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/counters.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/ledger_rows.hpp"
#include "server/store/tables/phone_rows.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {

using records::GameRecord;
using records::PlayerId;

// Starting

Store::Store(const std::filesystem::path& folder, StoreLimits limits, const Upgrade& upgrade)
    : folder_(folder), limits_(limits), folding_(limits.journal_rows) {
  try {
    try {
      open_or_rescue(upgrade);
    } catch (const StoreError& error) {
      if (error.cause != StoreError::Cause::cannot_write || !folder_.give_up_reserve()) throw;
      open_or_rescue(upgrade);
    }
  } catch (const StoreError& error) {
    throw unusable(folder_.path(), error);
  }
  database_->script(fmt::format("PRAGMA cache_size = -{}", limits_.cache_kib));
  Draft::remove_abandoned(std::filesystem::absolute(folder_.database()));
  folder_.keep_reserve();
}

void Store::open_or_rescue(const Upgrade& upgrade) {
  database_.reset();
  {
    // Damage to the header or the schema leaves nothing to go by, so it is refused here.
    Database database{folder_.database(), Access::create};
    checked_version(database);
  }
  const auto damage_found = damage_in([&] { open(upgrade); });
  if (!damage_found && (!awaits_backups(*database_) || missing_backup_folder(folder_.path())))
    return;
  database_.reset();
  try {
    rescue_ = rescue(folder_, upgrade.on_progress);
  } catch (const StoreError& failure) {
    if (!damage_found) {
      note_damage(fmt::format("its rescue could not be finished: {}", failure.what()));
      return open(upgrade);
    }
    // Some may still be able to play.
    note_damage(fmt::format("{}, and a rescue failed: {}", *damage_found, failure.what()));
    database_.emplace(open_for_writing(folder_, upgrade));
    server_id_of(*database_);
    if (damage_in([&] { fold_journal_and_pause(*database_); })) folding_.note_strange_rows();
    return;
  }
  open(upgrade);
}

void Store::open(const Upgrade& upgrade) {
  database_.emplace(open_for_writing(folder_, upgrade));
  if (const auto wrong = damage_to_essentials(*database_)) throw damage(*wrong);
  note_damage(fold_journal_and_pause(*database_));
  note_damage(damage_in([&] { settle_event_games(*database_); }));
}

Identity Store::identity() {
  Rows rows = database_->query("SELECT id, pin FROM server");
  rows.next();
  return {std::string{rows.bytes()}, std::string{rows.bytes()}};
}

records::Restored Store::restored() {
  // A counter that damage has lowered must not give a newcomer someone's id.
  Rows server = database_->query(
      "SELECT id_key, next_serial, max(next_player, (SELECT coalesce(max(id), 0) + 1 FROM "
      "players)),"
      " door_open, organiser_key, max(next_event, (SELECT coalesce(max(id), 0) + 1 FROM events)),"
      " season FROM server");
  server.next();
  records::Restored restored{static_cast<std::uint64_t>(server.integer()), server.integer(),
                             server.integer()};
  restored.club = {server.integer() != 0, std::string{server.bytes()}};
  restored.next_event = records::EventId{server.integer()};
  restored.season = static_cast<int>(server.integer());
  const auto keep_if_unattended = [&](std::int64_t entry) {
    auto game = find_game(*database_, entry);
    if (!game) return;
    const bool two_gurus = game->seats_guru(Side::red) && game->seats_guru(Side::blue);
    if (game->actions.empty() || game->practice || two_gurus || game->event_id)
      restored.unattended.push_back(*std::move(game));
  };
  note_damage(damage_in([&] {
    Rows entries =
        database_->query("SELECT entry FROM games WHERE status IN ('waiting', 'paused')");
    while (entries.next()) note_damage(damage_in([&] { keep_if_unattended(entries.integer()); }));
  }));
  note_damage(damage_in([&] { restore_club(restored); }));
  return restored;
}

void Store::restore_club(records::Restored& restored) {
  // A lost entry keeps its number, in case a backup brings it back.
  restored.last_in_ledger =
      database_
          ->integer(
              "SELECT max(number) FROM (SELECT max(number) AS number FROM ledger"
              " UNION ALL SELECT last_row FROM losses WHERE kind = 'rating' AND last_row < ?)",
              highest_believed_id)
          .value_or(0);
  for (const records::EventId id : unfinished_events(*database_))
    note_damage(damage_in([&] { restored.events.push_back(find_event(*database_, id).value()); }));
}

void Store::note_damage(std::optional<std::string> what) {
  if (!damage_) damage_ = std::move(what);
}

// Writing

void Store::commit(std::span<const records::Save> saves) {
  fold_if_due();
  try {
    write_all(saves);
    folding_.note_committed(saves);
  } catch (const StoreError& error) {
    if (error.is_damage()) note_damage(error.what());
    if (error.cause != StoreError::Cause::cannot_write) throw;
    // If only the sync failed, the commit is in the log, where a restart would find it. The next
    // commit is written over it, whether or not that one can be synced.
    try {
      note_change(*database_);
    } catch (const StoreError&) {  // NOLINT(bugprone-empty-catch): the first failure is the news.
    }
    throw;
  }
}

// Its failure is not the commit's.
void Store::fold_if_due() {
  try {
    note_damage(folding_.step(*database_));
  } catch (const StoreError& error) {
    if (error.is_damage()) note_damage(error.what());
  }
}

void Store::write_all(std::span<const records::Save> saves) {
  Transaction transaction{*database_, Access::write};
  for (const records::Save& save : saves) {
    for (const records::Write& each : save.writes)
      std::visit([this](const auto& value) { write(value); }, each);
  }
  transaction.commit();
}

void Store::write(const records::NewActions& played) { append_to_journal(*database_, played); }

void Store::write(const GameRecord& record) {
  if (record.seq == 0 && record.serial < records::first_import_serial) {
    database_->run("UPDATE server SET next_serial = ?1 + 1 WHERE next_serial <= ?1", record.serial);
  }
  replace_game(*database_, with_present_players(*database_, record));
  if (record.is_dropped()) forget_players_of(*database_, record, limits_.guests);
}

void Store::write(const records::LatestGame& latest) {
  database_->run("UPDATE players SET last_game = ? WHERE id = ?", latest.game, latest.player);
}

void Store::write(records::Probe /*probe*/) { note_change(*database_); }

void Store::write(const records::PlayerRecord& player) {
  const PlayerId was_old = last_old_player(*database_, limits_.guests);
  if (database_->run("UPDATE server SET next_player = ?1 + 1 WHERE next_player <= ?1", player.id) >
      0)
    forget_guests(*database_, {was_old + 1, last_old_player(*database_, limits_.guests)});
  add_player(*database_, player);
}

void Store::write(const records::PlayerChange& change) {
  change_player(*database_, change);
  note_change(*database_);
}

// Coming in is not worth a backup.
void Store::write(const records::PhoneUse& use) {
  note_phone_use(*database_, use);
  if (!use.token) note_change(*database_);
}

void Store::write(const records::Reseating& reseating) {
  reseat(*database_, reseating);
  note_change(*database_);
}

void Store::write(const records::ClubSettings& club) {
  database_->run("UPDATE server SET door_open = ?, organiser_key = nullif(?, '')",
                 club.is_door_open, club.key);
  note_change(*database_);
}

void Store::write(const records::NewPin& pin) {
  database_->run("UPDATE server SET pin = ?", pin.digits);
  note_change(*database_);
}

void Store::write(const records::AuditEntry& entry) {
  append_to_audit(*database_, entry);
  note_change(*database_);
}

void Store::write(const records::EventChange& change) {
  change_event(*database_, change);
  note_change(*database_);
}

void Store::write(const records::EventGameResult& result) { score_event_game(*database_, result); }

void Store::write(const records::RatedResult& result) { put_in_ledger(*database_, result); }

void Store::write(const records::NewSeason& season) {
  database_->run("UPDATE server SET season = ?", season.season);
}

}  // namespace battisi::store
