// A contest's entrants, as the command line and a folder of them give them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "battisi/engine/expected.hpp"
#include "server/bots/fault.hpp"
#include "server/records/guru_entry.hpp"

namespace battisi::cli {

struct Entrant {
  std::string name;     // For the Guru, such as "guru:easy".
  std::string command;  // For /bin/sh. For the Guru, the whole entry: "guru:easy,nodes=1000".
  std::filesystem::path folder;  // Its own, if it has one. Canonical.

  bool is_guru() const { return records::names_the_guru(name); }
  // "Riya.log"
  std::string log_name() const;
};

// One that was found unable to play before any game.
struct FailedEntrant {
  std::string name;
  bots::Fault fault;
  bool is_left_out = false;
};

// NAME=COMMAND or guru:LEVEL[,nodes=N]
Expected<Entrant> parse_entrant(std::string_view text);

// In the order of their names. Not those that tools make, nor the contest's own, which is
// `results`.
std::vector<std::filesystem::path> entrants_folders(const std::filesystem::path& folder,
                                                    const std::filesystem::path& results);

struct Field {
  std::vector<Entrant> entrants;
  std::vector<FailedEntrant> unusable;  // Folders without a program, or a name that will do.
};

void add_entrants_in(const std::filesystem::path& folder, const std::filesystem::path& results,
                     Field& field);

// Throws UsageError if there are too few or too many, or two cannot be told apart.
void check_entrants(const Field& field, int most);

}  // namespace battisi::cli
