#include "server/cli/contest/strengths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ai/level.hpp"

namespace battisi::cli {
namespace {

report::Elo rounded(const ai::Elo& elo) {
  const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
  return {whole(elo.estimate), whole(elo.least), whole(elo.most)};
}

ai::Elo for_the_opponent(const ai::Elo& lead) { return {-lead.most, -lead.estimate, -lead.least}; }

ai::Elo halved(const ai::Elo& lead) { return {lead.least / 2, lead.estimate / 2, lead.most / 2}; }

Estimate ahead_of(double rating, const ai::Elo& lead) {
  const auto [value, low, high] =
      rounded({rating + lead.least, rating + lead.estimate, rating + lead.most});
  return {value, lead.least > -ai::widest_elo ? std::optional{low} : std::nullopt,
          lead.most < ai::widest_elo ? std::optional{high} : std::nullopt};
}

}  // namespace

Estimate lead_in(const ai::Tally& match) { return ahead_of(0, match.elo()); }

std::string interval_text(const Estimate& estimate, bool with_signs) {
  const auto text = [with_signs](int bound) {
    return with_signs ? fmt::format("{:+}", bound) : std::to_string(bound);
  };
  const auto& [value, low, high] = estimate;
  if (low && high) return text(*low) + " to " + text(*high);
  if (low) return text(*low) + " or more";
  return high ? text(*high) + " or less" : "too few games to say";
}

std::string difference_text(const ai::Tally& tally) {
  const Estimate lead = lead_in(tally);
  return fmt::format("{:+} Elo (95% interval: {})", lead.value, interval_text(lead, true));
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
    const ai::Elo above_mean = halved(tally->elo());
    return {{event_.entrants[0].id, rounded(above_mean)},
            {event_.entrants[1].id, rounded(for_the_opponent(above_mean))}};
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
Places Strengths::ladder() const {
  const std::vector<std::size_t> entrants = rated();
  std::map<std::size_t, double> known;
  for (std::size_t each = 0; each < entrants.size(); ++each) {
    const records::EntrantRecord& entrant = event_.entrants[entrants[each]];
    const auto level = from_name<ai::Level>(records::level_of(entrant.id).value_or(""));
    if (level && !entrant.nodes) known[each + 1] = ai::level_rating(*level, event_.header.rules);
  }
  if (known.empty() || known.size() == entrants.size() || tallies_.empty()) return {};
  // The paired games of a match give a truer interval.
  if (const ai::Tally* tally = match()) {
    const auto [player, rating] = *known.begin();
    if (player == 2) return {{event_.entrants[0].id, ahead_of(rating, tally->elo())}};
    return {{event_.entrants[1].id, ahead_of(rating, for_the_opponent(tally->elo()))}};
  }
  const auto fitted = ai::ratings_among(known, entrants.size() + 1, meetings(entrants));
  Places places;
  for (std::size_t each = 0; each < entrants.size(); ++each) {
    const auto [value, low, high] = rounded(fitted[each + 1]);
    if (!known.contains(each + 1)) places[event_.entrants[entrants[each]].id] = {value, low, high};
  }
  return places;
}

}  // namespace battisi::cli
