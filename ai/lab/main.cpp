// `battisi-lab`: measures the Guru, trains its network and proves the draw. It is not installed.
#include <iostream>
#include <map>

#include "ai/lab/commands.hpp"

namespace {

constexpr std::string_view usage = R"(usage:
  battisi-lab arena first=PLAYER second=PLAYER [pairs=50] [openings=FILE] [rules=R] [tables=FOLDER]
                    [sprt=ELO] [records=FILE] [seed=0] [threads=N]
  battisi-lab blunders [games=100] [nodes=60000] [rules=R] [tables=FOLDER] [seed=0] [threads=N]
  battisi-lab endings [beads=4] [against=1] [games=100] [player=PLAYER] [defender=PLAYER]
                      [tables=FOLDER] [seed=0]
  battisi-lab ladder [nodes=50000 | players='PLAYER PLAYER ...'] [pairs=50] [openings=FILE]
                     [rules=R] [tables=FOLDER] [seed=0] [threads=N]
  battisi-lab marks [games=10] [turns=100] [player=PLAYER] [rules=R] [tables=FOLDER] [seed=0]
  battisi-lab prove [turns=6]
  battisi-lab train out=FILE (tables=FOLDER | rules=R) [from=FILE] [rounds=10] [games=2000]
                    [nodes=1000] [memory=8] [draws=4000000] [trust=85] [bead=0] [seed=0] [threads=N]
PLAYER is LEVEL[,nodes=N][,ms=N][,program=FILE][,weights=FILE][,role=equal][,bead=N]
               [,aim=beads][,depth=N][,threats=P][,chains=P][,captures=P][,gaps=P].
docs/guru.md explains the settings.
)";

}  // namespace

int main(int argc, char** argv) try {
  using namespace battisi::lab;
  const std::string_view command = argc > 1 ? argv[1] : "";
  const std::map<std::string_view, void (*)(Settings)> commands{
      {"arena", run_arena},   {"blunders", run_blunders}, {"endings", run_endings},
      {"ladder", run_ladder}, {"marks", run_marks},       {"prove", run_prove},
      {"train", run_train}};
  if (!commands.contains(command)) {
    (command == "--help" ? std::cout : std::cerr) << usage;
    return command == "--help" ? 0 : 2;
  }
  commands.at(command)(Settings{{argv + 2, argv + argc}});
  return 0;
} catch (const std::invalid_argument& error) {
  std::cerr << "battisi-lab: " << error.what() << '\n';
  return 2;
} catch (const std::exception& error) {
  std::cerr << "battisi-lab: " << error.what() << '\n';
  return 1;
}
