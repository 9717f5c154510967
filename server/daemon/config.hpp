// The daemon's settings, and the flags that set them.
#pragma once

#include <filesystem>

#include "ai/endgame/tables.hpp"
#include "server/daemon/log.hpp"
#include "server/flags/command.hpp"
#include "server/net/hub.hpp"
#include "server/referee/context.hpp"
#include "server/site/web_access.hpp"
#include "server/store/repair/backup_series.hpp"

namespace battisi::daemon {

struct PinChoice {
  enum class Kind : std::uint8_t { kept, none, given } kind = Kind::kept;
  std::string digits;
};

struct Config {
  std::optional<std::string> name;
  std::optional<net::Address> listen;
  std::uint16_t port = protocol::default_port;
  PinChoice pin;
  std::optional<std::filesystem::path> data_folder;
  std::optional<std::filesystem::path> cache_folder;
  std::optional<std::filesystem::path> box;
  bool no_mdns = false;
  net::HubLimits limits;
  site::WebAccess web;
  std::size_t max_games = referee::Settings{}.max_games;
  std::size_t max_events = referee::Settings{}.max_events;
  std::optional<int> guru_threads;
  int table_beads = ai::default_table_beads;
  protocol::RuleChoices default_rules;
  protocol::ClockChoice default_clock;
  int keep_days = 0;
  store::BackupPolicy backups;
  LogLevel log_level = LogLevel::info;
  LogFormat log_format = LogFormat::text;
};

// Each is also a key of the configuration file: --ping-ms is ping_ms.
std::vector<flags::Option> options_for(Config& config);

}  // namespace battisi::daemon
