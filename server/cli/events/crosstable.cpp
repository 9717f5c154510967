#include "server/cli/events/crosstable.hpp"

namespace battisi::cli {

Crosstable crosstable_of(const terminal::EventReport& report) {
  std::map<std::string, std::size_t> rows;
  for (std::size_t row = 0; row < report.standings.size(); ++row)
    rows[report.standings[row].id] = row;
  Crosstable table(report.standings.size(),
                   Crosstable::value_type(static_cast<std::size_t>(report.state.round)));
  for (const terminal::BoardGames& board : boards_in(report)) {
    const protocol::Pairing& first = board.first();
    const BySide<std::optional<std::string>> seats{first.red, first.blue};
    for (const Side side : both_sides) {
      if (!seats[side]) continue;
      Encounter encounter{.side = side, .unplayed = board.unplayed()};
      if (const auto& opponent = seats[other(side)]) encounter.opponent = rows.at(*opponent);
      if (board.has_score()) encounter.points = board.points_of(*seats[side]);
      table[rows.at(*seats[side])].at(static_cast<std::size_t>(first.round - 1)) = encounter;
    }
  }
  return table;
}

}  // namespace battisi::cli
