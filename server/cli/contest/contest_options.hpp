// The flags of `battisi contest`, and the terms that they come to.
#pragma once

#include "server/bots/commands.hpp"
#include "server/cli/contest/entrants.hpp"
#include "server/cli/events/event_choices.hpp"

namespace battisi::cli {

inline constexpr int most_boards = protocol::max_entrants / 2;
inline constexpr int usual_memory_mb = 1024;

struct ContestOptions {
  std::filesystem::path folder;
  std::vector<Entrant> entrants;
  std::optional<std::filesystem::path> entrants_folder;
  EventChoices choices{.event = {.name = "Contest",
                                 .format = protocol::EventFormat::round_robin,
                                 .clock = {std::chrono::minutes{1}},
                                 .auto_break = protocol::Millis{0}}};
  std::optional<int> concurrency;
  std::optional<int> sprt;
  std::optional<int> memory_mb;
  protocol::Millis startup = bots::usual_startup;
  bool no_sandbox = false;
  bool leave_out_failed = false;
  bool json = false;
};

// They write to `options`.
std::vector<flags::Option> contest_flags(ContestOptions& options);

// The whole contest as one event, which may have more games and openings than a server takes. Every
// default is spelt out, so that two runs can be compared. Throws UsageError if flags are at odds.
protocol::admin::CreateEvent terms_for(const ContestOptions& options, int entrants);

}  // namespace battisi::cli
