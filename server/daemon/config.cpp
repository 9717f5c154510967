#include "server/daemon/config.hpp"

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/join_code.hpp"
#include "server/flags/clock.hpp"
#include "server/flags/game_terms.hpp"

namespace battisi::daemon {
namespace {

constexpr std::size_t longest_name_bytes = 200;
constexpr std::int64_t day_ms = std::int64_t{24} * 60 * 60 * 1000;
constexpr std::int64_t million = 1000000;

Expected<std::string> parse_name(std::string_view text) {
  const std::string name{trimmed(text)};
  if (!name.empty() && name.size() <= longest_name_bytes && printable(name) == name) return name;
  return Problem{"expected 1 to 200 bytes of UTF-8 text without control characters"};
}

// The error does not quote the value, which may be nearly the PIN.
Expected<PinChoice> parse_pin(std::string_view text) {
  if (lower_case(text) == "none") return PinChoice{PinChoice::Kind::none};
  if (protocol::is_pin(text)) return PinChoice{PinChoice::Kind::given, std::string{text}};
  return Problem{"expected 4 digits, or none"};
}

Expected<std::filesystem::path> parse_folder(std::string_view text) {
  if (text.empty()) return Problem{"expected a folder"};
  return std::filesystem::path{text};
}

}  // namespace

std::vector<flags::Option> options_for(Config& config) {
  using flags::appended;
  using flags::number;
  using flags::parsed;
  protocol::Limits& limits = config.limits.protocol;
  return {
      {"--name", "NAME", "What players see (default: Battisi on HOSTNAME)",
       parsed(config.name, parse_name)},
      {"--listen", "ADDRESS", "The address to listen on (default: all)",
       parsed(config.listen, net::Address::parse)},
      {"--port", "N", "The TCP port; 0 takes a free one (default: 16032)",
       number(config.port, 0, 65535)},
      {"--pin", "NNNN|none", "What newcomers must give (default: made at first start and kept)",
       parsed(config.pin, parse_pin)},
      {"--data-dir", "FOLDER", "Where battisi.db is (default: ~/.local/state/battisi)",
       parsed(config.data_folder, parse_folder)},
      {"--cache-dir", "FOLDER", "Where endgame tables are (default: ~/.cache/battisi)",
       parsed(config.cache_folder, parse_folder)},
      {"--box", "FOLDER", "Be a box, whose root shares this folder; battisi-box sets it",
       parsed(config.box, parse_folder)},
      {"--no-mdns", "", "Do not advertise on the LAN", flags::turn_on(config.no_mdns)},
      {"--allow-network", "CIDR", "Also accept peers from this network; may be repeated",
       appended(config.limits.also_allowed, net::Network::parse), flags::Occurs::any_number},
      {"--allow-host", "NAME", "Also serve the web board under this name; may be repeated",
       appended(config.web.hosts, site::parse_allowed_host), flags::Occurs::any_number},
      {"--allow-origin", "URL", "Let this site's pages open the WebSocket; may be repeated",
       appended(config.web.origins, site::parse_allowed_origin), flags::Occurs::any_number},
      {"--trust-proxy", "ADDRESS",
       "Believe the X-Forwarded headers of the proxy at this address; may be repeated",
       appended(config.limits.trusted_proxies, net::Address::parse), flags::Occurs::any_number},
      {"--rate", "N", "Messages a second for each connection; 0 for no limit (default: 20)",
       number(limits.messages_per_second, 0, million)},
      {"--ping-ms", "N", "Time between pings (default: 5000)", number(limits.ping, 10, day_ms)},
      {"--reconnect-ms", "N", "How long a seat waits for its player (default: 60000)",
       number(limits.reconnect, 1, day_ms)},
      {"--max-connections", "N", "Connections at once (default: 1024)",
       number(config.limits.max_connections, 1, million)},
      {"--max-games", "N", "Games in memory at once (default: 10000)",
       number(config.max_games, 1, million)},
      {"--max-events", "N", "Unfinished events at once (default: 16)",
       number(config.max_events, 1, 256)},
      {"--rules", "R", "Default rules, such as forced_capture,capture_target=8",
       parsed(config.default_rules, flags::parse_rule_choices)},
      {"--clock", "C", "Default clock, MINUTES[+SECONDS] such as 5+3 (default: none)",
       parsed(config.default_clock, flags::parse_clock)},
      {"--keep-days", "N", "Delete finished games after N days; 0 for never (default: 0)",
       number(config.keep_days, 0, 36500)},
      {"--backup-dir", "FOLDER", "Where backups go; it must exist (default: in the data folder)",
       parsed(config.backups.folder, parse_folder)},
      {"--backups", "N", "How many days' backups to keep; 0 for none (default: 7)",
       number(config.backups.kept, 0, 1000)},
      {"--guru-threads", "N", "Searches at once (default: one less than the cores, 1 to 4)",
       number(config.guru_threads, 1, 64)},
      {"--tables", "N", "Endgame tables for up to N beads; 0 for none (default: 6)",
       number(config.table_beads, 0, ai::most_table_beads)},
      {"--log-level", "LEVEL", either_of(all_names<LogLevel>) + " (default: info)",
       flags::word(config.log_level)},
      {"--log-format", "text|json", "How log lines are written to standard error (default: text)",
       flags::word(config.log_format)},
  };
}

}  // namespace battisi::daemon
