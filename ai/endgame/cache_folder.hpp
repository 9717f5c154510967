// Where the endgame tables are kept unless --cache-dir says otherwise.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace battisi::ai {

// $XDG_CACHE_HOME/battisi, or else ~/.cache/battisi; none if there is no home either.
inline std::optional<std::filesystem::path> user_cache_folder() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path{value != nullptr ? value : ""};
  };
  if (const auto cache = folder_in("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "battisi";
  if (const auto home = folder_in("HOME"); home.is_absolute()) return home / ".cache/battisi";
  return std::nullopt;
}

inline constexpr const char* service_cache_folder = "/var/cache/battisi";

}  // namespace battisi::ai
