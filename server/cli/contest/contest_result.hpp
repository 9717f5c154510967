// A contest's result, finished or so far, and its words.
#pragma once

#include "server/cli/contest/contest_folder.hpp"
#include "server/cli/contest/schedule.hpp"
#include "server/cli/contest/strengths.hpp"

namespace battisi::cli {

// The games that one entrant lost for one kind of fault.
struct Losses {
  std::string entrant;
  bots::Fault first;
  int games = 0;

  // "Riya lost 4 games because the engine crashed"
  std::string text() const;
};

struct ContestResult {
  report::EventReport report;           // Of two entrants, it has the verdict.
  std::optional<ai::Tally> match;       // Of two entrants, as the first saw it.
  std::vector<records::EntrantId> ids;  // In the order of entering.
  std::optional<int> sprt;
  std::optional<bool> is_first_stronger;  // By that test.
  Places ladder;
  std::vector<FailedEntrant> failed;
  std::vector<Losses> losses;
  std::vector<std::string> damage;       // Of games that could not be read.
  std::optional<std::string> early_end;  // A sentence, if rounds that were planned were not played.
};

// It shows each game to `visit` as it reads them, since all of them may not fit in memory.
ContestResult read_result(store::Database& database, const ContestFolder& folder,
                          const ContestPlan& plan, const Schedule& schedule,
                          const std::function<void(const ContestGame&)>& visit);

// "Riya cannot answer: the engine crashed: exit status 1"
std::string failure_text(const FailedEntrant& failed);
// "On the Guru's ladder under stall=count"
std::string ladder_heading(const ContestResult& result);
// One for each entrant that has a place. Printable.
std::vector<std::string> ladder_lines(const ContestResult& result);

// What the command prints, in whole lines.
std::string result_text(const ContestResult& result, bool as_json);

}  // namespace battisi::cli
