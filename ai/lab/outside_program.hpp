// Another build of `battisi`, or any program that answers as `battisi analyse --json` does.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "ai/search.hpp"
#include "server/os/child_process.hpp"

namespace battisi::lab {

// Whatever goes wrong is thrown as std::runtime_error, with the program's name.
class OutsideProgram {
 public:
  // `command` is the program's path and its arguments. `patience` is for each answer.
  OutsideProgram(const std::vector<std::string>& command, std::chrono::seconds patience);

  // Only the path and the nodes are filled in.
  ai::Answer ask(const Position& position);

 private:
  std::string name_;
  std::chrono::seconds patience_;
  // Its standard input and output. Unlike a pipe, it need raise no SIGPIPE.
  std::optional<os::Descriptor> socket_;
  std::optional<os::ChildProcess> process_;
};

}  // namespace battisi::lab
