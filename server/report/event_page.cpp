#include "server/report/event_files.hpp"

#include <fmt/core.h>

#include "server/report/crosstable.hpp"
#include "server/report/event_text.hpp"
#include "server/report/html_text.hpp"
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
    ".cross,.note{font-size:9pt}"
    "@media screen{.wide{overflow-x:auto}}";

constexpr std::string_view result_page = R"html(<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none';style-src 'unsafe-inline'{6}">
<title>{0}</title>
<style>{1}</style>
<h1><bdi>{0}</bdi></h1>
<p>Sholo Guti, {2}. {3}.</p>
<p>{4}</p>
{5}</html>
)html";

// So that a table fits the width of a sheet. More go in another table below it.
constexpr std::size_t rounds_abreast = 9;
constexpr std::size_t opponents_abreast = 16;

using PageRow = std::vector<std::string>;  // Of HTML.

// "2.5" becomes "2½".
std::string with_fraction(const std::string& decimal) {
  const std::size_t point = decimal.find('.');
  if (point == std::string::npos) return decimal;
  const std::string whole = decimal.starts_with('0') ? "" : decimal.substr(0, point);
  if (decimal.ends_with(".5")) return whole + "½";
  return whole + (decimal.ends_with(".25") ? "¼" : "¾");
}

std::string points_html(std::optional<protocol::Points> points) {
  return points ? with_fraction(points_text(*points)) : "…";
}

// The second column has the names.
std::string table_html(std::string_view kind, const PageRow& headings,
                       const std::vector<PageRow>& rows) {
  std::string html = fmt::format("<div class=\"wide\"><table class=\"{}\">\n<thead><tr>", kind);
  for (std::size_t column = 0; column < headings.size(); ++column) {
    html += fmt::format(R"(<th scope="col"{}>{}</th>)", column == 1 ? R"( class="name")" : "",
                        headings[column]);
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const PageRow& row : rows) {
    html += fmt::format(R"(<tr><td>{}</td><th scope="row" class="name">{}</th>)", row[0], row[1]);
    for (const std::string& cell : std::span{row}.subspan(2)) html += "<td>" + cell + "</td>";
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string note_html(std::string_view note) {
  return fmt::format("<p class=\"note\">{}</p>\n", note);
}

std::string ties_note(const std::vector<Column>& columns) {
  std::string note;
  for (const Column& column : columns) {
    if (column.meaning.empty()) continue;
    note += fmt::format("{} by {} ({})", note.empty() ? "Equal points are ranked" : ", then",
                        column.heading, column.meaning);
  }
  return note.empty() ? "Ranks go by the round reached." : note + ".";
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
      PageRow row{std::to_string(each.rank), name_html(each) + (each.left ? " <i>(left)</i>" : ""),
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
           note_html(
               "Each round has the opponent's number, R or B for starting as Red or Blue, and the "
               "points won. An asterisk marks a no-show or a forfeit.");
  }

  std::string by_opponent() const {
    const auto cell = [&](std::size_t entrant, std::size_t opponent) -> std::string {
      for (const std::optional<Encounter>& met : crosstable_[entrant]) {
        if (met && met->opponent == opponent) return result_html(entrant, *met);
      }
      return entrant == opponent ? "×" : "";
    };
    return in_blocks(size(), opponents_abreast, "", cell) +
           note_html(
               "Each row has the points won against the opponents of those numbers. An asterisk "
               "marks a no-show or a forfeit.");
  }

 private:
  std::size_t size() const { return report_.standings.size(); }

  // Isolated, so that a name from right to left leaves its neighbours in order.
  std::string name_html(const protocol::Standing& standing) const {
    return "<bdi>" + html_text(names_.of(standing.id)) + "</bdi>";
  }

  PageRow numbered_row(std::size_t index) const {
    return {std::to_string(index + 1), name_html(report_.standings[index])};
  }

  std::string result_html(std::size_t entrant, const Encounter& met) const {
    std::string html = fmt::format("<b>{}</b>{}", points_html(met.points), met.unplayed ? "*" : "");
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

}  // namespace

std::string event_page(const EventReport& report, const PageAdditions& additions) {
  const protocol::EventState& event = report.state;
  const ResultTables tables{report, additions};
  std::string body = event.round == 0 ? tables.entrants() : tables.standings();
  if (event.round > 0)
    body += event.format == EventFormat::round_robin ? tables.by_opponent() : tables.by_round();
  body += additions.html;
  if (!additions.script.empty()) body += "<script>" + additions.script + "</script>\n";
  return fmt::format(result_page, html_text(event.name),
                     std::string{result_style} + additions.style, html_text(event.date),
                     html_text(event_terms_text(event)), html_text(progress_text(report)), body,
                     additions.script.empty() ? "" : ";script-src 'unsafe-inline'");
}

}  // namespace battisi::report
