// Asks engines for one turn each, to find those that cannot play at all.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "server/bots/engine_lines.hpp"
#include "server/bots/engine_settings.hpp"
#include "server/bots/fault.hpp"

namespace battisi::bots {

struct Contestant {
  EngineSettings engine;
  std::filesystem::path log;
};

// The fault of each that gives no legal answer within its time to start and `patience`. Only such a
// run is kept in its log.
std::vector<std::optional<Fault>> try_engines(std::span<const Contestant> contestants,
                                              const Question& question, Millis patience,
                                              int at_once);

}  // namespace battisi::bots
