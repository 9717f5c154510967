#include "server/control/report.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

namespace battisi::control {
namespace {

namespace json = boost::json;

void for_each_field(auto& report, auto visit) {
  visit("name", report.name);
  visit("version", report.version);
  visit("uptime_s", report.uptime_s);
  visit("address", report.join.host);
  visit("has_address", report.has_address);
  visit("port", report.join.port);
  visit("pin", report.join.pin);
  visit("advertised", report.advertised);
  visit("mdns", report.mdns);
  visit("storage_error", report.storage_error);
  visit("connections", report.connections);
  visit("players", report.players);
  visit("waiting", report.waiting);
  visit("playing", report.playing);
  visit("paused", report.paused);
  visit("archived", report.archived);
  visit("damage", report.damage);
  visit("backup_folder", report.backup_folder);
  visit("backup_age_s", report.backup_age_s);
  visit("backup_error", report.backup_error);
  visit("open_events", report.open_events);
  visit("running_events", report.running_events);
  visit("loss_count", report.loss_count);
  visit("losses", report.losses);
}

}  // namespace

std::string to_json(const Report& report) {
  json::object fields{{"running", true}};
  for_each_field(
      report, [&](const char* key, const auto& value) { fields[key] = json::value_from(value); });
  fields["browser_address"] = browser_address(report.join);
  fields["join_code"] = join_code_text(report.join);
  return json::serialize(fields);
}

Report from_json(std::string_view text) try {
  const json::value fields = json::parse(text);
  Report report;
  for_each_field(report, [&]<class T>(const char* key, T& value) {
    value = json::value_to<T>(fields.at(key));
  });
  return report;
} catch (const std::exception&) {
  throw std::runtime_error{other_version};
}

}  // namespace battisi::control
