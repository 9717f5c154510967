#include <sys/stat.h>

#include <csignal>

#include "server/daemon/daemon.hpp"
#include "server/daemon/table_child.hpp"

int main(int argc, char** argv) {
  // A closed log pipe, or a limit on file size, must be an error that a call returns.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  if (const auto status = battisi::daemon::run_if_table_child(argc, argv)) return *status;
  ::umask(077);
  battisi::daemon::Config config;
  const battisi::flags::Command program{.name = "battisid",
                                        .help = "A Sholo Guti server for a LAN.",
                                        .options = options_for(config),
                                        .run = [&config] {
                                          battisi::daemon::serve(config);
                                          return 0;
                                        }};
  return battisi::flags::run(program, argc, argv);
}
