// How a running daemon stands, as it tells `battisi status` and its own terminal.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "battisi/protocol/join_code.hpp"

namespace battisi::control {

struct Report {
  std::string name;
  std::string version;
  std::int64_t uptime_s = 0;
  protocol::JoinCode join;
  bool has_address = true;  // If not, `join` holds loopback.
  bool advertised = false;
  std::string mdns;  // In words.
  std::optional<std::string> storage_error;
  std::int64_t connections = 0;
  std::int64_t players = 0;
  std::int64_t waiting = 0;
  std::int64_t playing = 0;
  std::int64_t paused = 0;
  std::int64_t archived = 0;  // The daemon leaves this to whoever asks, who can read the database.
  std::optional<std::string> damage;         // Found since the start, or mended at it.
  std::optional<std::string> backup_folder;  // None if backups are off.
  std::optional<std::int64_t> backup_age_s;
  std::optional<std::string> backup_error;
  std::int64_t open_events = 0;
  std::int64_t running_events = 0;
  // What a rescue could not rebuild, and the first of it as sentences. Left to whoever asks.
  std::int64_t loss_count = 0;
  std::vector<std::string> losses;
};

// What asks the daemon for one, over the local socket.
inline constexpr std::string_view status_request = R"({"type":"status"})";

// Why a line on that socket cannot be read.
inline constexpr const char* other_version =
    "this command and the running battisid are different versions; restart battisid";

// One line, without its end. Reading throws if the text is not a report.
std::string to_json(const Report& report);
Report from_json(std::string_view text);

}  // namespace battisi::control
