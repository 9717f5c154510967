#include "server/report/crosstable.hpp"

#include <algorithm>
#include <stdexcept>

namespace battisi::report {

Crosstable crosstable_of(const EventReport& report) {
  for (const protocol::Pairing& game : report.pairings) {
    if (game.round >= 1 && game.round <= std::min(report.state.round, max_round_number)) continue;
    throw std::runtime_error{"event " + report.state.event +
                             " is damaged: it has a game in round " + std::to_string(game.round)};
  }
  Crosstable table(report.standings.size(),
                   Crosstable::value_type(static_cast<std::size_t>(report.state.round)));
  for (const BoardGames& board : boards_in(report)) {
    const protocol::Pairing& first = board.first();
    const BySide<std::optional<std::string>> seats{first.red, first.blue};
    for (const Side side : both_sides) {
      if (!seats[side]) continue;
      Encounter encounter{
          .side = side, .unplayed = board.unplayed(), .own_ruling = board.has_own_ruling()};
      if (const auto& opponent = seats[other(side)]) encounter.opponent = report.row_of(*opponent);
      if (board.has_score()) encounter.points = board.points_of(*seats[side]);
      table[report.row_of(*seats[side])][static_cast<std::size_t>(first.round - 1)] = encounter;
    }
  }
  return table;
}

}  // namespace battisi::report
