#include "server/club/people/list_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <sstream>

#include "battisi/engine/text.hpp"
#include "battisi/engine/text_input.hpp"
#include "server/club/task.hpp"
#include "server/records/appearance.hpp"

namespace battisi::club {
namespace {

constexpr std::string_view cell_separators = ",;\t";
constexpr int most_title_rows = 50;
constexpr int most_titles_of_one_column = 3;
constexpr std::size_t longest_heading = 64;

struct SheetRow {
  int line = 0;
  std::string_view text;
  std::vector<std::string> cells;  // Without empty ones at the end.
  std::size_t width = 0;           // With them.
  bool has_open_quote = false;
};

// With single spaces, and none at the ends.
std::string tidy_cell(std::string_view cell) {
  constexpr std::string_view no_break_space = "\u00A0";
  std::string tidy;
  while (!cell.empty()) {
    const bool is_wide = cell.starts_with(no_break_space);
    const char letter = is_wide ? ' ' : cell.front();
    if (letter != ' ' || !tidy.ends_with(' ')) tidy += letter;
    cell.remove_prefix(is_wide ? no_break_space.size() : 1);
  }
  return std::string{trimmed(tidy)};
}

// The rows that have anything in them, as RFC 4180 has it.
class SheetRows {
 public:
  SheetRows(std::string_view text, std::string_view separators)
      : rest_(text), ends_(std::string{separators} + '\n') {}

  std::optional<SheetRow> next() {
    while (!rest_.empty()) {
      SheetRow row = take_row();
      if (!row.cells.empty()) return row;
    }
    return std::nullopt;
  }

