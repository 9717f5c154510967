#include "server/archive/statistics.hpp"

#include <algorithm>

#include "battisi/engine/text.hpp"

namespace battisi::archive {
namespace {

using records::GameRecord;
using records::SeatRecord;

void count(Tally& tally, const GameRecord& game, Side side) {
  // An event's openings favour nobody, since each is played from both sides.
  const bool is_set_up = game.has_set_position() && !(game.event && game.round);
  const bool apart = game.hints > 0 || game.takebacks > 0 || is_set_up;
  (apart ? tally.apart : tally.plain).add(*game.result, side);
}

// Such a name may stand for two people.
bool is_nameless(const SeatRecord& seat) {
  return seat.name == records::unknown_name || seat.name == records::deleted_name;
}

std::vector<StatsRow> most_games_first(const std::map<std::string, StatsRow>& rows) {
  std::vector<StatsRow> sorted;
  sorted.reserve(rows.size());
  for (const auto& [key, row] : rows) sorted.push_back(row);
  std::ranges::stable_sort(sorted, std::greater{}, [](const StatsRow& each) {
    return each.tally.plain.games() + each.tally.apart.games();
  });
  return sorted;
}

}  // namespace

// The first letter keeps a level, an id and a name from ever being the same key.
std::string Statistics::key_of(const SeatRecord& seat) const {
  if (seat.guru) return 'g' + *seat.guru;
  if (seat.player && grouping_ == Grouping::player) return records::player_id_text(*seat.player);
  return 'n' + lower_case(seat.name);
}

Tally& Statistics::tally_of(Rows& rows, const SeatRecord& seat) const {
  StatsRow& row = rows[key_of(seat)];
  row.who = seat;
  if (grouping_ == Grouping::name) row.who.player.reset();
  return row.tally;
}

void Statistics::add(const GameRecord& game) {
  const auto& [red, blue] = game.seats;
  if (!game.result || game.result->reason == Reason::aborted || !red || !blue) {
    ++without_result_;
    return;
  }
  const bool one_player = red->player || blue->player ? red->player == blue->player
                                                      : *red == *blue && !is_nameless(*red);
  if (one_player) {
    ++against_self_;
    return;
  }
  count(red_, game, Side::red);
  const bool chosen = !filter_.players.empty() || filter_.levels.size() == 2;
  for (const Side side : both_sides) {
    const SeatRecord& own = *game.seats[side];
    const SeatRecord& opponent = *game.seats[other(side)];
    if (!filter_.fits_side(game, side) || (own.guru && !chosen)) continue;
    if (chosen || !is_nameless(own)) count(tally_of(players_, own), game, side);
    if (opponent.guru || chosen)
      count(tally_of(opponent.guru ? levels_ : opponents_, opponent), game, side);
  }
}

std::vector<StatsRow> Statistics::players() const { return most_games_first(players_); }
std::vector<StatsRow> Statistics::opponents() const { return most_games_first(opponents_); }
std::vector<StatsRow> Statistics::levels() const { return most_games_first(levels_); }

}  // namespace battisi::archive
