// The flags that describe a new event, and the request that they make.
#pragma once

#include <filesystem>

#include "battisi/protocol/organisers.hpp"
#include "server/flags/command.hpp"

namespace battisi::cli {

// What is set here before event_options is called is the default, and the help says so. The format
// and the clock are required unless they are.
struct EventChoices {
  std::string name;
  std::optional<protocol::EventFormat> format;
  std::optional<protocol::TimeControl> clock;
  std::optional<int> rounds;
  std::optional<int> games;
  std::vector<Position> openings;  // For when no file is given.
  std::optional<std::filesystem::path> openings_file;
  std::optional<int> boards;
  std::optional<Rules> rules;
  std::optional<protocol::Millis> no_show;
  std::optional<protocol::Millis> turn_limit;
  std::optional<bool> rated;
  std::optional<std::chrono::seconds> auto_break;
};

// All but the name. They write to `choices`.
std::vector<flags::Option> event_options(EventChoices& choices);

// It reads the openings file. Throws if that is bad, and UsageError if flags are at odds.
protocol::admin::CreateEvent request_for(const EventChoices& choices);

}  // namespace battisi::cli
