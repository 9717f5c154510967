// The folder of a contest. One run has it at a time.
#pragma once

#include "server/bots/fault.hpp"
#include "server/cli/contest/contest_plan.hpp"
#include "server/os/open_file.hpp"

namespace battisi::cli {

class ContestFolder {
 public:
  // Makes and locks it. Throws if another run has it, or if a contest would overwrite other files.
  explicit ContestFolder(std::filesystem::path path);

  // Whether `entry` is that contest's folder or one of its own files.
  static bool owns(const std::filesystem::path& folder, const std::filesystem::path& entry);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path data() const;
  std::filesystem::path page() const;
  std::filesystem::path spreadsheet() const;
  std::filesystem::path server_log() const;
  std::filesystem::path log_of(const std::string& entrant) const;

  // Nothing until a run has made its players.
  std::optional<ContestPlan> read_plan() const;
  void write_plan(const ContestPlan& plan) const;
  // Of a run that was stopped before its first round.
  void discard_unplanned() const;

  struct Loss {
    std::string entrant;
    std::string game;
    bots::Fault fault;
  };
  void add_loss(const Loss& loss) const;
  std::vector<Loss> read_losses() const;

  // Empty, for the games as text records and as JSON Lines.
  os::OpenFile new_games_file() const;
  os::OpenFile new_json_lines_file() const;

 private:
  std::filesystem::path path_;
  os::OpenFile lock_;
};

}  // namespace battisi::cli
