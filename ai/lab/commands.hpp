// The subcommands of `battisi-lab`.
#pragma once

#include <algorithm>
#include <memory>
#include <thread>

#include "ai/endgame/tables.hpp"
#include "ai/lab/settings.hpp"
#include "battisi/engine/notation.hpp"

namespace battisi::lab {

void run_arena(Settings settings);
void run_blunders(Settings settings);
void run_endings(Settings settings);
void run_ladder(Settings settings);
void run_marks(Settings settings);
void run_prove(Settings settings);
void run_train(Settings settings);

inline int threads_from(Settings& settings) {
  const auto cores = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return settings.number("threads", 1, 256).value_or(cores);
}

inline std::uint64_t seed_from(Settings& settings) {
  return static_cast<std::uint64_t>(settings.number("seed", 0, 1'000'000).value_or(0));
}

inline Rules rules_from(Settings& settings) {
  const auto rules = parse_rules(settings.text("rules").value_or(""));
  if (!rules) throw std::invalid_argument{"rules: " + rules.error().message};
  return *rules;
}

inline std::shared_ptr<const ai::Tables> open_tables(const std::string& folder) {
  auto tables = std::make_shared<const ai::Tables>(folder);
  if (tables->damage()) throw std::runtime_error{tables->damage()->message};
  if (tables->beads() == 0) throw std::runtime_error{"there are no endgame tables in " + folder};
  return tables;
}

inline std::shared_ptr<const ai::Tables> tables_from(Settings& settings) {
  const auto folder = settings.text("tables");
  return folder ? open_tables(*folder) : nullptr;
}

}  // namespace battisi::lab
