#include "server/report/event_files.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/archive/csv_export.hpp"
#include "server/report/crosstable.hpp"
#include "server/report/standing_columns.hpp"

namespace battisi::report {
namespace {

std::string text_cell(std::string_view text) {
  return archive::quoted_if_needed(archive::spreadsheet_text(text));
}

std::string_view side_cell(const Encounter& met) {
  if (!met.opponent) return "bye";
  return met.unplayed ? name_of(*met.unplayed) : name_of(met.side);
}

}  // namespace

std::string event_csv(const EventReport& report) {
  std::string csv = "rank,id,name,points,buchholz,sonneborn_berger,beads,left";
  for (int round = 1; round <= report.state.round; ++round)
    csv += fmt::format(",round_{0}_opponent,round_{0}_side,round_{0}_points", round);
  csv += "\r\n";

  const EntrantNames names{report.standings};
  const Crosstable crosstable = crosstable_of(report);
  for (std::size_t index = 0; index < crosstable.size(); ++index) {
    const protocol::Standing& each = report.standings[index];
    csv += fmt::format("{},{},{},{},{},{},{},{}", each.rank,
                       archive::quoted_if_needed(printable(each.id)), text_cell(each.name),
                       points_text(each.points), points_text(each.buchholz),
                       points_text(each.sonneborn_berger), each.beads, each.left.has_value());
    for (const std::optional<Encounter>& met : crosstable[index]) {
      if (!met) {
        csv += ",,,";
        continue;
      }
      const std::string opponent =
          met->opponent ? names.of(report.standings[*met->opponent].id) : "";
      csv += fmt::format(",{},{},{}", text_cell(opponent), side_cell(*met),
                         met->points ? points_text(*met->points) : "");
    }
    csv += "\r\n";
  }
  return csv;
}

}  // namespace battisi::report
