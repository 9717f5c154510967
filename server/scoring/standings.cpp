#include "server/scoring/standings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "server/records/appearance.hpp"
#include "server/scoring/knockout.hpp"

namespace battisi::scoring {
namespace {

struct Tally {
  protocol::Standing standing;
  std::set<int> rounds;      // In which they were paired.
  int halves_to_others = 0;  // What they count for in an opponent's tie-breaks.
  int reached = 0;           // In a knockout.
};

using Tallies = std::map<EntrantId, Tally, std::less<>>;

// Those in which someone who missed them is taken to have drawn.
std::set<int> counted_rounds(const EventRecord& event) {
  std::set<int> rounds;
  for (int round = 1; round <= event.round(); ++round) {
    if (!event.header.caps_unplayed_wins || was_round_played(event, round)) rounds.insert(round);
  }
  return rounds;
}

// Of a knockout. A round that was given up was reached, but nobody goes through it.
void add_rounds_reached(const EventRecord& event, int last_scored, Tallies& tallies) {
  for (const Board& board : all_boards(event)) {
    const auto decision = board.round() <= last_scored ? decision_of(event, board) : std::nullopt;
    for (const EntrantId& id : board.entrants())
      tallies[id].reached = board.round() + (decision && decision->winner == id ? 1 : 0);
  }
}

void add_points(const EventRecord& event, const std::vector<Board>& boards, Tallies& tallies) {
  const std::set<int> counted = counted_rounds(event);
  for (const Board& board : boards) {
    for (const EntrantId& id : board.entrants()) {
      Tally& tally = tallies[id];
      tally.standing.points.halves += board.halves_of(id);
      tally.standing.beads += board.beads_of(id);
      tally.rounds.insert(board.round());
    }
  }
  for (auto& [id, tally] : tallies) {
    tally.halves_to_others = tally.standing.points.halves;
    if (event.header.format != EventFormat::swiss) continue;
    for (const int round : counted) {
      if (round > *tally.rounds.begin() && !tally.rounds.contains(round))
        tally.halves_to_others += event.header.games;
    }
  }
}

// What a bye's opponent may count for: a draw in every game of the event.
int most_halves_of_bye(const EventRecord& event) {
  const int rounds = event.header.finished ? static_cast<int>(counted_rounds(event).size())
                                           : event.header.rounds.value_or(event.round());
  return rounds * event.header.games;
}

void add_tie_breaks(const EventRecord& event, const Board& board, const EntrantId& id,
                    Tallies& tallies) {
  const bool is_swiss = event.header.format == EventFormat::swiss;
  protocol::Standing& standing = tallies.at(id).standing;
  const PairingRecord& first = board.games.front();
  const int opponents =
      board.is_bye() ? 0 : tallies.at(first.at(other(first.side_of(id)))).halves_to_others;
  int stand_ins = standing.points.halves;  // An unplayed win counts as one against an equal.
  if (event.header.caps_unplayed_wins)
    stand_ins = std::min(stand_ins, board.is_bye() ? most_halves_of_bye(event) : opponents);
  bool has_outcome = false;
  for (const PairingRecord& game : board.games) {
    if (!game.outcome) continue;
    has_outcome = true;
    const int against = is_swiss && !game.was_played() ? stand_ins : opponents;
    standing.sonneborn_berger.quarters +=
        std::int64_t{against} * game.outcome->score[game.side_of(id)].halves;
  }
  if (is_swiss ? board.is_a_meeting() : has_outcome) {
    standing.buchholz.halves += opponents;
  } else if (is_swiss && board.halves_of(id) > 0) {
    standing.buchholz.halves += stand_ins;
  }
}

struct TieBreak {
  std::string_view key;  // Of a Standing, on the wire.
  std::int64_t (*value_of)(const protocol::Standing&);
};

// In the order in which they decide between equal points.
std::vector<TieBreak> order_of_tie_breaks(const records::EventHeader& header) {
  using protocol::Standing;
  constexpr TieBreak buchholz{
      "buchholz", [](const Standing& each) -> std::int64_t { return each.buchholz.halves; }};
  constexpr TieBreak sonneborn_berger{
      "sonneborn_berger", [](const Standing& each) { return each.sonneborn_berger.quarters; }};
  constexpr TieBreak beads{"beads",
                           [](const Standing& each) -> std::int64_t { return each.beads; }};
  if (header.format == EventFormat::knockout) return {};
  std::vector order{sonneborn_berger};
  if (header.format == EventFormat::swiss) order = {buchholz, sonneborn_berger};
  if (!header.real_boards) order.push_back(beads);  // Nobody counts them there.
  return order;
}

// The higher, the better.
std::vector<std::int64_t> merit_of(const Tally& tally, const records::EventHeader& header) {
  if (header.format == EventFormat::knockout) return {tally.reached};
  std::vector<std::int64_t> merit{tally.standing.points.halves};
  for (const TieBreak& each : order_of_tie_breaks(header))
    merit.push_back(each.value_of(tally.standing));
  return merit;
}

// Nobody is first in a knockout that nobody is left in.
int best_rank_in(const EventRecord& event) {
  if (event.header.format != EventFormat::knockout || !event.header.finished) return 1;
  const std::vector<Board> last = boards_of(event, event.round());
  const auto is_deserted = [&](const Board& board) {
    return decision_of(event, board) == Decision{};
  };
  return !last.empty() && std::ranges::all_of(last, is_deserted) ? 2 : 1;
}

}  // namespace

std::vector<std::string> tie_breaks_of(const records::EventHeader& header) {
  std::vector<std::string> keys;
  for (const TieBreak& each : order_of_tie_breaks(header)) keys.emplace_back(each.key);
  return keys;
}

std::vector<protocol::Standing> standings_of(const EventRecord& event) {
  const int last_scored = event.round() - (was_round_given_up(event, event.round()) ? 1 : 0);
  const std::vector<Board> boards = boards_of(event, 1, last_scored);
  Tallies tallies;
  add_points(event, boards, tallies);
  for (const Board& board : boards) {
    for (const EntrantId& id : board.entrants()) add_tie_breaks(event, board, id, tallies);
  }
  if (event.header.format == EventFormat::knockout) add_rounds_reached(event, last_scored, tallies);

  using Key = std::pair<std::vector<std::int64_t>, int>;
  std::multimap<Key, protocol::Standing*, std::greater<>> order;
  for (const EntrantRecord& entrant : event.entrants) {
    Tally& tally = tallies[entrant.id];
    tally.standing.id = entrant.id;
    tally.standing.name = entrant.name;
    tally.standing.looks = records::looks_of(entrant.name);
    tally.standing.left = records::if_true(!entrant.is_present());
    order.emplace(Key{merit_of(tally, event.header), tally.standing.points.halves},
                  &tally.standing);
  }
  std::vector<protocol::Standing> standings;
  const Key* above = nullptr;
  int rank = best_rank_in(event);
  for (const auto& [key, standing] : order) {
    if (above != nullptr && above->first != key.first)
      rank = std::max(rank, static_cast<int>(standings.size())) + 1;
    standing->rank = rank;
    standings.push_back(std::move(*standing));
    above = &key;
  }
  return standings;
}

protocol::Pairing shown_pairing(const EventRecord& event, const PairingRecord& pairing) {
  const auto& [round, board, number] = pairing.place;
  protocol::Pairing shown{round, board, number, pairing.red, pairing.blue, pairing.game};
  shown.tie_break = records::if_true(is_tie_break(event, pairing));
  if (!pairing.outcome) return shown;
  const bool is_void = (!pairing.blue || is_forfeit(pairing)) && was_round_given_up(event, round);
  shown.score = is_void ? records::Score{} : pairing.outcome->score;
  shown.unplayed = pairing.outcome->unplayed;
  shown.own_ruling = records::if_true(pairing.outcome->own_ruling);
  if (event.header.format != EventFormat::knockout || is_void) return shown;
  const Board whole = board_of(event, pairing);
  const bool is_last = whole.games.back().place == pairing.place;
  if (const auto decision = is_last ? decision_of(event, whole) : std::nullopt) {
    shown.winner = decision->winner;
    shown.decided = name_of(decision->by);
  }
  return shown;
}

}  // namespace battisi::scoring
