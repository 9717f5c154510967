// A store in memory, for driving the referee without SQLite.
#pragma once

#include <map>
#include <stdexcept>

#include "server/referee/context.hpp"

namespace battisi::test {

class MemoryStore {
 public:
  void commit(const referee::Save& save) {
    for (const referee::Write& each : save.writes)
      std::visit([this](const auto& value) { write(value); }, each);
  }

  referee::Found load(const referee::Query& query) const {
    return std::visit([this](const auto& asked) -> referee::Found { return find(asked); }, query);
  }

  referee::Restored restart() {
    referee::Restored restored{1, next_serial_, next_player_};
    for (auto& [id, record] : games) {
      if (record.status == referee::Status::playing) {
        record.status = referee::Status::paused;
        record.pause = referee::Pause::restart;
      }
      if (!record.result && (record.actions.empty() || record.practice))
        restored.perishable.push_back(record);
    }
    return restored;
  }

  std::map<referee::GameId, referee::GameRecord> games;

 private:
  void write(const referee::NewActions& played) {
    referee::GameRecord& record = games.at(played.game);
    if (record.seq != played.first_seq) throw std::logic_error{"actions were saved out of order"};
    record.actions.insert(record.actions.end(), played.actions.begin(), played.actions.end());
    record.seq += std::ssize(played.actions);
    record.spent = {};
  }

  void write(const referee::GameRecord& record) {
    next_serial_ = std::max(next_serial_, record.serial + 1);
    games[record.id] = record;
    if (record.is_dropped()) {
      games.erase(record.id);
    } else if (record.result && !record.rematch) {
      for (const Side side : both_sides) {
        if (record.seats[side] && record.seats[side]->player)
          latest_[*record.seats[side]->player] = record.id;
      }
    }
  }

  void write(const referee::PlayerRecord& player) {
    next_player_ = std::max(next_player_, player.id + 1);
    players_[player.token] = player;
  }

  referee::FoundGame find(const referee::GameQuery& query) const {
    const auto found = games.find(query.game);
    return {query.game, found == games.end() ? std::nullopt : std::optional{found->second}};
  }

  referee::FoundPlayer find(const referee::PlayerQuery& query) const {
    if (!players_.contains(query.token)) return {};
    referee::FoundPlayer found{players_.at(query.token)};
    for (const auto& [id, record] : games) {
      if (!record.result && record.seats_player(found.player->id))
        found.unfinished.push_back(record);
    }
    if (latest_.contains(found.player->id))
      found.latest_finished = games.at(latest_.at(found.player->id));
    return found;
  }

  // Some games, in no useful order: the real store's tests cover filters and paging.
  referee::FoundList find(const referee::ListQuery& query) const {
    referee::FoundList found;
    for (const auto& [id, record] : games) {
      if (found.games.size() == query.most) break;
      found.games.push_back({record.serial, record, static_cast<int>(record.actions.size())});
    }
    return found;
  }

  std::map<std::string, referee::PlayerRecord> players_;
  std::map<referee::PlayerId, referee::GameId> latest_;
  std::int64_t next_serial_ = 0;
  referee::PlayerId next_player_ = 1;
};

}  // namespace battisi::test
