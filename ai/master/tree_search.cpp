#include "ai/master/tree_search.hpp"

#include <algorithm>
#include <bit>

namespace battisi::ai {
namespace {

constexpr int deepest_pruning = 4;
constexpr int margin_per_depth = 30;
// With fewer steps than this, having to move is too often a burden for a null move to be a guide.
constexpr int steps_for_null_move = 10;
// The static score drifts slowly with `quiet`, so an entry serves at nearby counts too.
constexpr int quiet_tolerance = 4;
// About what a network makes of a position that it never fails to win.
constexpr int sure_win_score = 700;

// 4 log2(value), roughly.
constexpr int quarter_logs(int value) {
  const auto wide = static_cast<std::uint64_t>(std::min(value, 255));
  return static_cast<int>(std::bit_width(wide * wide * wide * wide)) - 1;
}

constexpr int late_move_reduction(int depth, int tried) {
  return (40 + quarter_logs(depth) * quarter_logs(tried)) / 72;
}

// Which steps give the mover a new jump.
class Threats {
 public:
  explicit Threats(const Position& position)
      : posts_(jumpers(position.empty(), position.enemy, position.empty())),
        in_the_way_(jumpers(position.mover, position.enemy, position.mover)) {}

  bool made_by(Move step) const {
    return ((step.to().mask() & posts_) | (step.from().mask() & in_the_way_)) != 0;
  }
  bool is_idle(Move move) const { return move.captured() == 0 && !made_by(move); }

