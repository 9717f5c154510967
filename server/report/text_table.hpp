// Rows of text in columns that line up.
#pragma once

#include <string>
#include <vector>

namespace battisi::report {

// Only the last column may hold more than ASCII, since a name's width on a terminal is not known.
class TextTable {
 public:
  explicit TextTable(std::vector<std::string> headings) : rows_{std::move(headings)} {}

  // With a cell for each heading.
  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }

  // In whole lines.
  std::string text() const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace battisi::report
