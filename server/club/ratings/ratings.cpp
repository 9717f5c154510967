#include "server/club/ratings/ratings.hpp"

#include "server/referee/sessions/sessions.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

Ratings::Ratings(const Context& context, StoreJobs& jobs, Alarms& alarms, const Restored& restored)
    : context_(context),
      jobs_(jobs),
      alarms_(alarms),
      season_(restored.season),
      last_number_(restored.last_in_ledger) {
  if (last_number_ > 0) fold_afresh();
}

// Saves are committed in the order asked, so the numbers are in the ledger's order.
RatedResult Ratings::entry_for(std::string subject, BySide<PlayerId> players, const Score& score,
                               RatedResult::Kind kind) {
  const auto red_score = score == Score{} ? std::nullopt : std::optional{score.red};
  return {{++last_number_, std::move(subject), players, red_score, season_}, kind};
}

void Ratings::committed(const Write& write) {
  if (const auto* season = std::get_if<NewSeason>(&write)) season_ = season->season;
  const auto* change = std::get_if<PlayerChange>(&write);
  if (holds<NewSeason, RatedResult, Reseating>(write) || (change && find(change->player)))
    ++edition_;
  if (const auto* merge = std::get_if<Reseating>(&write); merge && merge->is_merge()) {
    table_.note_merge(merge->from, merge->into.id);  // An entry in flight may name the old one.
    if (fresh_ || find(merge->from) != nullptr) fold_afresh();
  }
  const auto* result = std::get_if<RatedResult>(&write);
  if (result == nullptr) return;
  if (result->kind != RatedResult::Kind::first) return fold_afresh();
  if (!fresh_) return add(result->entry);
  committed_meanwhile_.push_back(result->entry);
}

void Ratings::add(const LedgerEntry& entry) {
  if (entry.number <= table_.last_added()) return;  // A load saw it before its commit was told.
  table_.add(entry);
}

void Ratings::fold_afresh() {
  is_load_stale_ = fresh_.has_value();
  fresh_.emplace();
  if (!is_load_stale_) load_more();
}

void Ratings::load_more() {
  committed_meanwhile_.clear();
  jobs_.load("the ledger", LedgerQuery{fresh_->last_added(), entries_at_once}, {},
             [this](const FoundLedger* found) { take(found); });
}

void Ratings::take(const FoundLedger* found) {
  if (std::exchange(is_load_stale_, false)) return load_more();
  if (found == nullptr) {
    alarms_.set(context_.now + retry_interval, [this] { load_more(); });
    return std::exchange(is_folded_, {})(false);
  }
  fresh_->add(*found);
  if (found->entries.size() == entries_at_once) return load_more();
  table_ = *std::exchange(fresh_, std::nullopt);
  for (const LedgerEntry& entry : std::exchange(committed_meanwhile_, {})) add(entry);
  std::exchange(is_folded_, {})(true);
}

Task<> Ratings::until_up_to_date() const {
  if (!fresh_) co_return;
  const Later<bool> fold = is_folded_;
  const bool is_folded = co_await fold;
  if (!is_folded) refuse(storage_unavailable());
}

void Ratings::add_to_seats(const GameRecord& record, protocol::Seats& seats) const {
  for (const Side side : both_sides) {
    const scoring::RatedPlayer* player = find(record.player_at(side).value_or(0));
    if (player == nullptr) continue;
    seats[side]->rating = player->shown_rating();
    seats[side]->provisional = if_true(player->is_provisional());
    if (const auto* step = record.result && !fresh_ ? player->step_of(record.id) : nullptr) {
      seats[side]->rating = step->rating;
      seats[side]->rating_change = step->change;
    }
  }
}

}  // namespace battisi::club
