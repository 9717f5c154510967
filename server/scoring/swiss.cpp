#include "server/scoring/swiss.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "server/scoring/matching.hpp"

namespace battisi::scoring {
namespace {

struct SwissPlayer {
  EntrantId id;
  int halves = 0;
  bool had_bye = false;
  std::set<EntrantId> met;
  int surplus = 0;  // Of games as Red.
  int run = 0;      // Of the latest games on one side: positive for Red.

  void play(Side side) {
    const int step = side == Side::red ? 1 : -1;
    surplus += step;
    run = run * step > 0 ? run + step : step;
  }

  std::optional<Side> due_side() const {
    const int leaning = surplus != 0 ? surplus : run;
    if (leaning == 0) return std::nullopt;
    return leaning > 0 ? Side::blue : Side::red;
  }

  // Sides alternate after the first game, so that one decides.
  bool has_too_much_of(Side side) const {
    const int step = side == Side::red ? 1 : -1;
    return run * step >= 2 || surplus * step >= 2;
  }
};

// Those who are present, best first.
std::vector<SwissPlayer> swiss_field(const EventRecord& event) {
  std::map<EntrantId, SwissPlayer> players;
  for (const Board& board : all_boards(event)) {
    const std::vector<EntrantId> seated = board.entrants();
    for (const EntrantId& id : seated) {
      SwissPlayer& player = players[id];
      player.halves += board.halves_of(id);
      if (board.is_a_meeting()) player.met.insert(seated[id == seated[0] ? 1 : 0]);
      if (!board.is_a_meeting() && board.halves_of(id) > 0) player.had_bye = true;
      for (const PairingRecord& game : board.games) {
        if (game.was_played()) player.play(game.side_of(id));
      }
    }
  }
  std::map<std::tuple<int, int, EntrantId>, SwissPlayer*> order;
  for (const EntrantRecord& entrant : event.entrants) {
    SwissPlayer& player = players[entrant.id];
    player.id = entrant.id;
    if (entrant.is_present()) order[{-player.halves, entrant.seed, entrant.id}] = &player;
  }
  std::vector<SwissPlayer> field;
  field.reserve(order.size());
  for (const auto& [rank, player] : order) field.push_back(std::move(*player));
  return field;
}

// Players who get too much of a side, and players who miss the side that they are due.
using SideFaults = std::pair<int, int>;

SideFaults faults_of(const SwissPlayer& red, const SwissPlayer& blue) {
  return {int{red.has_too_much_of(Side::red)} + int{blue.has_too_much_of(Side::blue)},
          int{red.due_side() == Side::blue} + int{blue.due_side() == Side::red}};
}

// Each rule has a weight above all that the later ones can add up to, over a whole round.
class SwissCosts {
 public:
  explicit SwissCosts(const std::vector<SwissPlayer>& field) : field_(field) {
    for (const SwissPlayer& player : field) ++with_points_[player.halves];
    const auto boards = static_cast<std::int64_t>(field.size() + 1) / 2;
    const std::int64_t widest = field.front().halves - field.back().halves + bye_gap;
    due_weight_ = boards * std::ssize(field) + 1;
    points_weight_ = due_weight_ * (2 * boards + 1);
    side_weight_ = points_weight_ * (boards * widest * widest + 1);
  }

  // `upper` ranks above `lower`.
  std::int64_t of_pair(std::size_t upper, std::size_t lower) const {
    const SwissPlayer& one = field_[upper];
    const SwissPlayer& another = field_[lower];
    const auto [too_much, not_due] = std::min(faults_of(one, another), faults_of(another, one));
    const std::int64_t gap = one.halves - another.halves;
    const auto apart = static_cast<std::int64_t>(lower - upper);
    const std::int64_t best_apart = gap == 0 ? with_points_.at(one.halves) / 2 : 1;
    return too_much * side_weight_ + gap * gap * points_weight_ + not_due * due_weight_ +
           std::abs(apart - best_apart);
  }

  std::int64_t of_bye(std::size_t player) const {
    const std::int64_t gap = field_[player].halves - field_.back().halves + bye_gap;
    return gap * gap * points_weight_ + static_cast<std::int64_t>(field_.size() - 1 - player);
  }

