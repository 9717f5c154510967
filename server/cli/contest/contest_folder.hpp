// The folder of a contest. One run has it at a time.
#pragma once

#include "server/bots/fault.hpp"
#include "server/cli/contest/contest_plan.hpp"
#include "server/downloads/stored_events.hpp"
#include "server/os/open_file.hpp"

namespace battisi::cli {

using report::EventReport;

class ContestFolder {
 public:
  // Makes and locks it. Throws if another run has it, or if a contest would overwrite other files.
  explicit ContestFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path data() const;
  std::filesystem::path page() const;
  std::filesystem::path server_log() const;
  std::filesystem::path log_of(const Entrant& entrant) const;

  // Nothing until a run has set the contest up wholly.
  std::optional<ContestPlan> read_plan() const;
  void write_plan(const ContestPlan& plan) const;
  // Of a run that was stopped before that.
  void discard_unplanned() const;

  struct Loss {
    std::string entrant;
    std::string game;
    bots::Fault fault;
  };
  void add_loss(const Loss& loss) const;
  std::vector<Loss> read_losses() const;

  // The page, the spreadsheet and the games.
  void write_results(store::Database& database, const EventReport& report) const;

 private:
  std::filesystem::path path_;
  os::OpenFile lock_;
};

}  // namespace battisi::cli
