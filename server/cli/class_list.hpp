// `--from FILE`: a class list, which the daemon reads.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "battisi/protocol/class_lists.hpp"
#include "server/cli/running_daemon.hpp"

namespace battisi::cli {

struct ListChoice {
  std::optional<std::string> file;
  std::vector<protocol::ListAnswer> answers;

  // These follow `before`.
  std::vector<flags::Option> options(std::vector<flags::Option> before);
  // Throws unless either the list or else `what` is given.
  void require_it_or(bool is_given, std::string_view what) const;

  // It throws if nothing was done, and then says what needs an answer.
  protocol::ClassList add(DaemonChoice& daemon, std::optional<std::string> event = {}) const;
};

}  // namespace battisi::cli