 private:
  Bitboard posts_;       // Empty points from which a bead could jump.
  Bitboard in_the_way_;  // Beads that stand where another would land.
};

bool settles(const HashTable::Entry& known, int quiet, int turns_left, int depth, int score,
             Window window) {
  if (known.depth < depth) return false;
  const bool count_matters = is_decisive(score) || turns_left <= known.depth + 2 * quiet_tolerance;
  if (std::abs(known.quiet - quiet) > (count_matters ? 0 : quiet_tolerance)) return false;
  if (known.bound == Bound::exact) return true;
  return known.bound == Bound::at_least ? score >= window.beta : score <= window.alpha;
}

}  // namespace

TreeSearch::TreeSearch(const Question& question, Evaluation& evaluate, const Tables* tables,
                       HashTable& hash_table, Budget& budget, const Oversight& oversight)
    : root_(question.state.position()),
      rules_(question.state.rules()),
      evaluate_(evaluate),
      tables_(tables),
      hash_table_(hash_table),
      budget_(budget),
      oversight_(oversight),
      root_index_(question.history.size()) {
  line_.resize(root_index_ + deepest_search + 1);
  std::ranges::transform(question.history, line_.begin(), HashTable::key_of);
  line_[root_index_] = HashTable::key_of(root_);
}

int TreeSearch::score_root_move(Move move, int depth, Window window) {
  return -search({after_root_move(root_, move), move, depth - 1, 1}, -window);
}

std::optional<int> TreeSearch::settled_score(const Position& position, int ply) const {
  if (const auto result = result_of(position, rules_)) {
    if (!result->winner || evaluate_.counts_beads_alone()) return evaluate_.drawn(position);
    const int score = result->winner == position.turn ? win_score - ply : ply - win_score;
    return result->winner == root_.turn ? at_its_price(position, score, ply) : score;
  }
  if (tables_ == nullptr || !tables_->covers(position))
    return evaluate_.safely_sealed(position, ply);
  const Ending ending = tables_->probe(position);
  if (ending.outcome == Proven::draw) return evaluate_.drawn(position);
  const int score = score_of(ending, ply);
  if ((score > 0) == (position.turn == root_.turn)) {
    return at_its_price(position, score, ply + ending.turns);
  }
  // The loser should not refuse a free bead merely because the tables then see the end.
  return beads_paid(position, score) > 0 ? std::nullopt : std::optional{score};
}

// What the winner has given for its win, if thrift is asked of it. The capture that ends the game
// makes up for nothing.
int TreeSearch::beads_paid(const Position& position, int score) const {
  if (evaluate_.thrift() == 0) return 0;
  const int last_capture = count(position.mover) <= rules_.losing_beads() ? 1 : 0;
  return score > 0 ? -evaluate_.gain(position) : evaluate_.gain(position) + last_capture;
}

// A win that costs beads counts only as a very good position. Were it proof, the search would
// trust the loser never to take a bead, and leave them hanging.
int TreeSearch::at_its_price(const Position& position, int score, int turns) const {
  const int paid = beads_paid(position, score);
  if (paid <= 0) return score;
  const int worth = sure_win_score - evaluate_.thrift() * paid - 2 * turns;
  return score > 0 ? worth : -worth;
}

void TreeSearch::overlook(const Position& position, std::size_t first, bool may_leave_none) {
  if (oversight_.sees_all() || position.turn == root_.turn) return;
  const auto is_hidden = [this](Move move) { return oversight_.hides(move); };
  if (may_leave_none || !std::ranges::all_of(moves_.from(first), is_hidden, &RankedMove::move)) {
    moves_.drop_from(first, is_hidden);
  }
}

// The rules ignore repetition, but it gains nothing and brings the draw nearer.
bool TreeSearch::repeats(const Node& node, std::uint64_t key) {
  const std::size_t here = root_index_ + static_cast<std::size_t>(node.ply);
  line_[here] = key;
  if (rules_.stall == Stall::count && lead_of(node.position) != 0) return false;
  const std::size_t reach = std::min(here, static_cast<std::size_t>(node.position.quiet));
  for (std::size_t back = 4; back <= reach; back += 2) {
    if (line_[here - back] == key) return true;
  }
  return false;
}

void TreeSearch::expect(Move move, int ply) {
  std::vector<Move>& sequel = sequel_at(ply);
  sequel = sequel_at(ply + 1);
  sequel.insert(sequel.begin(), move);
}

int TreeSearch::search(const Node& node, Window window) {
  const Position& position = node.position;
  if (node.depth <= 0) return quiesce(position, node.ply, window);
  const std::uint64_t key = HashTable::key_of(position);
  hash_table_.prefetch(key);
  sequel_at(node.ply).clear();
  if (budget_.spend_node()) return 0;
  if (const auto score = settled_score(position, node.ply)) return *score;
  if (repeats(node, key)) return evaluate_.drawn(position);

  // The hash table's entry is still on its way from memory, and many nodes end without it.
  const int standing = may_step(position, rules_) ? evaluate_(position) : -infinite_score;
  const bool at_ease = !window.is_open() && standing >= window.beta && !is_decisive(window.beta) &&
                       position.threatened() == 0;
  if (at_ease && node.depth <= deepest_pruning &&
      standing - margin_per_depth * node.depth >= window.beta) {
    return standing;
  }

  Move best_move;
  if (const HashTable::Entry* known = hash_table_.find(key)) {
    const int score = shift_win(known->score, -node.ply);
    const int turns_left = rules_.draw_turns - position.quiet;
    if (!window.is_open() && settles(*known, position.quiet, turns_left, node.depth, score, window))
      return score;
    best_move = {known->from, known->to};
  }
  if (at_ease) {
    if (const auto score = try_null_move(node, window.beta)) return *score;
  }

  const int best = search_moves(node, window, standing, best_move);
  if (budget_.spent()) return 0;
  hash_table_.keep({key, static_cast<std::int16_t>(shift_win(best, node.ply)), best_move.from(),
                    best_move.to(), static_cast<std::uint8_t>(node.depth),
                    static_cast<std::uint8_t>(position.quiet),
                    bound_of(best, window.alpha, window.beta)});
  return best;
}

// A score of at least beta, if the mover would have one even after passing.
std::optional<int> TreeSearch::try_null_move(const Node& node, int beta) {
  const Position& position = node.position;
  if (node.depth < 3 || node.previous == Move{} ||
      count_steps(position.mover, position.empty()) < steps_for_null_move) {
    return std::nullopt;
  }
  const int score = -search(node.after(Move{}, node.depth - 3 - node.depth / 4), {-beta, 1 - beta});
  if (score < beta) return std::nullopt;
  return is_decisive(score) ? beta : score;
}

// `best_move` comes in as the turn to try first.
int TreeSearch::search_moves(const Node& node, Window window, int standing, Move& best_move) {
  const Position& position = node.position;
  const std::size_t first = moves_.size();
  moves_.push_jumps(position, rules_, position.mover, budget_);
  moves_.push_steps(position, rules_);
  overlook(position, first, false);
  order_.rank(moves_.from(first), position, best_move, node.previous);
  moves_.sort_if_long(first);

  const bool on_main_line = window.is_open();
  const bool may_prune = !on_main_line && node.depth <= deepest_pruning;
  const bool hopeless = standing + margin_per_depth * (node.depth + 1) <= window.alpha;
  const Threats threats{position};
  const int late = 4 + 2 * node.depth * node.depth;
  // A capture that the rules leave no choice about costs no depth.
  const bool is_forced = moves_.size() - first == 1 && !may_step(position, rules_) &&
                         node.ply + node.depth < deepest_search;
  bool pruned = false;
  int best = -infinite_score;
  for (std::size_t index = first; index < moves_.size() && !budget_.spent(); ++index) {
    const int tried = static_cast<int>(index - first);
    if (may_prune && tried > 0 && (hopeless || tried >= late) && !pruned && !is_decisive(best)) {
      moves_.drop_from(index, [&](Move move) { return threats.is_idle(move); });
      pruned = true;
      if (index == moves_.size()) break;
    }
    const Move move = moves_.select(index);
    int reduction = 0;
    if (tried > 0 && move.captured() == 0) {
      reduction = late_move_reduction(node.depth, tried + 1) - (threats.made_by(move) ? 1 : 0) -
                  (on_main_line ? 1 : 0) -
                  order_.merit(position.turn, move) / (MoveOrder::most_merit / 2);
    }
    const int score = tried == 0
                          ? -search(node.after(move, node.depth - (is_forced ? 0 : 1)), -window)
                          : search_late_move(node, move, reduction, window);
    best = std::max(best, score);
    if (score <= window.alpha) continue;
    best_move = move;
    if (on_main_line) expect(move, node.ply);
    window.alpha = score;
    if (score < window.beta) continue;
    order_.learn(position.turn, moves_.from(first).first(index - first + 1), node.previous,
                 node.depth);
    break;
  }
  moves_.pop_to(first);
  return best;
}

// Tries to show cheaply that the move is no better than alpha, and looks harder if it is.
int TreeSearch::search_late_move(const Node& node, Move move, int reduction, Window window) {
  const int full = node.depth - 1;
  const int reduced = std::clamp(full - reduction, std::min(full, 1), full);
  int score = -search(node.after(move, reduced), -window.narrowest());
  if (score > window.alpha && reduced < full) {
    score = -search(node.after(move, full), -window.narrowest());
  }
  if (score > window.alpha && score < window.beta) score = -search(node.after(move, full), -window);
  return score;
}

// Follows captures until the side to move would rather stand on its static score.
int TreeSearch::quiesce(const Position& position, int ply, Window window) {
  sequel_at(ply).clear();
  if (budget_.spend_node()) return 0;
  if (const auto score = settled_score(position, ply)) return *score;
  if (position.jumpers() == 0) return evaluate_(position);
  int best = rules_.forced_capture ? -infinite_score : evaluate_(position);
  if (best >= window.beta) return best;

  const bool on_main_line = window.is_open();
  const std::size_t first = moves_.size();
  moves_.push_jumps(position, rules_, position.mover, budget_);
  overlook(position, first, !rules_.forced_capture);
  for (RankedMove& each : moves_.from(first)) each.rank = count(each.move.captured());
  moves_.sort_if_long(first);
  for (std::size_t index = first; index < moves_.size() && best < window.beta && !budget_.spent();
       ++index) {
    window.alpha = std::max(window.alpha, best);
    const Move move = moves_.select(index);
    const int score = -quiesce(position.after(move), ply + 1, -window);
    if (on_main_line && score > window.alpha) expect(move, ply);
    best = std::max(best, score);
  }
  moves_.pop_to(first);
  return best;
}

}  // namespace battisi::ai
