// A fixed search, whose node count changes whenever the master's play does.
#pragma once

#include <cstdint>

namespace battisi::ai {

// What `run_bench` gives on every machine. Change it only together with `guru_version`.
inline constexpr std::uint64_t bench_nodes = 1841885;

// Searches a few positions to a fixed depth, without tables, and counts the nodes.
std::uint64_t run_bench();

}  // namespace battisi::ai
