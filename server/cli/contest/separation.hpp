// Whether a contest's engines are kept apart, and what each of them sees.
#pragma once

#include "server/bots/engine_settings.hpp"
#include "server/cli/contest/contest_options.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {

// It hides the contest's folder and those of all entrants. Where the system allows no sandbox, one
// program goes on without, which it says, and for several it throws.
std::optional<bots::Sandbox> sandbox_for(const ContestOptions& options,
                                         const std::vector<Entrant>& entrants,
                                         terminal::Progress& progress);

// One without a folder of its own runs in `working_folder`.
bots::EngineSettings settings_of(const Entrant& entrant, std::optional<bots::Sandbox> sandbox,
                                 const std::filesystem::path& working_folder,
                                 protocol::Millis startup);

}  // namespace battisi::cli
