// The flags that describe a new event, and the request that they make.
#pragma once

#include <filesystem>

#include "battisi/protocol/organisers.hpp"
#include "server/flags/command.hpp"

namespace battisi::cli {

struct EventChoices {
  protocol::admin::CreateEvent event;
  std::optional<std::filesystem::path> openings_file;
};

// All but the name. They write to `choices`.
std::vector<flags::Option> event_options(EventChoices& choices);

// It reads the openings file. Throws if that is bad, and UsageError if flags are at odds.
protocol::admin::CreateEvent request_for(const EventChoices& choices);

}  // namespace battisi::cli