 private:
  SheetRow take_row() {
    SheetRow row{line_, rest_};
    for (bool is_last = false; !is_last;) {
      row.cells.push_back(tidy_cell(take_cell(row)));
      is_last = rest_.empty() || rest_.front() == '\n';
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    row.text.remove_suffix(rest_.size());
    line_ += static_cast<int>(std::ranges::count(row.text, '\n'));
    row.width = row.cells.size();
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    return row;
  }

  // Quotes that do not enclose the whole cell are part of it.
  std::string take_cell(SheetRow& row) {
    skip_spaces(rest_);
    if (rest_.starts_with('"')) {
      std::string_view after = rest_;
      std::string cell;
      while (after.starts_with('"')) {
        const std::size_t close = after.find('"', 1);
        row.has_open_quote |= close == after.npos;
        if (close == after.npos) break;
        cell += after.substr(0, close);
        after.remove_prefix(close + 1);
      }
      skip_spaces(after);
      if (after.empty() || ends_.find(after.front()) != ends_.npos) {
        rest_ = after;
        return cell.substr(1);
      }
    }
    const std::string_view cell = rest_.substr(0, rest_.find_first_of(ends_));
    rest_.remove_prefix(cell.size());
    return std::string{cell};
  }

  static void skip_spaces(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  }

  std::string_view rest_;
  std::string ends_;
  int line_ = 1;
};

// Its place among the headings that mean the name, of which an earlier one is preferred.
std::optional<std::size_t> rank_as_heading(const std::string& cell) {
  constexpr auto headings =
      words("name", "names", "fullname", "studentname", "studentsname", "nameofstudent",
            "nameofthestudent", "pupilname", "playername", "नाम", "নাম");
  if (cell.empty() || cell.size() > longest_heading) return std::nullopt;
  std::string seen = records::appearance_of(cell);
  std::erase_if(seen, [](char each) {
    return std::string_view{"_-':.*"}.find(each) != std::string_view::npos;
  });
  const auto found = std::ranges::find(headings, seen);
  if (found == headings.end()) return std::nullopt;
  return static_cast<std::size_t>(found - headings.begin());
}

struct HeadingRow {
  std::string_view separator;
  SheetRow row;
  std::size_t column = 0;
};

std::optional<HeadingRow> find_heading(std::string_view text, std::string_view separator) {
  SheetRows rows{text, separator};
  for (int count = 0; count <= most_title_rows; ++count) {
    auto row = rows.next();
    if (!row) break;
    std::vector<std::pair<std::size_t, std::size_t>> ranked;  // With its column.
    for (std::size_t column = 0; column < row->cells.size(); ++column) {
      if (const auto rank = rank_as_heading(row->cells[column])) ranked.emplace_back(*rank, column);
    }
    std::ranges::sort(ranked);
    // "Name: | Mrs Rao" above the table is a field of a form.
    if (ranked.empty() || (row->cells.size() > 1 && row->cells[ranked[0].second].ends_with(':')))
      continue;
    if (ranked.size() > 1 && ranked[0].first == ranked[1].first)
      refuse(about_line(row->line, refusal(cause::list_columns, "two columns are headed Name")));
    return HeadingRow{separator, *std::move(row), ranked[0].second};
  }
  return std::nullopt;
}

// With the separator that finds the first of them, and there the most columns.
std::optional<HeadingRow> find_heading(std::string_view text) {
  std::optional<HeadingRow> best;
  for (const char& separator : cell_separators) {
    auto heading = find_heading(text, {&separator, 1});
    if (heading && (!best || std::pair{heading->row.line, best->row.cells.size()} <
                                 std::pair{best->row.line, heading->row.cells.size()}))
      best = std::move(heading);
  }
  return best;
}

[[noreturn]] void refuse_row(const SheetRow& row, std::string_view why) {
  refuse(about_line(
      row.line, refusal(cause::list_row, fmt::format("{} {}", excerpt(trimmed(row.text)), why))));
}

// In a list of one column. Spreadsheets pad it with empty cells.
std::string lone_name(const SheetRow& row) {
  std::vector<std::string> cells = row.cells;
  std::erase(cells, "");
  if (cells.size() == 1) return cells.front();
  // "Khan, Asif", typed without the quotes that a spreadsheet would give it.
  if (cells.size() == 2 && tidy_cell(row.text) == cells[0] + ", " + cells[1] &&
      row.text.find_first_of("0123456789") == row.text.npos)
    return tidy_cell(row.text);
  refuse(about_line(row.line, refusal(cause::list_columns,
                                      excerpt(trimmed(row.text)) +
                                          " has several columns: put the heading Name above the "
                                          "names, or give one name on each line")));
}

std::string name_under(const HeadingRow& heading, const SheetRow& row) {
  if (row.cells.size() > heading.row.width)
    refuse_row(row, "has more columns than the headings; a name with a comma needs quotes");
  if (row.cells.size() <= heading.column || row.cells[heading.column].empty())
    refuse_row(row, "has no name: fill it in, or delete the row");
  return row.cells[heading.column];
}

// A rule under a heading, the fence round a list from a chat, or a hint for Excel.
bool is_decoration(const SheetRow& row) {
  return row.text.find_first_not_of("-=_ ,;\t\n") == row.text.npos || row.text.starts_with("```") ||
         row.text.starts_with("sep=");
}

// Whether the row stands above the names, or repeats their heading. Where
// names may have been taken for a title, or a title for a name, it refuses.
bool is_heading_or_title(const HeadingRow& heading, const SheetRow& row, int rows_before,
                         bool follows_lone_name) {
  if (row.line < heading.row.line) return true;
  if (row.line == heading.row.line) {
    if (heading.row.width == 1 && rows_before > most_titles_of_one_column)
      refuse_row(row, "is a heading below names: delete it, or the rows above it");
    return true;
  }
  if (row.cells == heading.row.cells) {
    if (follows_lone_name)
      refuse_row(row, "repeats the heading: delete it, and any title above it");
    return true;
  }
  if (std::ranges::any_of(row.cells, [](auto& cell) { return rank_as_heading(cell).has_value(); }))
    refuse_row(row, "looks like the headings: delete the rows above it");
  return false;
}

std::string text_of_list(const std::string& bytes) {
  std::istringstream stream{bytes};
  TextInput input{stream};
  std::string text;
  for (std::string line; input.take_line(line, 4 * protocol::max_list_bytes);) text += line + '\n';
  if (text.find('\0') == text.npos && !text.starts_with("PK\3\4") && !text.starts_with("%PDF"))
    return text;
  refuse(about_line(1, refusal(cause::list_row, "this is not text: save the list as CSV")));
}

std::vector<ListedName> names_in(std::string_view text) {
  const auto heading = find_heading(text);
  const bool is_table = heading && heading->row.width > 1;
  SheetRows rows{text, is_table ? heading->separator : cell_separators};
  std::vector<ListedName> names;
  int rows_read = 0;
  bool follows_lone_name = false;
  while (const auto row = rows.next()) {
    if (is_decoration(*row)) continue;
    if (heading && is_heading_or_title(*heading, *row, rows_read++, follows_lone_name)) continue;
    follows_lone_name = row->cells.size() == 1;
    if (row->has_open_quote) refuse_row(*row, "has a quotation mark that is never closed");
    std::string name = is_table ? name_under(*heading, *row) : lone_name(*row);
    if (name.find("??") != name.npos)
      refuse_row(*row, "lost its letters when it was saved: save the list as CSV UTF-8");
    if (names.size() == protocol::max_list_names) {
      refuse(about_line(row->line,
                        refusal(cause::list_names,
                                fmt::format("a list may have {} names", protocol::max_list_names),
                                {.limit = protocol::max_list_names})));
    }
    names.push_back({row->line, std::move(name)});
  }
  if (names.empty()) refuse(refusal(cause::list_empty, "the list has no names"));
  return names;
}

}  // namespace

std::vector<ListedName> read_class_list(const std::string& bytes) {
  return names_in(text_of_list(bytes));
}

Error about_line(int line, Error error) {
  error.message = fmt::format("line {}: {}", line, error.message);
  error.line = line;
  return error;
}

}  // namespace battisi::club
