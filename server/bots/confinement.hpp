// What a supervisor adds as the first process of a sandbox: limits on what its program uses, and a
// filter on the system calls that would lead round them, or out.
#pragma once

#include <cstdint>
#include <optional>

#include "server/bots/supervisor.hpp"

namespace battisi::bots {

inline constexpr std::int64_t megabyte = std::int64_t{1024} * 1024;
inline constexpr const char* scratch_folder = "/dev/shm";
inline constexpr int max_scratch_mb = 64;
inline constexpr int max_processes = 64;
inline constexpr int max_threads = 1024;

// For the program's process, before it starts. False, with errno, if that fails.
bool confine_this_process();

// The limit that the sandbox's other processes have passed together, if they have. Memory counts
// as it is used: a limit on what is reserved would stop Java and Node.js from starting, and few
// systems give a user control groups.
std::optional<Ending> passed_limit(int memory_mb);

}  // namespace battisi::bots