 private:
  static constexpr int bye_gap = 2;  // Half points below the last.

  const std::vector<SwissPlayer>& field_;
  std::map<int, int> with_points_;
  std::int64_t due_weight_ = 0;
  std::int64_t points_weight_ = 0;
  std::int64_t side_weight_ = 0;
};

// In an odd field, the node after the players' is the bye.
std::optional<std::vector<std::size_t>> swiss_partners(const std::vector<SwissPlayer>& field) {
  const SwissCosts costs{field};
  std::vector<PossiblePair> pairs;
  for (std::size_t upper = 0; upper < field.size(); ++upper) {
    for (std::size_t lower = upper + 1; lower < field.size(); ++lower) {
      if (!field[upper].met.contains(field[lower].id))
        pairs.push_back({upper, lower, costs.of_pair(upper, lower)});
    }
  }
  if (field.size() % 2 == 0) return cheapest_matching(field.size(), pairs);
  for (const bool is_second_bye : {false, true}) {
    for (std::size_t player = 0; player < field.size(); ++player) {
      if (field[player].had_bye == is_second_bye)
        pairs.push_back({player, field.size(), costs.of_bye(player)});
    }
    if (auto partners = cheapest_matching(field.size() + 1, pairs)) return partners;
  }
  return std::nullopt;
}

// Where the rules leave it open, the upper player has their due, or else the boards alternate.
Meeting with_sides(const SwissPlayer& upper, const SwissPlayer& lower, std::size_t board) {
  const SideFaults as_red = faults_of(upper, lower);
  const SideFaults as_blue = faults_of(lower, upper);
  Side side = upper.due_side().value_or(board % 2 == 0 ? Side::red : Side::blue);
  if (as_red != as_blue) side = as_red < as_blue ? Side::red : Side::blue;
  return side == Side::red ? Meeting{upper.id, lower.id} : Meeting{lower.id, upper.id};
}

// Those who came to none of their games.
std::set<EntrantId> absent_in(const EventRecord& event, int round) {
  std::map<EntrantId, bool> is_absent;
  for (const Board& board : boards_of(event, round)) {
    for (const EntrantId& id : board.entrants()) {
      const bool missed_all = std::ranges::all_of(board.games, [&](const PairingRecord& game) {
        return game.outcome && game.outcome->unplayed == records::Unplayed::no_show &&
               game.outcome->score[game.side_of(id)].halves == 0;
      });
      // After a merge, someone may have two boards in a round.
      is_absent.try_emplace(id, true).first->second &= missed_all;
    }
  }
  std::set<EntrantId> absent;
  for (const auto& [id, missed_all] : is_absent) {
    if (missed_all) absent.insert(id);
  }
  return absent;
}

}  // namespace

std::vector<Meeting> swiss_round(const EventRecord& event) {
  const std::vector<SwissPlayer> field = swiss_field(event);
  const auto partners = field.size() < 2 ? std::nullopt : swiss_partners(field);
  if (!partners) return {};
  std::vector<Meeting> meetings;
  for (std::size_t upper = 0; upper < field.size(); ++upper) {
    const std::size_t lower = (*partners)[upper];
    if (lower > upper && lower < field.size())
      meetings.push_back(with_sides(field[upper], field[lower], meetings.size()));
  }
  if (partners->size() > field.size()) meetings.push_back({field[partners->back()].id});
  return meetings;
}

std::vector<EntrantId> absent_twice(const EventRecord& event) {
  const std::set<EntrantId> now = absent_in(event, event.round());
  if (now.empty()) return {};
  const std::set<EntrantId> before = absent_in(event, event.round() - 1);
  std::vector<EntrantId> absent;
  for (const EntrantRecord& entrant : event.entrants) {
    if (entrant.is_present() && entrant.entered_in < event.round() - 1 &&
        now.contains(entrant.id) && before.contains(entrant.id))
      absent.push_back(entrant.id);
  }
  return absent;
}

}  // namespace battisi::scoring
