#include "server/cli/contest/strengths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ai/level.hpp"

namespace battisi::cli {

report::Elo rounded(const ai::Elo& elo) {
  const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
  return {whole(elo.estimate), whole(elo.least), whole(elo.most)};
}

std::string difference_text(const ai::Tally& tally) {
  const auto [value, low, high] = rounded(tally.elo());
  const bool has_low = low > -ai::widest_elo;
  const bool has_high = high < ai::widest_elo;
  std::string interval = "any";
  if (has_low) interval = fmt::format("{:+} or more", low);
  if (has_high) interval = fmt::format("{:+} or less", high);
  if (has_low && has_high) interval = fmt::format("{:+} to {:+}", low, high);
  return fmt::format("{:+} Elo (95% interval: {})", value, interval);
}

void Strengths::add(const OpeningGames& games) {
  const auto number = [this](const records::EntrantId& id) {
    return number_of_entrant(event_, id);
  };
  for (const auto& [pairing, record, game] : games) {
    const Side opener = game.start().turn;
    const auto& last = game.last_turn();
    if (last) moved_.insert(number(pairing.at(opener)));
    if (last && game.turns().size() > 1) moved_.insert(number(pairing.at(other(opener))));
  }
  const records::PairingRecord& board = games.front().pairing;
  const std::pair<std::size_t, std::size_t> pair =
      std::minmax({number(board.red), number(board.blue.value())});
  const auto scored = scored_for(event_.entrants[pair.first].id, games);
  if (!scored.empty()) tallies_[pair].add(scored);
}

bool Strengths::drop_unless_it_moved(const records::EntrantId& entrant) {
  const std::size_t number = number_of_entrant(event_, entrant);
  if (moved_.contains(number)) return false;
  dropped_.insert(number);
  std::erase_if(tallies_, [number](const auto& each) {
    return each.first.first == number || each.first.second == number;
  });
  return true;
}

const ai::Tally* Strengths::match() const {
  return event_.entrants.size() == 2 && !tallies_.empty() ? &tallies_.begin()->second : nullptr;
}

std::vector<std::size_t> Strengths::rated() const {
  std::vector<std::size_t> numbers;
  for (std::size_t each = 0; each < event_.entrants.size(); ++each) {
    if (!dropped_.contains(each)) numbers.push_back(each);
  }
  return numbers;
}

// Player 0 is the imagined opponent, and `entrants` follow.
std::vector<ai::Meeting> Strengths::meetings(const std::vector<std::size_t>& entrants) const {
  std::vector<ai::Meeting> found;
  std::map<std::size_t, std::size_t> player_of;
  for (const std::size_t entrant : entrants) {
    player_of[entrant] = found.size() + 1;
    found.push_back({0, found.size() + 1, 1, 0.5});
  }
  for (const auto& [pair, tally] : tallies_) {
    const double games = tally.games();
    found.push_back(
        {player_of.at(pair.first), player_of.at(pair.second), games, games * tally.score()});
  }
  return found;
}

Ratings Strengths::elo() const {
  if (const ai::Tally* tally = match()) {
    const auto [least, estimate, most] = tally->elo();
    return {{event_.entrants[0].id, rounded({least / 2, estimate / 2, most / 2})},
            {event_.entrants[1].id, rounded({-most / 2, -estimate / 2, -least / 2})}};
  }
  const std::vector<std::size_t> entrants = rated();
  if (entrants.size() < 2) return {};
  const auto fitted = ai::ratings_about_mean(entrants.size() + 1, meetings(entrants));
  Ratings ratings;
  for (std::size_t each = 0; each < entrants.size(); ++each)
    ratings[event_.entrants[entrants[each]].id] = rounded(fitted[each + 1]);
  return ratings;
}

// A level with its own number of nodes is not the one that was measured.
Ratings Strengths::ladder() const {
  const std::vector<std::size_t> entrants = rated();
  std::map<std::size_t, double> known;
  for (std::size_t each = 0; each < entrants.size(); ++each) {
    const records::EntrantRecord& entrant = event_.entrants[entrants[each]];
    const auto level = from_name<ai::Level>(records::level_of(entrant.id).value_or(""));
    if (level && !entrant.nodes) known[each + 1] = ai::level_rating(*level, event_.header.rules);
  }
  if (known.empty() || tallies_.empty()) return {};
  std::vector<ai::Elo> fitted = ai::ratings_among(known, entrants.size() + 1, meetings(entrants));
  // The paired games of a match give a truer interval.
  if (const ai::Tally* tally = match()) {
    const auto [least, estimate, most] = tally->elo();
    const double level = known.begin()->second;
    fitted[1] = {level + least, level + estimate, level + most};
    fitted[2] = {level - most, level - estimate, level - least};
  }
  Ratings ratings;
  for (std::size_t each = 0; each < entrants.size(); ++each) {
    if (!known.contains(each + 1))
      ratings[event_.entrants[entrants[each]].id] = rounded(fitted[each + 1]);
  }
  return ratings;
}

}  // namespace battisi::cli
