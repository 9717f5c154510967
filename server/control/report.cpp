#include "server/control/report.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

namespace battisi::control {
namespace {

namespace json = boost::json;

template <class T>
json::value or_null(const std::optional<T>& value) {
  return value ? json::value(*value) : json::value();
}

}  // namespace

std::string to_json(const Report& report) {
  return json::serialize(json::object{{"running", true},
                                      {"name", report.name},
                                      {"version", report.version},
                                      {"uptime_s", report.uptime_s},
                                      {"address", report.join.host},
                                      {"has_address", report.has_address},
                                      {"port", report.join.port},
                                      {"pin", or_null(report.join.pin)},
                                      {"browser_address", browser_address(report.join)},
                                      {"join_code", join_code_text(report.join)},
                                      {"advertised", report.advertised},
                                      {"mdns", report.mdns},
                                      {"storage_error", or_null(report.storage_error)},
                                      {"connections", report.connections},
                                      {"players", report.players},
                                      {"waiting", report.waiting},
                                      {"playing", report.playing},
                                      {"paused", report.paused},
                                      {"archived", report.archived},
                                      {"damage", or_null(report.damage)},
                                      {"backup_folder", or_null(report.backup_folder)},
                                      {"backup_age_s", or_null(report.backup_age_s)},
                                      {"backup_error", or_null(report.backup_error)},
                                      {"open_events", report.open_events},
                                      {"running_events", report.running_events}});
}

Report from_json(std::string_view text) {
  const json::value tree = json::parse(text);
  const auto words = [&](const char* key) { return std::string{tree.at(key).as_string()}; };
  const auto number = [&](const char* key) { return tree.at(key).to_number<std::int64_t>(); };
  const auto if_any = [&](const char* key) {
    return tree.at(key).is_null() ? std::nullopt : std::optional{words(key)};
  };
  return {words("name"),
          words("version"),
          number("uptime_s"),
          {words("address"), tree.at("port").to_number<std::uint16_t>(), if_any("pin")},
          tree.at("has_address").as_bool(),
          tree.at("advertised").as_bool(),
          words("mdns"),
          if_any("storage_error"),
          number("connections"),
          number("players"),
          number("waiting"),
          number("playing"),
          number("paused"),
          number("archived"),
          if_any("damage"),
          if_any("backup_folder"),
          tree.at("backup_age_s").is_null() ? std::nullopt : std::optional{number("backup_age_s")},
          if_any("backup_error"),
          number("open_events"),
          number("running_events")};
}

}  // namespace battisi::control
