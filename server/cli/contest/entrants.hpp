// A contest's entrants, as the command line gives them.
#pragma once

#include <string>
#include <vector>

#include "battisi/engine/expected.hpp"

namespace battisi::cli {

struct Entrant {
  std::string name;     // For the Guru, such as "guru:easy".
  std::string command;  // For /bin/sh. For the Guru, the whole entry: "guru:easy,nodes=1000".

  bool is_guru() const { return name.starts_with("guru:"); }
  // "Riya.log"
  std::string log_name() const;
};

// NAME=COMMAND or guru:LEVEL[,nodes=N]
Expected<Entrant> parse_entrant(std::string_view text);

// Throws UsageError if there are too few or too many, or two cannot be told apart.
void check_entrants(const std::vector<Entrant>& entrants, int most);

}  // namespace battisi::cli
