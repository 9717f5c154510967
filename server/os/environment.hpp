// Environment variables, and the user's folders that they name.
#pragma once

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string_view>

namespace battisi::os {

// Empty if it is not set.
inline std::string_view environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

// `name` in the folder that an XDG variable gives, or else in `usual` under the user's home. There
// is none for a user without a home.
inline std::optional<std::filesystem::path> user_folder(const char* variable,
                                                        std::string_view usual,
                                                        std::string_view name) {
  if (const std::filesystem::path base = environment(variable); base.is_absolute())
    return base / name;
  std::filesystem::path home = environment("HOME");
  if (const passwd* user = home.empty() ? ::getpwuid(::getuid()) : nullptr) home = user->pw_dir;
  if (home.empty()) return std::nullopt;
  return home / usual / name;
}

inline std::optional<std::filesystem::path> user_state_folder(std::string_view name) {
  return user_folder("XDG_STATE_HOME", ".local/state", name);
}

// Where the endgame tables are kept unless --cache-dir says otherwise.
inline std::optional<std::filesystem::path> user_cache_folder() {
  return user_folder("XDG_CACHE_HOME", ".cache", "battisi");
}

inline constexpr const char* service_cache_folder = "/var/cache/battisi";

}  // namespace battisi::os
