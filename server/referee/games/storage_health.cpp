#include "server/referee/games/storage_health.hpp"

#include <cassert>

namespace battisi::referee {

void StorageHealth::save_failed() {
  if (is_down()) return;
  state_ = Down{context_.now + probe_interval};
  for (LiveGame* game : games_.all()) {
    game->match().run_clock(false, context_.now);
    games_.add_to_backlog(*game);
  }
}

std::optional<Instant> StorageHealth::next_probe() const {
  const auto* down = std::get_if<Down>(&state_);
  return down != nullptr ? std::optional{down->next_probe} : std::nullopt;
}

void StorageHealth::probe_if_due() {
  const auto due = next_probe();
  if (!due || *due > context_.now) return;
  state_ = Probing{};
  jobs_.save("a probe", {Probe{}}, [this](SaveOutcome outcome) { probed(outcome); });
}

void StorageHealth::probed(SaveOutcome outcome) {
  assert(std::holds_alternative<Probing>(state_) && "one probe is in flight");
  if (outcome != SaveOutcome::committed) {
    state_ = Down{context_.now + probe_interval};
    return;
  }
  state_ = Working{};
  for (LiveGame* game : games_.all()) {
    // Games in play get new windows as they resume, and a waiting one never paused.
    if (game->match().status() == Status::waiting) presence_.restart_windows(game->match());
    games_.add_to_backlog(*game);
  }
}

}  // namespace battisi::referee
