// The child process that builds the endgame tables: battisid again, started with a private word.
// A process of its own gives all its memory back, and can be killed at any moment.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "server/os/child_process.hpp"

namespace battisi::daemon {

// It writes this line for each finished table. Any other line says why it failed.
inline constexpr std::string_view table_written = "written";

// `output` becomes its standard output. It dies when the thread that starts it ends.
os::ChildProcess::Launch table_child(const std::filesystem::path& folder, int beads, int output);

// For main: if this process is such a child, does its work and gives the exit status.
std::optional<int> run_if_table_child(int argc, const char* const* argv);

}  // namespace battisi::daemon
