#include "server/report/event_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "server/report/bracket_page.hpp"
#include "server/report/crosstable.hpp"
#include "server/report/event_text.hpp"
#include "server/report/html_text.hpp"
#include "server/report/page_parts.hpp"
#include "server/report/standing_columns.hpp"

namespace battisi::report {
namespace {

using protocol::EventFormat;

constexpr std::string_view result_style =
    "@page{margin:12mm}"
    "body{font:11pt system-ui,sans-serif;max-width:186mm;margin:0 auto;padding:3mm;color:#000;"
    "background:#fff}"
    "h1{font-size:22pt;margin:0;overflow-wrap:anywhere}h2{font-size:14pt;break-after:avoid}"
    "table{border-collapse:collapse;margin:3mm 0;font-variant-numeric:tabular-nums}"
    "tr{break-inside:avoid}"
    "th,td{border:1px solid #888;padding:1mm 1.5mm;text-align:center}td{white-space:nowrap}"
    "thead th{border-bottom:2px solid #000}"
    ".name{text-align:left;min-width:30mm;overflow-wrap:anywhere}tbody .name{font-weight:400}"
    ".cross,.tree,.note{font-size:9pt}"
    ".pairings,.tree{width:100%}.pairings td{height:8mm}"
    ".pairings .name,.pairings td:last-child{width:36%;text-align:left;white-space:normal}"
    ".tree{table-layout:fixed;min-width:120mm}.tree td,.tree th{border-width:0}"
    ".tree p{display:flex;justify-content:space-between;gap:2mm;min-height:5mm;margin:-1px 0 0;"
    "padding:.5mm 1.5mm;border:1px solid #888;text-align:left;white-space:normal;"
    "overflow-wrap:anywhere}.through{font-weight:700}"
    "@media screen{.wide{overflow-x:auto}}";

constexpr std::string_view result_page = R"html(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';style-src 'unsafe-inline'{5}">
<title>{0}</title>
<style>{1}</style>
<h1><bdi>{0}</bdi></h1>
<p>Sholo Guti, {2}. {3}.</p>
{4}</html>
)html";

// So that a table fits the width of a sheet. More go in another table below it.
constexpr std::size_t rounds_abreast = 9;
constexpr std::size_t opponents_abreast = 16;

std::string ties_note(const std::vector<Column>& columns) {
  std::string note;
  for (const Column& column : columns) {
    if (column.meaning.empty()) continue;
    note += fmt::format("{} by {} ({})", note.empty() ? "Equal points are ranked" : ", then",
                        column.heading, column.meaning);
  }
  return note.empty() ? "Ranks go by the round reached." : note + ".";
}

std::string marked_name_html(const EntrantNames& names, const protocol::Standing& entrant) {
  return name_html(names, entrant.id) + (entrant.left ? " <i>(left)</i>" : "");
}

class ResultTables {
 public:
  ResultTables(const EventReport& report, const PageAdditions& additions)
      : report_(report),
        additions_(additions),
        names_(report.standings),
        crosstable_(crosstable_of(report)) {}

  std::vector<PageRow> numbered_rows() const {
    std::vector<PageRow> rows(size());
    for (std::size_t index = 0; index < size(); ++index) rows[index] = numbered_row(index);
    return rows;
  }

  std::string entrants() const {
    return "<h2>Entrants</h2>\n" + table_html("entrants", {"No.", "Name"}, numbered_rows());
  }

  std::string standings() const {
    const std::vector<Column> columns = columns_of(report_);
    PageRow headings{"Rank", "Name", "Points"};
    for (const Column& column : columns) headings.emplace_back(column.heading);
    std::vector<PageRow> rows;
    for (const protocol::Standing& each : report_.standings) {
      PageRow row{std::to_string(each.rank), marked_name_html(names_, each),
                  "<b>" + points_html(each.points) + "</b>"};
      for (const Column& column : columns) row.push_back(with_fraction(column.cell(each)));
      rows.push_back(std::move(row));
    }
    return "<h2>Standings</h2>\n" + table_html("standings", headings, rows) +
           note_html(ties_note(columns));
  }

  std::string by_round() const {
    const auto cell = [&](std::size_t entrant, std::size_t round) -> std::string {
      const std::optional<Encounter>& met = crosstable_[entrant][round];
      if (!met) return {};
      if (!met->opponent) return "bye " + result_html(entrant, *met);
      return fmt::format("{}{} {}", *met->opponent + 1, met->side == Side::red ? 'R' : 'B',
                         result_html(entrant, *met));
    };
    return in_blocks(static_cast<std::size_t>(report_.state.round), rounds_abreast, "Round ",
                     cell) +
           key_html(
               "Each round has the opponent's number, R or B for starting as Red or Blue, and the "
               "points won.");
  }

