// A contest is one or more *legs*, each an event on its server. A *lane* is one copy of every
// entrant, and plays one leg after another, beside the other lanes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "battisi/protocol/organisers.hpp"

namespace battisi::bots {

struct Leg {
  std::string event;  // Empty if it is still to be made from `terms`.
  protocol::admin::CreateEvent terms;
  std::vector<std::string> players;
};

struct LegSource {
  // Events are made in the order of these calls. A lane that gets nothing is done.
  std::function<std::optional<Leg>(std::size_t lane)> next;
  std::function<void(const std::string& event)> on_finish;
  // The games that have a result in the legs in play.
  std::function<void(int finished)> on_progress;
};

}  // namespace battisi::bots
