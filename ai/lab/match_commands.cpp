// `battisi-lab arena` and `ladder`: a match, and a round robin with a rating for each player.
#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "ai/lab/arena.hpp"
#include "ai/lab/commands.hpp"
#include "ai/openings.hpp"
#include "ai/openings_file.hpp"
#include "battisi/engine/record.hpp"

namespace battisi::lab {
namespace {

// Without a file the openings are made from the seed, so tuning never sees those of a report.
std::vector<Position> openings_from(Settings& settings, const Match& match) {
  constexpr int most_pairs = 1'000'000;
  const auto pairs = static_cast<std::size_t>(settings.number("pairs", 1, most_pairs).value_or(50));
  const auto path = settings.text("openings");
  if (!path) return ai::fresh_openings(match.seed, pairs);
  const std::vector<Position> listed = ai::read_openings(*path, match.rules, most_pairs);
  std::vector<Position> openings(pairs);
  for (std::size_t pair = 0; pair < pairs; ++pair) openings[pair] = listed[pair % listed.size()];
  return openings;
}

Match match_from(Settings& settings) {
  Match match{
      {parse_entrant(settings.required("first")), parse_entrant(settings.required("second"))}};
  match.rules = rules_from(settings);
  match.seed = seed_from(settings);
  match.threads = threads_from(settings);
  match.openings = openings_from(settings, match);
  match.tables = tables_from(settings);
  return match;
}

void write_records(std::ostream& file, const Match& match, const PlayedPair& pair) {
  for (std::size_t leg = 0; leg < 2; ++leg) {
    const std::vector<Tag> tags{{"Red", match.entrants[leg].name},
                                {"Blue", match.entrants[1 - leg].name}};
    file << record_text({tags, pair.games[leg], pair.games[leg].state().result()}) << '\n';
  }
  if (!file.flush()) throw std::runtime_error{"cannot write the records"};
}

void print_score(const Tally& tally) {
  const ai::Elo elo = tally.elo();
  std::cout << "won-drawn-lost " << tally.games(Outcome::won) << '-' << tally.games(Outcome::drawn)
            << '-' << tally.games(Outcome::lost) << ", " << 100 * tally.score() << "%, Elo "
            << std::lround(elo.estimate) << " (" << std::lround(elo.least) << " to "
            << std::lround(elo.most) << ')';
  if (tally.repeats() > 0) std::cout << ", without " << tally.repeats() << " repeated";
}

void print_effort(const Entrant& entrant, const Effort& effort) {
  if (effort.turns == 0) return;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const Milliseconds time = effort.time;
  std::cout << entrant.name << ": " << time.count() / static_cast<double>(effort.turns)
            << " ms a turn (longest " << Milliseconds{effort.longest_turn}.count() << "), "
            << static_cast<double>(effort.nodes) / time.count() / 1000
            << " million nodes a second\n";
}

// True while the test needs more games.
bool print_sprt(const Tally& tally, int elo) {
  std::cout << ", LLR " << tally.log_likelihood_ratio(elo);
  const auto verdict = tally.is_stronger_by(elo);
  if (verdict) std::cout << (*verdict ? ": the first is stronger" : ": the first is not stronger");
  return !verdict;
}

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
    tally.add(pair.scored);
    return true;
  });
  std::cout << match.entrants[0].name << " against " << match.entrants[1].name << ": "
            << tally.games(Outcome::won) << '-' << tally.games(Outcome::drawn) << '-'
            << tally.games(Outcome::lost) << '\n'
            << std::flush;
  return tally;
}

}  // namespace

void run_arena(Settings settings) {
  const Match match = match_from(settings);
  const auto sprt = settings.number("sprt", 1, 1000);
  const auto records_path = settings.text("records");
  settings.finish();
  std::ofstream records;
  if (records_path) records.open(*records_path);
  if (!records) throw std::runtime_error{"cannot write " + *records_path};

  Tally tally;
  std::array<Effort, 2> efforts;
  std::cout << std::fixed << std::setprecision(1);
  play_match(match, [&](const PlayedPair& pair) {
    tally.add(pair.scored);
    efforts[0] += pair.efforts[0];
    efforts[1] += pair.efforts[1];
    if (records_path) write_records(records, match, pair);
    print_score(tally);
    const bool go_on = !sprt || print_sprt(tally, *sprt);
    std::cout << '\n' << std::flush;
    return go_on;
  });
  print_effort(match.entrants[0], efforts[0]);
  print_effort(match.entrants[1], efforts[1]);
}

void run_ladder(Settings settings) {
  const std::vector<Entrant> entrants = entrants_from(settings);
  Match match{.rules = rules_from(settings),
              .tables = tables_from(settings),
              .seed = seed_from(settings),
              .threads = threads_from(settings)};
  match.openings = openings_from(settings, match);
  settings.finish();

  std::vector<ai::Pairing> pairings;
  for (std::size_t first = 1; first < entrants.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      match.entrants = {entrants[first], entrants[second]};
      ++match.seed;
      pairings.push_back({first, second, play_pairing(match)});
    }
  }
  const std::vector<double> ratings = ai::fit_ratings(entrants.size(), pairings);
  for (std::size_t each = 0; each < entrants.size(); ++each) {
    std::cout << ai::anchor_rating + std::lround(ratings[each]) << ' ' << entrants[each].name
              << '\n';
  }
}

}  // namespace battisi::lab
