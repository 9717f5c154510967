// `battisi-lab endings`, `marks` and `blunders`: how cleanly a player wins, and how good reviews
// are.
#include <iostream>

#include "ai/lab/commands.hpp"
#include "ai/lab/planted_blunders.hpp"
#include "ai/lab/planted_mistakes.hpp"
#include "ai/lab/won_endings.hpp"

namespace battisi::lab {

void run_endings(Settings settings) {
  const WonEndings plan{
      .player = parse_entrant(settings.text("player").value_or("master,nodes=20000")),
      .defender = parse_entrant(settings.text("defender").value_or("master,nodes=2000")),
      .tables = tables_from(settings),
      .beads = settings.number("beads", 1, beads_per_side).value_or(4),
      .against = settings.number("against", 1, beads_per_side).value_or(1),
      .games = settings.number("games", 1, 100'000).value_or(100),
      .seed = seed_from(settings)};
  settings.finish();
  const EndingsPlayed played = play_won_endings(plan);
  std::cout << plan.beads << " against " << plan.against << ": won " << played.won << " of "
            << plan.games << ", lost a bead in " << played.lost_a_bead << ", "
            << (played.turns + plan.games / 2) / plan.games << " turns a game\n";
}

void run_marks(Settings settings) {
  const Planting plan{
      .player = parse_entrant(settings.text("player").value_or("master,nodes=20000")),
      .review = {.tables = tables_from(settings)},
      .rules = rules_from(settings),
      .games = settings.number("games", 1, 10'000).value_or(10),
      .turns = settings.number("turns", 1, 10'000).value_or(100),
      .seed = seed_from(settings)};
  settings.finish();
  const MarksFound found = review_planted_mistakes(plan);
  const auto print = [](std::string_view kind, Marked share) {
    std::cout << kind << ": marked " << share.marked << " of " << share.of << '\n';
  };
  print("beads left hanging", found.hanging);
  print("free captures passed up", found.passed);
  print("the player's own turns", found.own);
}

void run_blunders(Settings settings) {
  const int nodes = settings.number("nodes", 1, 100'000'000).value_or(int{ai::review_nodes});
  const BlunderPlanting plan{.review = {tables_from(settings), static_cast<std::uint64_t>(nodes)},
                             .rules = rules_from(settings),
                             .games = settings.number("games", 1, 10'000).value_or(100),
                             .seed = seed_from(settings),
                             .threads = threads_from(settings)};
  settings.finish();
  const BlundersFound found = review_planted_blunders(plan);
  std::cout << plan.games << " games, " << found.turns << " turns, " << found.marks << " marks\n"
            << "the planted blunder decided the game in " << found.decided
            << ", is among the loser's worst in " << found.among_worst
            << ", and its line wins two beads or more in " << found.punished << '\n';
}

}  // namespace battisi::lab
