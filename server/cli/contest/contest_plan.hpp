// What a contest was begun with, which a later run must match to go on with it.
#pragma once

#include <map>

#include "battisi/protocol/organisers.hpp"
#include "server/cli/contest/contest_options.hpp"

namespace battisi::cli {

using Words = std::map<std::string, std::string>;

struct ContestPlan {
  Words flags;     // Each as it could be given, defaults included. One that is not set is absent.
  Words commands;  // By entrant, without those that were left out.
  std::string working_folder;
  bool is_sandboxed = false;
  std::vector<FailedEntrant> failed;
  std::optional<int> games_of_leg;  // For each pairing. Without it there is one leg.
  // From its server. A lane has one copy of every entrant.
  std::string organiser_token;                    // `steward_token` in the file.
  std::vector<Words> tokens;                      // By lane, and then by entrant.
  std::vector<std::vector<std::string>> players;  // By lane, as they are entered.
};

// Its flags, commands and working folder.
ContestPlan plan_for(const ContestOptions& options, const protocol::admin::CreateEvent& terms,
                     const std::vector<Entrant>& entrants);

// A phrase for each flag or entrant that differs.
std::vector<std::string> differences(const ContestPlan& begun, const ContestPlan& wanted);

std::string plan_text(const ContestPlan& plan);
Expected<ContestPlan> parse_plan(std::string_view text);

}  // namespace battisi::cli
