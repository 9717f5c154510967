// How an engine is run.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/bots/sandbox.hpp"

namespace battisi::bots {

struct EngineSettings {
  std::vector<std::string> command;
  std::string folder = ".";             // With a sandbox, it must be absolute.
  std::chrono::milliseconds startup{};  // That it is given before it counts as ready.
  std::optional<Sandbox> sandbox;
};

}  // namespace battisi::bots
