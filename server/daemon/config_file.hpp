// The configuration as the file and the flags give it together. It can be read again, on SIGHUP.
#pragma once

#include "server/daemon/config.hpp"

namespace battisi::daemon {

inline constexpr std::size_t max_config_bytes = std::size_t{64} * 1024;

struct ConfigSources {
  std::optional<std::filesystem::path> file;
  std::vector<std::pair<std::string, std::string>> flags;  // Name and value, already checked.
};

// The options of options_for, which here check a value and note it in `sources`.
std::vector<flags::Option> recording_options(ConfigSources& sources);

// Flags win over the file. A problem names the file, the line and what was expected.
Expected<Config> read_config(const ConfigSources& sources);

}  // namespace battisi::daemon
