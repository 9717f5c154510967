// What a contest was begun with, which a later run must match to go on with it.
#pragma once

#include <map>

#include "battisi/protocol/organisers.hpp"
#include "server/cli/contest/entrants.hpp"

namespace battisi::cli {

using Words = std::map<std::string, std::string>;

struct ContestPlan {
  Words flags;     // Each as it could be given, defaults included. One that is not set is absent.
  Words commands;  // By entrant.
  std::string working_folder;
  // From its server.
  std::string event;
  std::string organiser_token;  // `steward_token` in the file.
  Words tokens;                 // By entrant.
};

// Without the server's part.
ContestPlan plan_for(const protocol::admin::CreateEvent& event,
                     const std::vector<Entrant>& entrants);

// A phrase for each flag or entrant that differs.
std::vector<std::string> differences(const ContestPlan& begun, const ContestPlan& wanted);

std::string plan_text(const ContestPlan& plan);
Expected<ContestPlan> parse_plan(std::string_view text);

}  // namespace battisi::cli
