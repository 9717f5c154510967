#include "server/report/text_table.hpp"

#include <algorithm>

namespace battisi::report {

std::string TextTable::text() const {
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths(rows_.front().size() - 1);
  for (const auto& row : rows_) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row.at(column).size() + gap);
  }
  std::string text;
  for (const auto& row : rows_) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      text.append(row[column]).append(widths[column] - row[column].size(), ' ');
    text.append(row.back()) += '\n';
  }
  return text;
}

}  // namespace battisi::report
