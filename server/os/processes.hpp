// The processes that /proc shows.
#pragma once

#include <sys/types.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace battisi::os {

inline std::vector<pid_t> visible_processes() {
  std::vector<pid_t> processes;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc", ignored}) {
    if (const pid_t id = std::atoi(entry.path().filename().c_str())) processes.push_back(id);
  }
  return processes;
}

// Such as "status". Empty if it cannot be read, as once the process has gone.
inline std::string process_file(pid_t process, const char* name) {
  std::string text;
  std::getline(std::ifstream{"/proc/" + std::to_string(process) + '/' + name}, text, '\0');
  return text;
}

}  // namespace battisi::os
