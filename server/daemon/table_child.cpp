#include "server/daemon/table_child.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>

#include "ai/endgame/builder.hpp"
#include "ai/endgame/index.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::daemon {
namespace {

constexpr const char* private_word = "build-tables-for";

// Each of these may be refused, and the tables are still worth building.
void give_way_to_everything() {
  const sched_param no_priority{};
  ::sched_setscheduler(0, SCHED_IDLE, &no_priority);  // The disk's priority follows it.
  std::ofstream{"/proc/self/oom_score_adj"} << 1000;
  ::prctl(PR_SET_NAME, "battisid-tables");
}

}  // namespace

os::ChildProcess::Launch table_child(const std::filesystem::path& folder, int beads, int output) {
  return {os::own_program,
          {"battisid", private_word, std::to_string(::getpid()), std::to_string(beads), folder},
          {os::ChildProcess::inherited, output, os::ChildProcess::inherited}};
}

std::optional<int> run_if_table_child(int argc, const char* const* argv) {
  if (argc != 5 || std::string_view{argv[1]} != private_word) return std::nullopt;
  const auto beads = parse_integer(argv[3], ai::fewest_table_beads, ai::most_table_beads);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const bool orphaned = std::to_string(::getppid()) != argv[2];
  if (!beads || orphaned) return 1;
  give_way_to_everything();
  ::umask(022);  // Tables are no secret, and `battisi analyse` reads them.
  try {
    ai::build_tables(argv[4], static_cast<int>(*beads), [](int /*beads*/, int percent) {
      if (percent == 100) std::cout << table_written << '\n' << std::flush;
    });
  } catch (const std::exception& error) {
    std::cout << error.what() << '\n';
    return 1;
  }
  return 0;
}

}  // namespace battisi::daemon
