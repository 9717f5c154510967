// What a contest says while it is played.
#pragma once

#include <set>

#include "server/cli/contest/schedule.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {

class ContestProgress {
 public:
  ContestProgress(terminal::Progress& progress, const Schedule& schedule, int planned_games)
      : progress_(progress), schedule_(schedule), planned_games_(planned_games) {}

  // As LegSource::on_progress gives it.
  void show(int finished_in_play);
  // Once for each entrant and kind of fault.
  void tell_of_loss(const std::string& entrant, const protocol::GameId& game,
                    const bots::Fault& fault, const std::filesystem::path& log);

 private:
  terminal::Progress& progress_;
  const Schedule& schedule_;
  int planned_games_;
  std::set<std::pair<std::string, std::string>> told_;
  // Earlier runs say nothing of the pace.
  std::optional<std::pair<std::chrono::steady_clock::time_point, int>> first_count_;
};

}  // namespace battisi::cli
