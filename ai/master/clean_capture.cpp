#include "ai/master/clean_capture.hpp"

#include <algorithm>
#include <unordered_map>

#include "ai/master/hash_table.hpp"

namespace battisi::ai {
namespace {

// No clean way is quicker than the tables' own, which cuts off nearly every line.
class CleanSearch {
 public:
  CleanSearch(const Tables& tables, Budget& budget, std::uint64_t most_nodes)
      : tables_(tables), budget_(budget), most_nodes_(most_nodes) {}

  bool gave_up() const { return budget_.spent() || budget_.nodes() >= most_nodes_; }

  // With the loser to move.
  bool loses_within(const Position& position, int turns) {
    const int least = least_turns(position);
    if (least == 0 || least > turns) return least == 0;
    const std::size_t first = moves_.size();
    moves_.push_steps(position, {});
    for (auto& [move, rank] : moves_.from(first)) rank = tables_.probe(position.after(move)).turns;
    bool loses = true;
    for (std::size_t index = first; index < moves_.size() && loses; ++index) {
      loses = wins_within(position.after(moves_.select(index)), turns - 1);
    }
    moves_.pop_to(first);
    return loses;
  }

 private:
  static constexpr int never = max_draw_turns;

  struct Known {
    int too_few = 0;  // Turns, as is `enough`.
    int enough = never;
  };

  // After the winner's turn.
  int least_turns(const Position& position) const {
    if (!position.can_move()) return 0;
    if (position.jumpers() != 0) return never;
    const Ending ending = tables_.probe(position);
    if (ending.outcome != Proven::loss) return never;
    return position.quiet == 0 ? 0 : ending.turns;
  }

  bool wins_within(const Position& position, int turns) {
    Known& known = known_[HashTable::key_of(position)];
    if (turns <= known.too_few || turns >= known.enough) return turns >= known.enough;
    if (gave_up() || budget_.spend_node()) return false;
    const std::size_t first = moves_.size();
    moves_.push_jumps(position, {}, position.mover, budget_);
    moves_.push_steps(position, {});
    for (auto& [move, rank] : moves_.from(first)) rank = -least_turns(position.after(move));
    bool wins = false;
    for (std::size_t index = first; index < moves_.size() && !wins; ++index) {
      const Move move = moves_.select(index);
      if (-moves_.from(index)[0].rank >= turns) break;
      wins = loses_within(position.after(move), turns - 1);
    }
    moves_.pop_to(first);
    (wins ? known.enough : known.too_few) = turns;
    return wins;
  }

  const Tables& tables_;
  Budget& budget_;
  std::uint64_t most_nodes_;
  MoveStack moves_;
  std::unordered_map<std::uint64_t, Known> known_;
};

}  // namespace

std::optional<int> order_clean_capture(std::vector<RankedMove>& moves, const Position& root,
                                       const Tables& tables, Budget& budget,
                                       std::uint64_t most_nodes) {
  CleanSearch search{tables, budget, most_nodes};
  for (int turns = 1; root.quiet + turns <= Rules{}.draw_turns && !search.gave_up(); turns += 2) {
    const auto found = std::ranges::find_if(moves, [&](const RankedMove& each) {
      return search.loses_within(after_root_move(root, each.move), turns - 1);
    });
    if (found == moves.end()) continue;
    std::rotate(moves.begin(), found, found + 1);
    return turns;
  }
  return std::nullopt;
}

}  // namespace battisi::ai
