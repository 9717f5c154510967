#include "server/referee/hall.hpp"

namespace battisi::referee {

Table* Hall::find(const GameId& id) {
  const auto found = tables_.find(id);
  return found == tables_.end() ? nullptr : &found->second;
}

Table& Hall::add(Match match) {
  const GameId id = match.record().id;
  Table& table = tables_.emplace(id, Table{std::move(match)}).first->second;
  reindex(table);
  return table;
}

void Hall::reindex(Table& table) {
  const GameRecord& record = table.match.record();
  for (const Side side : both_sides) {
    if (const auto& seat = record.seats[side]; seat && seat->player)
      by_player_.emplace(*seat->player, record.id);
  }
  if (record.status == Status::waiting) {
    waiting_[record.serial] = &table;
  } else {
    waiting_.erase(record.serial);
  }
}

void Hall::remove(Table& table) {
  const GameRecord& record = table.match.record();
  for (const Side side : both_sides) {
    if (const auto& seat = record.seats[side]; seat && seat->player)
      by_player_.erase({*seat->player, record.id});
  }
  waiting_.erase(record.serial);
  schedule(table, std::nullopt);
  tables_.erase(GameId{record.id});
}

std::vector<Table*> Hall::tables_of(PlayerId player) {
  std::vector<Table*> tables;
  for (auto each = by_player_.lower_bound({player, {}});
       each != by_player_.end() && each->first == player; ++each) {
    tables.push_back(find(each->second));
  }
  return tables;
}

std::vector<Table*> Hall::all() {
  std::vector<Table*> tables;
  tables.reserve(tables_.size());
  for (auto& [id, table] : tables_) tables.push_back(&table);
  return tables;
}

void Hall::schedule(Table& table, std::optional<Instant> deadline) {
  if (table.deadline == deadline) return;
  if (table.deadline) deadlines_.erase({*table.deadline, table.id()});
  table.deadline = deadline;
  if (deadline) deadlines_.emplace(*deadline, table.id());
}

std::optional<Instant> Hall::next_deadline() const {
  return deadlines_.empty() ? std::nullopt : std::optional{deadlines_.begin()->first};
}

Table* Hall::take_due(Instant now) {
  if (deadlines_.empty() || deadlines_.begin()->first > now) return nullptr;
  Table* table = find(deadlines_.begin()->second);
  schedule(*table, std::nullopt);
  return table;
}

void Hall::remember_dropped(const GameRecord& record) {
  std::erase_if(dropped_, [&](const GameRecord& each) { return each.id == record.id; });
  if (dropped_.size() == max_dropped_games) dropped_.pop_front();
  dropped_.push_back(record);
}

}  // namespace battisi::referee
