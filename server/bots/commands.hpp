// `battisi bot`, and the flag that it shares with `battisi contest`.
#pragma once

#include <chrono>

#include "server/flags/command.hpp"

namespace battisi::bots {

inline constexpr std::chrono::milliseconds usual_startup{1000};

flags::Command bot_command();
flags::Option startup_option(std::chrono::milliseconds& startup);

}  // namespace battisi::bots
