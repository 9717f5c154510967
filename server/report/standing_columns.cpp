#include "server/report/standing_columns.hpp"

#include <fmt/core.h>

#include "server/scoring/standings.hpp"

namespace battisi::report {
namespace {

using namespace protocol;

std::string signed_text(int number) { return number == 0 ? "0" : fmt::format("{:+}", number); }

// "+35 (-12 to +80)"
std::string elo_text(const Elo& elo) {
  return fmt::format("{} ({} to {})", signed_text(elo.value), signed_text(elo.low),
                     signed_text(elo.high));
}

}  // namespace

std::string points_text(Points points) {
  return points_text(FinePoints{std::int64_t{points.halves} * 2});
}

std::string points_text(FinePoints points) {
  return fmt::format("{}", static_cast<double>(points.quarters) / 4);
}

std::vector<Column> columns_of(const EventReport& report) {
  const std::map<std::string, Column> tie_breaks{
      {"buchholz",
       {"Buchholz", "the sum of the opponents' points",
        [](const Standing& each) { return points_text(each.buchholz); }}},
      {"sonneborn_berger",
       {"Sonneborn-Berger", "the sum of each opponent's points, times the score against them",
        [](const Standing& each) { return points_text(each.sonneborn_berger); }}},
      {"beads", {"Beads", "captures made, less captures suffered", [](const Standing& each) {
                   return signed_text(each.beads);
                 }}}};
  std::vector<Column> columns;
  const EventState& event = report.state;  // An older server does not tell its order.
  for (const std::string& word :
       event.tie_breaks.value_or(scoring::tie_breaks_of({.format = event.format}))) {
    if (tie_breaks.contains(word)) columns.push_back(tie_breaks.at(word));
  }
  const auto elo = [&elo = report.elo](const Standing& each) {
    return elo.contains(each.id) ? elo_text(elo.at(each.id)) : "";
  };
  if (!report.elo.empty()) columns.push_back({"Elo", "", elo});
  return columns;
}

}  // namespace battisi::report
