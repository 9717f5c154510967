// A supervisor is a small process that stands between `battisi` and a program that it runs. It
// adopts whatever the program leaves behind, and ends all of that when the program exits or its
// lifeline closes. The kernel closes the lifeline even after `kill -9`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace battisi::bots {

// `battisi supervise-process PATIENCE_MS PROGRAM ARGUMENT...`, with the lifeline as this
// descriptor.
inline constexpr std::string_view supervisor_word = "supervise-process";
inline constexpr int lifeline_descriptor = 3;

// What a supervisor sends down its lifeline, once.
struct Ending {
  enum class How : std::uint8_t { not_started, exited, signalled };
  How how = How::exited;
  int number = 0;  // An errno, a status or a signal.
};

// The exit status, if these arguments make this process a supervisor.
std::optional<int> run_if_supervisor(int argc, char** argv);

}  // namespace battisi::bots
