// Finding the daemon that a command on its own box means.
#pragma once

#include <filesystem>
#include <functional>

#include "battisi/protocol/any.hpp"
#include "server/control/report.hpp"
#include "server/flags/command.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::cli {

struct DaemonChoice {
  std::optional<std::filesystem::path> data_folder;

  flags::Option option();

  // `ask` gives nothing if no daemon listens for that folder. Afterwards `data_folder` is the one
  // that answered, or else the one to name in the error.
  using Ask = std::function<std::optional<std::string>(const std::filesystem::path&)>;
  std::optional<std::string> answer(const Ask& ask);

  std::runtime_error not_running() const;

  // Nothing if no daemon runs.
  std::optional<control::Report> report();

  // The line of the reply. Throws if no daemon runs.
  std::string ask(const protocol::AnyAdminRequest& request);

  // For reading. It is that of the daemon which `ask` would reach, if one runs.
  store::Database database();
};

}  // namespace battisi::cli
