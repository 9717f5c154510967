#include <sys/stat.h>

#include <csignal>
#include <iostream>

#include "server/daemon/daemon.hpp"
#include "server/daemon/systemd.hpp"
#include "server/daemon/table_child.hpp"

namespace battisi::daemon {
namespace {

int start(const ConfigSources& sources, bool only_check) {
  try {
    auto config = read_config(sources);
    if (!config) throw std::runtime_error{config.error().message};
    if (only_check) {
      std::cout << "The configuration is valid.\n";
    } else {
      serve(sources, *std::move(config));
    }
    return 0;
  } catch (const std::exception& error) {
    if (!logs_to_journal()) throw;
    Log{LogLevel::error, LogFormat::text}.write(referee::Severity::error, "cannot run",
                                                error.what());
    return flags::exit_failure;
  }
}

int run(int argc, const char* const* argv) {
  ConfigSources sources;
  bool only_check = false;
  flags::Command program{.name = "battisid",
                         .help = "A Sholo Guti server for a LAN.",
                         .options = recording_options(sources),
                         .run = [&] { return start(sources, only_check); }};
  program.options.push_back({"--config", "FILE", "A TOML file of settings; flags win over it",
                             flags::text(sources.file)});
  program.options.push_back(
      {"--check-config", "", "Only check the file and the flags", flags::turn_on(only_check)});
  return flags::run(program, argc, argv);
}

}  // namespace
}  // namespace battisi::daemon

int main(int argc, char** argv) {
  // A closed log pipe, or a limit on file size, must be an error that a call returns.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (const auto status = battisi::daemon::run_if_table_child(argc, argv)) return *status;
  ::umask(077);
  return battisi::daemon::run(argc, argv);
}
