#include "server/referee/guru/guru_turns.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "battisi/engine/random.hpp"
#include "server/referee/match/decisions.hpp"

namespace battisi::referee {
namespace {

// The Guru's hops pass the same check as anyone's.
Decision decide_next_hop(const Caller& guru, const Path& path) {
  const std::int64_t seq = guru.match.record().seq;
  if (path.size() > 2)
    return decide(guru, request::Move{{}, seq, path[0].number(), path[1].number()});
  // The last hop goes as a turn, which also ends a chain that the Guru leaves open.
  request::Turn turn{{}, seq, {}};
  for (const Point point : path) turn.path.push_back(point.number());
  return decide(guru, turn);
}

}  // namespace

void GuruTurns::forget_if_stale(const Match& match) {
  if (match.is_between_people()) return;
  const auto found = turns_.find(match.id());
  if (found == turns_.end()) return;
  if (match.is_gurus_turn() && found->second.seq == match.record().seq) return;
  searches_.cancel(found->second.search);
  turns_.erase(found);
}

std::optional<Instant> GuruTurns::next_hop(const Match& match) const {
  if (!match.is_gurus_turn()) return std::nullopt;
  const auto found = turns_.find(match.id());
  if (found == turns_.end() || found->second.stage != Stage::pacing) return std::nullopt;
  return found->second.next_hop;
}

void GuruTurns::act(LiveGame& game) {
  if (!game.match().is_gurus_turn()) return;
  const auto found = turns_.find(game.id());
  if (found == turns_.end()) return start_thinking(game);
  const TurnInProgress& turn = found->second;
  if (turn.stage == Stage::pacing && turn.next_hop <= context_.now) hop(game, turn);
}

void GuruTurns::start_thinking(LiveGame& game) {
  const Match& match = game.match();
  const GameRecord& record = match.record();
  const Side side = match.state().turn();
  StartSearch search{
      .game = match.game(),
      .level = record.seats[side]->guru,
      .seed = scramble(static_cast<std::uint64_t>(record.guru.seed)) + record.actions.size(),
      .time_limit = record.guru.think,
      .asker = record.player_at(other(side)).value_or(0),
      .nodes = record.guru.nodes[side]};
  if (record.turn_limit) {  // Half is left for a busy pool.
    search.time_limit =
        std::min(match.turn_time_left(context_.now) / 2, search.time_limit.value_or(Millis::max()));
  }
  if (record.clock) {
    search.time_left = match.time_left(side, context_.now);
    search.increment = record.clock->increment;
  }
  const SearchId id = searches_.start(std::move(search), [this, &game](SearchAnswer answer) {
    take_answer(game, std::move(answer));
  });
  turns_[game.id()] = {
      .seq = record.seq, .search = id, .next_hop = context_.now + record.guru.pace};
}

void GuruTurns::take_answer(LiveGame& game, SearchAnswer answer) {
  games_.mark_dirty(game);
  if (answer.path.empty()) {
    turns_.erase(game.id());
    return changes_.break_off(game, "the Guru's search failed");
  }
  TurnInProgress& turn = turns_.at(game.id());
  turn.stage = Stage::pacing;
  turn.path = std::move(answer.path);
  turn.nodes = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(answer.nodes, std::numeric_limits<std::uint32_t>::max()));
}

void GuruTurns::hop(LiveGame& game, const TurnInProgress& turn) {
  using protocol::You;
  const You seat = game.match().state().turn() == Side::red ? You::red : You::blue;
  Decision decision = decide_next_hop({game.match(), seat, context_.now, turn.nodes}, turn.path);
  if (auto* played = std::get_if<NewActions>(&decision))
    return changes_.play(game, std::move(*played), std::nullopt,
                         [this, &game] { hopped(game.match()); });
  if (auto* record = std::get_if<GameRecord>(&decision))
    return changes_.revise(game, std::move(*record));
  throw std::logic_error{"the Guru's turn was refused: " + std::get<Error>(decision).message};
}

void GuruTurns::hopped(const Match& match) {
  if (!match.state().chain()) return;  // The turn is over, and so stale.
  TurnInProgress& turn = turns_.at(match.id());
  turn.path.erase(turn.path.begin());
  turn.seq = match.record().seq;
  turn.next_hop = context_.now + match.record().guru.pace;
  turn.nodes = 0;
}

}  // namespace battisi::referee
