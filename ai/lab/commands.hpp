// The subcommands of `battisi-lab`.
#pragma once

#include <algorithm>
#include <memory>
#include <thread>

#include "ai/endgame/tables.hpp"
#include "ai/lab/settings.hpp"

namespace battisi::lab {

void run_arena(Settings settings);
void run_train(Settings settings);

inline int threads_from(Settings& settings) {
  const auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return settings.number("threads", 1, 256).value_or(cores);
}

inline std::shared_ptr<const ai::Tables> open_tables(const std::string& folder) {
  auto tables = std::make_shared<const ai::Tables>(folder);
  if (tables->damage()) throw std::runtime_error{tables->damage()->message};
  if (tables->beads() == 0) throw std::runtime_error{"there are no endgame tables in " + folder};
  return tables;
}

}  // namespace battisi::lab
