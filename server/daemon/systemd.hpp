// The parts of systemd's interface that a service speaks. Outside systemd they do nothing.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string_view>

namespace battisi::daemon {

// Such as "READY=1".
void notify_systemd(std::string_view state);

// How often to say "WATCHDOG=1", if this process is watched.
std::optional<std::chrono::microseconds> watchdog_interval();

// Whether standard error goes to the journal.
bool logs_to_journal();

// The first folder in STATE_DIRECTORY or CACHE_DIRECTORY.
std::optional<std::filesystem::path> service_folder(const char* variable);

}  // namespace battisi::daemon
