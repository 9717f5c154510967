#include "server/report/page_parts.hpp"

#include <fmt/core.h>

#include "server/report/html_text.hpp"
#include "server/report/standing_columns.hpp"

namespace battisi::report {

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

std::string name_html(const EntrantNames& names, const std::string& entrant) {
  return "<bdi>" + html_text(names.of(entrant)) + "</bdi>";
}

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

}  // namespace battisi::report
