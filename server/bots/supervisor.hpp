// A supervisor is a small process that stands between `battisi` and a program that it runs. It
// adopts whatever the program leaves behind, and ends all of that when the program exits or its
// lifeline closes. The kernel closes the lifeline even after `kill -9`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace battisi::bots {

// `battisi supervise-process PATIENCE_MS MEMORY_MB FOLDER PROGRAM ARGUMENT...`, where a MEMORY_MB
// other than 0 says that it is the first process of a sandbox.
inline constexpr std::string_view supervisor_word = "supervise-process";
// A byte that comes down the lifeline asks for a look at the limits.
inline constexpr int lifeline_descriptor = 3;
// The program's. Bubblewrap would hold 0 and 1 open, and hide it when the program closes them.
inline constexpr int input_descriptor = 4;
inline constexpr int output_descriptor = 5;

// What a supervisor sends down its lifeline, once.
struct Ending {
  enum class How : std::uint8_t {
    not_started,
    exited,
    signalled,
    over_memory,
    over_scratch,
    over_processes,
    over_threads
  };
  How how = How::exited;
  int number = 0;  // An errno, a status, a signal or the limit.
};

// The exit status, if these arguments make this process a supervisor.
std::optional<int> run_if_supervisor(int argc, char** argv);

}  // namespace battisi::bots
