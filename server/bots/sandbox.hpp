// Keeps a program apart from everything else, with bubblewrap. It can read what its user can, but
// for what is hidden, and write only to scratch space. It has no network, and sees only its own
// processes. confinement.hpp has what its supervisor adds inside.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "battisi/engine/expected.hpp"

namespace battisi::bots {

struct Sandbox {
  enum class View : std::uint8_t { hidden, shown };

  int memory_mb = 0;
  // By canonical path. The deepest entry decides, and only a folder can be hidden.
  std::map<std::filesystem::path, View> views;
  // Root reads other users' files by a capability, which a user namespace would take away.
  bool reads_as_root = false;
};

// One that this system allows, with nothing hidden, or why there is none.
Expected<Sandbox> find_sandbox(int memory_mb);

// The command that starts a supervisor in it, up to the supervisor's own arguments.
std::vector<std::string> sandbox_command(const Sandbox& sandbox);

}  // namespace battisi::bots
