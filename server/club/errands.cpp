#include "server/club/errands.hpp"

#include <algorithm>

namespace battisi::club {

using namespace records;
using namespace referee;

Task<> until_committed(Later<SaveOutcome> saved) {
  const SaveOutcome outcome = co_await saved;
  if (outcome != SaveOutcome::committed) refuse(storage_unavailable());
}

void Errand::PassOn::operator()(Errands* errands) const { errands->is_taken_ = false; }

Task<> Errand::save_all(std::vector<Write> writes) const {
  const Later<SaveOutcome> saved;
  errands_->jobs_.save(purpose_, std::move(writes), saved);
  return until_committed(saved);
}

Task<Errand> Errands::begin(const Asker& asker) {
  const bool is_organisers = asker.acts_as_organiser();
  std::deque<Waiting>& queue = is_organisers            ? of_organisers_
                               : asker.session().player ? of_players_
                                                        : at_the_door_;
  co_await queue_up(queue, &asker);
  const Session& session = asker.session();
  if (is_organisers) asker.require_role();

  is_taken_ = true;
  Errand errand{*this, asker.request_type()};
  errand.entry.time = context_.world.wall_time().since_1970;
  errand.entry.action = asker.request_type().substr(is_organisers ? admin_prefix.size() : 0);
  if (session.player) errand.entry.by = named(*session.player);
  co_return errand;
}

Task<Errand> Errands::begin_in(std::deque<Waiting>& queue, std::string_view purpose) {
  co_await queue_up(queue, nullptr);
  is_taken_ = true;
  co_return Errand{*this, purpose};
}

Later<> Errands::queue_up(std::deque<Waiting>& queue, const Asker* asker) {
  // While the disk is stuck, connections could come, ask and go without end.
  if (queue.size() > 2 * sessions_.size()) {
    for (Waiting& each : std::exchange(queue, {})) {
      const bool has_gone = each.asker != nullptr && each.asker->find_session() == nullptr;
      if (has_gone) {
        each.turn();
      } else {
        queue.push_back(std::move(each));
      }
    }
  }
  return queue.emplace_back(Waiting{asker}).turn;
}

bool Errands::pass_on() {
  std::deque<Waiting>& others = at_the_door_.empty() ? of_players_ : at_the_door_;
  if (is_taken_ || (of_organisers_.empty() && others.empty())) return false;
  // A busy event always has an errand, which must not keep the others waiting for ever.
  const bool is_others_turn = of_organisers_.empty() || (of_organisers_.front().asker == nullptr &&
                                                         was_own_ && !others.empty());
  std::deque<Waiting>& queue = is_others_turn ? others : of_organisers_;
  const Waiting next = std::move(queue.front());
  queue.pop_front();
  was_own_ = !is_others_turn && next.asker == nullptr;
  next.turn();
  return true;
}

}  // namespace battisi::club
