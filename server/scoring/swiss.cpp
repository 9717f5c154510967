#include "server/scoring/swiss.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <set>

#include "server/scoring/look_ahead.hpp"
#include "server/scoring/matching.hpp"

namespace battisi::scoring {
namespace {

// In the search for a round that leaves the later ones possible.
constexpr std::size_t max_pairs_weighed = 700'000;

struct SwissPlayer {
  EntrantId id;
  int halves = 0;
  std::size_t by_seed = 0;  // Their place in the field, in an order that results do not change.
  bool had_bye = false;
  bool was_absent = false;
  bool is_contender = false;  // In the last round, with over half of the possible points.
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

// With the one that is to be paired.
int rounds_left(const EventRecord& event) {
  return std::max(1, event.header.rounds.value_or(0) - event.round());
}

// Those who are present, best first.
std::vector<SwissPlayer> swiss_field(const EventRecord& event) {
  std::map<EntrantId, SwissPlayer> players;
  for (const Board& board : all_boards(event)) {
    const std::vector<EntrantId> seated = board.entrants();
    for (const EntrantId& id : seated) {
      SwissPlayer& player = players[id];
      player.halves += board.halves_of(id);
      if (board.is_a_meeting()) player.met.insert(seated[id == seated[0] ? 1 : 0]);
      if (!board.is_a_meeting())
        (board.halves_of(id) > 0 ? player.had_bye : player.was_absent) = true;
      for (const PairingRecord& game : board.games) {
        if (game.was_played()) player.play(game.side_of(id));
      }
    }
  }
  std::map<std::pair<int, EntrantId>, SwissPlayer*> seeded;
  for (const EntrantRecord& entrant : event.entrants) {
    if (entrant.is_present()) seeded[{entrant.seed, entrant.id}] = &players[entrant.id];
  }
  std::vector<SwissPlayer> field;
  for (const auto& [key, player] : seeded) {
    player->id = key.second;
    player->by_seed = field.size();
    player->is_contender =
        rounds_left(event) == 1 && player->halves > event.round() * event.header.games;
    field.push_back(std::move(*player));
  }
  std::ranges::sort(field, {},
                    [](const SwissPlayer& each) { return std::pair{-each.halves, each.by_seed}; });
  return field;
}

// Players who get too much of a side, and players who miss the side that they are due.
using SideFaults = std::pair<int, int>;

SideFaults faults_of(const SwissPlayer& red, const SwissPlayer& blue) {
  const int too_much = int{red.has_too_much_of(Side::red)} + int{blue.has_too_much_of(Side::blue)};
  return {red.is_contender || blue.is_contender ? 0 : too_much,
          int{red.due_side() == Side::blue} + int{blue.due_side() == Side::red}};
}

// Each rule has a weight above all that the later ones can add up to, over a whole round.
class SwissCosts {
 public:
  explicit SwissCosts(const std::vector<SwissPlayer>& field) : field_(field) {
    for (const SwissPlayer& player : field) ++with_points_[player.halves];
    const auto boards = static_cast<std::int64_t>(field.size() + 1) / 2;
    const std::int64_t widest = field.front().halves - field.back().halves;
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

  // Among those with equal claims to it.
  std::int64_t of_bye(std::size_t player) const {
    return static_cast<std::int64_t>(field_.size() - 1 - player);
  }

 private:
  const std::vector<SwissPlayer>& field_;
  std::map<int, int> with_points_;
  std::int64_t due_weight_ = 0;
  std::int64_t points_weight_ = 0;
  std::int64_t side_weight_ = 0;
};

// The pairs that a round may have. A player's node is `by_seed`, and the bye's comes after them.
struct Choices {
  explicit Choices(const std::vector<SwissPlayer>& field)
      : prospects{std::vector<Nodes>(field.size() + field.size() % 2), field.size() % 2 == 1} {
    const SwissCosts costs{field};
    for (std::size_t upper = 0; upper < field.size(); ++upper) {
      const SwissPlayer& player = field[upper];
      for (std::size_t lower = upper + 1; lower < field.size(); ++lower) {
        if (player.met.contains(field[lower].id)) continue;
        boards.push_back({player.by_seed, field[lower].by_seed, costs.of_pair(upper, lower)});
        add_prospect(boards.back());
      }
      if (!prospects.has_bye) continue;
      const PossiblePair bye{player.by_seed, field.size(), costs.of_bye(upper)};
      byes[player.had_bye ? 1 : 0][{player.was_absent, player.halves}].push_back(bye);
      if (!player.had_bye) add_prospect(bye);
    }
    if (!prospects.has_bye) byes[0][{}] = {};
  }

  void add_prospect(const PossiblePair& pair) {
    prospects.unmet[pair.one].set(pair.another);
    prospects.unmet[pair.another].set(pair.one);
  }

  // The best claims first. An even field has one group, which is empty.
  using ByeGroups = std::map<std::pair<bool, int>, std::vector<PossiblePair>>;

  Prospects prospects;
  std::vector<PossiblePair> boards;
  std::array<ByeGroups, 2> byes;  // First ones, and second ones.
};

// The cheapest round that leaves the later ones possible, from the first group that has one.
std::optional<Partners> best_round(const Choices& choices, bool repeats_bye, int rounds) {
  std::optional<LookAhead> ahead;
  std::size_t weighed = 0;
  for (const auto& [claim, byes] : choices.byes[repeats_bye ? 1 : 0]) {
    std::vector<PossiblePair> pairs = choices.boards;
    pairs.insert(pairs.end(), byes.begin(), byes.end());
    RankedMatchings ranked{choices.prospects.unmet.size(), std::move(pairs)};
    while (auto round = ranked.next()) {
      if (!ahead) ahead.emplace(choices.prospects, rounds, repeats_bye);
      if (ahead->allows(*round)) return round;
      if (!ahead->has_steps_left() || weighed + ranked.pairs_weighed() > max_pairs_weighed)
        return ahead->known_round();
    }
    weighed += ranked.pairs_weighed();
  }
  return ahead ? std::optional{ahead->known_round()} : std::nullopt;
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
  if (field.size() < 2) return {};
  const Choices choices{field};
  auto partners = best_round(choices, false, rounds_left(event));
  if (!partners) partners = best_round(choices, true, rounds_left(event));
  if (!partners) return {};
  std::vector<Meeting> meetings;
  std::optional<Meeting> bye;
  for (auto upper = field.begin(); upper != field.end(); ++upper) {
    const std::size_t partner = (*partners)[upper->by_seed];
    const auto lower = std::ranges::find(upper, field.end(), partner, &SwissPlayer::by_seed);
    if (lower != field.end()) meetings.push_back(with_sides(*upper, *lower, meetings.size()));
    if (partner == field.size()) bye = Meeting{upper->id};
  }
  if (bye) meetings.push_back(*std::move(bye));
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
