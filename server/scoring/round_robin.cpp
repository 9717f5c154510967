#include "server/scoring/round_robin.hpp"

#include <algorithm>
#include <map>

#include "server/scoring/matching.hpp"
#include "server/scoring/side_plan.hpp"

namespace battisi::scoring {
namespace {

// Berger's tables. The last seat stays while the others turn, and in an odd field it is empty.
// Nobody ends with two more of one side.
std::vector<Meeting> circle_round(const std::vector<EntrantRecord>& entrants, int round) {
  const std::size_t turning = entrants.size() - 1 + entrants.size() % 2;
  const std::size_t top = static_cast<std::size_t>(round - 1) * ((turning + 1) / 2) % turning;
  std::vector<Meeting> meetings;
  if (entrants.size() % 2 == 0) {
    meetings.push_back({entrants[top].id, entrants.back().id});
    if (round % 2 == 0) meetings.back().red.swap(*meetings.back().blue);
  }
  for (std::size_t step = 1; step <= turning / 2; ++step) {
    meetings.push_back(
        {entrants[(top + step) % turning].id, entrants[(top + turning - step) % turning].id});
  }
  return meetings;
}

// Not after a latecomer or a merge.
bool follows_the_circle(const EventRecord& event) {
  for (int round = 1; round <= event.round(); ++round) {
    const auto is_same = [](const Board& board, const Meeting& meeting) {
      return board.games.front().red == meeting.red && board.games.front().blue == meeting.blue;
    };
    if (!std::ranges::equal(boards_of(event, round), circle_round(event.entrants, round), is_same))
      return false;
  }
  return true;
}

// By the entrants' places in the event's list.
struct Unmet {
  explicit Unmet(const EventRecord& event)
      : pairs(event.entrants.size(), std::vector<bool>(event.entrants.size(), true)),
        surplus(event.entrants.size()) {
    std::map<std::string_view, std::size_t> index_of;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      index_of[event.entrants[index].id] = index;
      pairs[index][index] = false;
    }
    for (const PairingRecord& game : event.pairings) {
      if (!game.blue || game.place.number > 1) continue;
      const std::size_t red = index_of.at(game.red);
      const std::size_t blue = index_of.at(*game.blue);
      pairs[red][blue] = pairs[blue][red] = false;
      ++surplus[red];
      --surplus[blue];
    }
    for (const auto& row : pairs) counts.push_back(static_cast<int>(std::ranges::count(row, true)));
  }

  std::vector<std::vector<bool>> pairs;
  std::vector<int> counts;
  std::vector<int> surplus;  // Of boards begun as Red.
};

SidePlan plan_sides(const Unmet& unmet, const Partners& next) {
  SidePlan plan{unmet.surplus};
  for (const bool is_next : {true, false}) {
    for (std::size_t one = 0; one < unmet.pairs.size(); ++one) {
      for (std::size_t later = one + 1; later < unmet.pairs.size(); ++later) {
        if (unmet.pairs[one][later] && (next[one] == later) == is_next)
          plan.add(one, later, is_next);
      }
    }
  }
  plan.balance();
  return plan;
}

// As many boards as can be, and first for those with most left to play. Two who have met stand for
// two who rest.
std::vector<Meeting> catching_up_round(const EventRecord& event, const Unmet& unmet) {
  constexpr std::int64_t cost_of_resting = 1'000'000;
  const std::size_t players = event.entrants.size();
  const std::size_t nodes = players + players % 2;
  const auto may_meet = [&](std::size_t one, std::size_t later) {
    return one < later && later < players && unmet.pairs[one][later];
  };
  std::vector<PossiblePair> pairs;
  for (std::size_t one = 0; one < nodes; ++one) {
    for (std::size_t later = one + 1; later < nodes; ++later) {
      pairs.push_back(
          {one, later,
           may_meet(one, later) ? -unmet.counts[one] - unmet.counts[later] : cost_of_resting});
    }
  }
  const Partners partners = cheapest_matching(nodes, pairs).value();
  const SidePlan sides = plan_sides(unmet, partners);
  std::vector<Meeting> meetings;
  for (std::size_t one = 0; one < players; ++one) {
    if (!may_meet(one, partners[one])) continue;
    Meeting& meeting =
        meetings.emplace_back(Meeting{event.entrants[one].id, event.entrants[partners[one]].id});
    if (!sides.is_red(one, partners[one])) meeting.red.swap(*meeting.blue);
  }
  return meetings;
}

}  // namespace

std::vector<Meeting> round_robin_round(const EventRecord& event) {
  if (round_robin_rounds_left(event) == 0) return {};
  if (follows_the_circle(event)) return circle_round(event.entrants, event.round() + 1);
  return catching_up_round(event, Unmet{event});
}

int round_robin_rounds_left(const EventRecord& event) {
  const int boards = static_cast<int>(event.entrants.size()) / 2;
  if (boards == 0) return 0;
  int most_for_one = 0;
  int seats = 0;
  for (const int count : Unmet{event}.counts) {
    most_for_one = std::max(most_for_one, count);
    seats += count;
  }
  return std::max(most_for_one, (seats / 2 + boards - 1) / boards);
}

}  // namespace battisi::scoring
