// Reads a class list: a name on each line, or a spreadsheet's CSV with a column headed Name.
#pragma once

#include <string>
#include <vector>

#include "server/club/terms.hpp"

namespace battisi::club {

struct ListedName {
  int line = 0;
  std::string name;  // Not yet checked as a player's.
};

// From a file's bytes. It gives 1 to protocol::max_list_names of them, or refuses.
std::vector<ListedName> read_class_list(const std::string& bytes);

Error about_line(int line, Error error);

}  // namespace battisi::club
