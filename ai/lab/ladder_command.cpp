// `battisi-lab ladder`: a round robin, and a rating for each player.
#include <cmath>
#include <iostream>
#include <sstream>

#include "ai/lab/arena.hpp"
#include "ai/lab/commands.hpp"

namespace battisi::lab {
namespace {

std::vector<Entrant> entrants_from(Settings& settings) {
  const int nodes = settings.number("nodes", 1, 2'000'000'000).value_or(50'000);
  std::string levels;
  for (const std::string_view name : all_names<ai::Level>) {
    levels += std::string{name} + ",nodes=" + std::to_string(nodes) + ' ';
  }
  std::istringstream words{settings.text("players").value_or(levels)};
  std::vector<Entrant> entrants;
  for (std::string word; words >> word;) entrants.push_back(parse_entrant(word));
  if (entrants.size() < 2) throw std::invalid_argument{"players: expected two or more"};
  return entrants;
}

Tally play_pairing(const Match& match) {
  Tally tally;
  play_match(match, [&](const PlayedPair& pair) {
    tally.add(pair.outcomes[0], pair.outcomes[1]);
    return true;
  });
  std::cout << match.entrants[0].name << " against " << match.entrants[1].name << ": "
            << tally.games(Outcome::won) << '-' << tally.games(Outcome::drawn) << '-'
            << tally.games(Outcome::lost) << '\n'
            << std::flush;
  return tally;
}

}  // namespace

void run_ladder(Settings settings) {
  const std::vector<Entrant> entrants = entrants_from(settings);
  Match match{.rules = rules_from(settings),
              .tables = tables_from(settings),
              .seed = seed_from(settings),
              .threads = threads_from(settings)};
  match.openings = openings_from(settings, match);
  settings.finish();

  std::vector<Pairing> pairings;
  for (std::size_t first = 1; first < entrants.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      match.entrants = {entrants[first], entrants[second]};
      ++match.seed;
      pairings.push_back({first, second, play_pairing(match)});
    }
  }
  const std::vector<double> ratings = fit_ratings(entrants.size(), pairings);
  for (std::size_t each = 0; each < entrants.size(); ++each) {
    std::cout << ai::anchor_rating + std::lround(ratings[each]) << ' ' << entrants[each].name
              << '\n';
  }
}

}  // namespace battisi::lab
