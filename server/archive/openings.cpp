#include "server/archive/openings.hpp"

#include <algorithm>
#include <functional>

namespace battisi::archive {
namespace {

Move move_along(const Path& path) {
  Bitboard captured = 0;
  for (std::size_t landing = 1; landing < path.size(); ++landing) {
    if (const auto over = between(path[landing - 1], path[landing])) captured |= over->mask();
  }
  return {path.front(), path.back(), captured};
}

}  // namespace

void Openings::add(const records::GameRecord& game) {
  const Position position = position_.value_or(Position::opening(game.start.turn));
  const PositionSearch search{position};
  const auto sighting = search.find_in(game);
  if (!sighting) return;
  const std::vector<Path> images = search.turn_after(*sighting, game);
  if (images.empty()) return;
  const Path& path = images.front();
  OpeningRow& row = rows_[path];
  if (row.games++ == 0) {
    row.side = position.turn;
    row.path = path;
    row.mirrors.assign(images.begin() + 1, images.end());
    row.after = position.after(move_along(path));
  }
  if (game.result && !game.result->is_aborted()) row.score.add(*game.result, row.side);
}

std::vector<OpeningRow> Openings::rows() const {
  std::vector<OpeningRow> sorted;
  sorted.reserve(rows_.size());
  for (const auto& [path, row] : rows_) sorted.push_back(row);
  std::ranges::stable_sort(sorted, std::greater{}, &OpeningRow::games);
  return sorted;
}

}  // namespace battisi::archive
