// Why an engine lost a game that the board did not decide.
#pragma once

#include <string>

namespace battisi::bots {

// Both are printable.
struct Fault {
  std::string what;  // To follow its name: "crashed", or "was silent".
  std::string detail;
  bool never_ran = false;

  std::string text() const { return what + ": " + detail; }
};

}  // namespace battisi::bots
