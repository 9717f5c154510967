#include "server/review/reviewed_turns.hpp"

#include "ai/key_turns.hpp"

namespace battisi::review {
namespace {

std::vector<Point> captured_by(const Path& path) {
  std::vector<Point> captured;
  for (std::size_t index = 1; index < path.size(); ++index) {
    if (const auto over = between(path[index - 1], path[index])) captured.push_back(*over);
  }
  return captured;
}

void mark(protocol::ReviewedTurn& turn, const ai::Remark& remark) {
  turn.mistake = from_name<protocol::Mistake>(name_of(remark.mistake));
  turn.beads = remark.beads;
  turn.grade = from_name<protocol::Grade>(name_of(remark.grade));
  turn.cost = remark.cost;
  turn.better = remark.better;
  turn.better_score = remark.better_score;
  turn.better_captured = captured_by(remark.better);
  turn.line = remark.line;
  turn.line_captured.emplace();
  for (const Path& path : remark.line) turn.line_captured->push_back(captured_by(path));
}

}  // namespace

std::vector<protocol::ReviewedTurn> reviewed_turns(std::span<const PlayedTurn> played,
                                                   const std::optional<Result>& result,
                                                   ai::Reviewer& reviewer,
                                                   const ai::StopCheck& stop) {
  std::vector<protocol::ReviewedTurn> turns;
  for (const PlayedTurn& each : played) {
    const auto found = reviewer.review(each, result, stop);
    if (!found) return {};
    turns.push_back({.side = each.turn.side, .score = found->score, .outlook = found->outlook});
    if (found->is_held) turns.back().sealed = true;
    if (found->remark) mark(turns.back(), *found->remark);
  }
  return turns;
}

protocol::KeyTurns key_turns_of(std::span<const PlayedTurn> played,
                                std::span<const protocol::ReviewedTurn> turns,
                                const std::optional<Result>& result) {
  std::vector<ai::WeighedTurn> weighed;
  for (const protocol::ReviewedTurn& turn : turns) {
    const int lead = ai::lead_of(played[weighed.size()].before.position());
    weighed.push_back({turn.side, lead, turn.outlook.value(), turn.cost});
  }
  auto [decided, worst] = ai::key_turns_of(weighed, result);
  return {decided, std::move(worst)};
}

}  // namespace battisi::review
