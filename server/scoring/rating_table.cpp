#include "server/scoring/rating_table.hpp"

#include "server/records/appearance.hpp"

#include <algorithm>
#include <cmath>

namespace battisi::scoring {

protocol::RatingStep RatedPlayer::Step::shown() const {
  if (game[0] == 0) return {std::nullopt, rating, change};
  return {records::GameId{game.data(), game.size()}, rating, change};
}

int RatedPlayer::shown_rating() const {
  constexpr double farthest = 16000;  // So that a change fits a Step.
  return static_cast<int>(std::lround(std::clamp(rating.value, -farthest, farthest)));
}

const RatedPlayer::Step* RatedPlayer::step_of(const records::GameId& game) const {
  const auto found = std::find_if(steps.rbegin(), steps.rend(), [&](const Step& step) {
    return std::string_view{step.game.data(), step.game.size()} == game;
  });
  return found == steps.rend() ? nullptr : &*found;
}

void RatingTable::add(const records::LedgerEntry& entry) {
  last_added_ = entry.number;
  const BySide<records::PlayerId> ids{present(entry.players.red), present(entry.players.blue)};
  if (!entry.red_score || ids.red == ids.blue) return;
  const BySide<RatedPlayer*> seats{&players_[ids.red], &players_[ids.blue]};
  const BySide<Rating> before{seats.red->rating, seats.blue->rating};
  const double red_score = entry.red_score->halves / 2.0;
  for (const Side side : both_sides) {
    RatedPlayer& player = *seats[side];
    const int shown_before = player.shown_rating();
    const RatedGame game{before[other(side)], side == Side::red ? red_score : 1 - red_score};
    player.rating = rating_after(player.rating, {&game, 1});
    ++player.games;
    player.latest_season = std::max(player.latest_season, entry.season);

    RatedPlayer::Step step{.rating = static_cast<std::int16_t>(player.shown_rating())};
    step.change = static_cast<std::int16_t>(step.rating - shown_before);
    if (entry.subject.size() == step.game.size())
      entry.subject.copy(step.game.data(), step.game.size());
    if (player.steps.size() == protocol::RatingHistoryPage::steps_kept)
      player.steps.erase(player.steps.begin());
    player.steps.push_back(step);
  }
}

void RatingTable::add(const records::FoundLedger& page) {
  successors_.insert(page.successors.begin(), page.successors.end());
  for (const records::LedgerEntry& entry : page.entries) add(entry);
}

void RatingTable::note_merge(records::PlayerId from, records::PlayerId into) {
  for (auto& [earlier, successor] : successors_) {
    if (successor == from) successor = into;
  }
  successors_[from] = into;
}

records::PlayerId RatingTable::present(records::PlayerId player) const {
  const auto successor = successors_.find(player);
  return successor == successors_.end() ? player : successor->second;
}

const RatedPlayer* RatingTable::find(records::PlayerId player) const {
  const auto found = players_.find(player);
  return found == players_.end() ? nullptr : &found->second;
}

std::vector<records::PlayerId> RatingTable::players_of(int season) const {
  std::vector<records::PlayerId> ids;
  for (const auto& [id, player] : players_) {
    if (player.latest_season >= season) ids.push_back(id);
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::vector<protocol::LadderEntry> RatingTable::ladder(
    const std::vector<records::PlayerRecord>& players, bool of_bots) const {
  std::vector<std::tuple<bool, int, records::PlayerId, const records::PlayerRecord*>> order;
  for (const records::PlayerRecord& player : players) {
    if (const RatedPlayer* rated = find(player.id); rated != nullptr && player.is_bot == of_bots)
      order.emplace_back(rated->is_provisional(), -rated->shown_rating(), player.id, &player);
  }
  std::sort(order.begin(), order.end());
  std::vector<protocol::LadderEntry> entries;
  for (const auto& [is_provisional, below_zero, id, player] : order) {
    const RatedPlayer& rated = *find(id);
    std::optional<int> rank = static_cast<int>(entries.size()) + 1;
    if (!entries.empty() && entries.back().rating == -below_zero) rank = entries.back().rank;
    entries.push_back({is_provisional ? std::nullopt : rank, records::player_id_text(id),
                       player->name, -below_zero,
                       static_cast<int>(std::lround(rated.rating.deviation)), rated.games,
                       is_provisional, records::looks_of(player->name)});
  }
  return entries;
}

}  // namespace battisi::scoring