  std::string by_opponent() const {
    const auto cell = [&](std::size_t entrant, std::size_t opponent) -> std::string {
      for (const std::optional<Encounter>& met : crosstable_[entrant]) {
        if (met && met->opponent == opponent) return result_html(entrant, *met);
      }
      return entrant == opponent ? "×" : "";
    };
    return in_blocks(size(), opponents_abreast, "", cell) +
           key_html("Each row has the points won against the opponents of those numbers.");
  }

 private:
  std::size_t size() const { return report_.standings.size(); }

  std::string key_html(std::string key) const {
    key += " An asterisk marks a no-show or a forfeit.";
    if (std::ranges::any_of(boards_in(report_), &BoardGames::has_own_ruling))
      key += " A dagger marks a result set by an organiser who played in it.";
    return note_html(key);
  }

  PageRow numbered_row(std::size_t index) const {
    return {std::to_string(index + 1), name_html(names_, report_.standings[index].id)};
  }

  std::string result_html(std::size_t entrant, const Encounter& met) const {
    std::string html = fmt::format("<b>{}</b>{}{}", points_html(met.points),
                                   met.unplayed ? "*" : "", met.own_ruling ? "†" : "");
    return additions_.result && met.opponent ? additions_.result(entrant, *met.opponent, html)
                                             : html;
  }

  template <class Cell>
  std::string in_blocks(std::size_t columns, std::size_t abreast, std::string_view heading,
                        Cell cell) const {
    std::string html = "<h2>Crosstable</h2>\n";
    for (std::size_t first = 0; first < columns; first += abreast) {
      PageRow headings{"No.", "Name"};
      std::vector<PageRow> rows = numbered_rows();
      for (std::size_t column = first; column < std::min(columns, first + abreast); ++column) {
        headings.push_back(fmt::format("{}{}", heading, column + 1));
        for (std::size_t index = 0; index < size(); ++index)
          rows[index].push_back(cell(index, column));
      }
      html += table_html("cross", headings, rows);
    }
    return html;
  }

  const EventReport& report_;
  const PageAdditions& additions_;
  EntrantNames names_;
  Crosstable crosstable_;
};

std::string whole_page(const protocol::EventState& event, std::string body,
                       const PageAdditions& additions = {}) {
  body += additions.html;
  if (!additions.script.empty()) body += "<script>" + additions.script + "</script>\n";
  return fmt::format(result_page, html_text(event.name),
                     std::string{result_style} + additions.style, html_text(event.date),
                     html_text(event_terms_text(event)), body,
                     additions.script.empty() ? "" : ";script-src 'unsafe-inline'");
}

PageRow pairing_row(const EventReport& report, const protocol::Pairing& game,
                    const EntrantNames& names) {
  const auto seat = [&](const std::string& id) {
    return marked_name_html(names, report.standings[report.row_of(id)]);
  };
  const std::string score = game.blue && game.score
                                ? points_html(game.score->red) + "–" + points_html(game.score->blue)
                                : "";
  return {std::to_string(game.board) + (game.tie_break ? ", tie-break" : ""), seat(game.red), score,
          game.blue ? seat(*game.blue) : "bye"};
}

}  // namespace

std::string event_page(const EventReport& report, const PageAdditions& additions) {
  const protocol::EventState& event = report.state;
  const ResultTables tables{report, additions};
  std::string body = "<p>" + html_text(progress_text(report)) + "</p>\n";
  if (event.round == 0) return whole_page(event, body + tables.entrants(), additions);
  body += tables.standings() + bracket_html(report);
  body += event.format == EventFormat::round_robin ? tables.by_opponent() : tables.by_round();
  return whole_page(event, body, additions);
}

std::string pairings_page(const EventReport& report, int round) {
  const EntrantNames names{report.standings};
  std::vector<PageRow> rows;
  std::set<std::string> paired;
  for (const protocol::Pairing& game : report.pairings) {
    if (game.round != round) continue;
    rows.push_back(pairing_row(report, game, names));
    paired.insert({game.red, game.blue.value_or("")});
  }
  std::string body = "<h2>" + round_name(report.state, round) + "</h2>\n" +
                     table_html("pairings", {"Board", "Red", "Result", "Blue"}, rows);
  std::string resting;
  for (const protocol::Standing& each : report.standings) {
    if (!each.left && !paired.contains(each.id))
      resting += (resting.empty() ? "" : ", ") + name_html(names, each.id);
  }
  if (report.state.format == EventFormat::round_robin && !resting.empty())
    body += "<p>Resting: " + resting + "</p>\n";
  return whole_page(report.state, body);
}

}  // namespace battisi::report
