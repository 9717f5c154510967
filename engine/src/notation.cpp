#include "battisi/engine/notation.hpp"

#include <algorithm>
#include <vector>

#include "battisi/engine/text.hpp"
#include "path_writing.hpp"

namespace battisi {
namespace {

constexpr std::size_t longest_path = beads_per_side + 1;

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const auto end = std::min(text.find_first_of(separators), text.size());
    if (const auto part = trimmed(text.substr(0, end)); !part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

// Removes "c4" or "17" from the front of lower-case `text`.
std::optional<Point> take_point(std::string_view& text) {
  const int column = text.front() - 'a';
  const bool lettered = column >= 0 && column < grid_columns;
  if (lettered) text.remove_prefix(1);
  const auto digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  const auto number = parse_integer(digits, 1, grid_cells);
  if (!number) return std::nullopt;
  return Point::from_number(lettered ? (*number - 1) * grid_columns + column : *number);
}

std::optional<Problem> read_cells(std::string_view cells, BySide<Bitboard>& beads) {
  if (cells.size() != grid_cells) {
    return Problem{"a position has 45 cells, not " + std::to_string(cells.size())};
  }
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const auto point = Point::from_number(static_cast<std::int64_t>(cell));
    const std::string_view allowed = point ? "rb." : "_";
    if (allowed.find(cells[cell]) == std::string_view::npos) {
      return Problem{"cell " + std::to_string(cell) + " of the position must be " +
                     (point ? "r, b or ." : "_") + ", not " + excerpt(cells.substr(cell, 1))};
    }
    if (cells[cell] == 'r') beads.red |= point->mask();
    if (cells[cell] == 'b') beads.blue |= point->mask();
  }
  for (const Side side : both_sides) {
    if (count(beads[side]) <= beads_per_side) continue;
    return Problem{"the position has " + std::to_string(count(beads[side])) + " " +
                   std::string{name_of(side)} + " beads; a side has 16 at most"};
  }
  return std::nullopt;
}

// Each of these sets one option, or says what its value must be.
using Wanted = std::optional<std::string>;

Wanted set_flag(bool& option, std::string_view value) {
  if (value != "true" && value != "false") return "true or false";
  option = value == "true";
  return std::nullopt;
}

Wanted set_number(int& option, std::string_view value, int least, int most) {
  const auto number = parse_integer(value, least, most);
  if (!number) return "a number from " + std::to_string(least) + " to " + std::to_string(most);
  option = static_cast<int>(*number);
  return std::nullopt;
}

template <Named Enum>
Wanted set_word(Enum& option, std::string_view value) {
  const auto word = from_name<Enum>(value);
  if (!word) return either_of(all_names<Enum>);
  option = *word;
  return std::nullopt;
}

std::optional<Problem> set_option(Rules& rules, std::string_view option) {
  const auto equals = option.find('=');
  const auto name = trimmed(option.substr(0, equals));
  const auto value = equals == std::string_view::npos ? "true" : trimmed(option.substr(equals + 1));
  Wanted wanted;
  if (name == "forced_capture") {
    wanted = set_flag(rules.forced_capture, value);
  } else if (name == "forced_chain") {
    wanted = set_flag(rules.forced_chain, value);
  } else if (name == "first") {
    wanted = set_word(rules.first, value);
  } else if (name == "capture_target") {
    wanted = set_number(rules.capture_target, value, 1, beads_per_side);
  } else if (name == "draw_turns") {
    wanted = set_number(rules.draw_turns, value, min_draw_turns, max_draw_turns);
  } else if (name == "stall") {
    wanted = set_word(rules.stall, value);
  } else {
    return Problem{excerpt(name) + " is not a rule; expected " + either_of(rule_names)};
  }
  if (!wanted) return std::nullopt;
  return Problem{"in " + excerpt(option) + ", " + std::string{name} + " must be " + *wanted};
}

}  // namespace

std::string point_text(Point point) { return path_text({&point, 1}); }

std::string path_text(std::span<const Point> path) {
  std::string text(path_bytes(path.size()), ' ');
  write_path(text.data(), path);
  return text;
}

Expected<Path> parse_path(std::string_view text) {
  const std::string lower = lower_case(text);
  Path path;
  for (std::string_view part : split(lower, " \t-x:,")) {
    while (!part.empty()) {
      const std::string_view whole = part;
      const auto point = take_point(part);
      if (!point) return Problem{excerpt(whole) + " is not a point of the board, such as c4 or 17"};
      if (path.size() == longest_path) return Problem{"a turn has 17 points at most"};
      path.push_back(*point);
    }
  }
  if (path.size() < 2) return Problem{"a turn has two points or more, such as c4-c5"};
  return path;
}

std::string board_text(const Position& position) {
  std::string cells(grid_cells, '_');
  const auto fill = [&](Bitboard points, char letter) {
    for (const Point point : PointsOf{points})
      cells[static_cast<std::size_t>(point.number())] = letter;
  };
  fill(position.beads(Side::red), 'r');
  fill(position.beads(Side::blue), 'b');
  fill(position.empty(), '.');
  return cells;
}

std::string position_text(const Position& position) {
  return board_text(position) + (position.turn == Side::red ? " r " : " b ") +
         std::to_string(position.quiet);
}

Expected<Position> parse_position(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto parts = split(lower, " \t");
  if (parts.size() != 3) {
    return Problem{"a position has three parts: 45 cells, the side to move (r or b) and quiet"};
  }
  BySide<Bitboard> beads;
  if (auto problem = read_cells(parts[0], beads)) return *problem;
  if (parts[1] != "r" && parts[1] != "b") {
    return Problem{"the position's side to move must be r or b, not " + excerpt(parts[1])};
  }
  const auto quiet = parse_integer(parts[2], 0, max_draw_turns);
  if (!quiet)
    return Problem{"the position's quiet must be from 0 to 200, not " + excerpt(parts[2])};
  const Side turn = parts[1] == "r" ? Side::red : Side::blue;
  return Position{beads[turn], beads[other(turn)], turn, static_cast<int>(*quiet)};
}

std::string rules_text(const Rules& rules) {
  constexpr Rules standard;
  std::string text;
  const auto add = [&](std::string_view option, std::string_view value = {}) {
    text.append(text.empty() ? "" : ",").append(option).append(value);
  };
  if (rules.forced_capture) add("forced_capture");
  if (rules.forced_chain) add("forced_chain");
  if (rules.first != standard.first) add("first=", name_of(rules.first));
  if (rules.capture_target != standard.capture_target) {
    add("capture_target=", std::to_string(rules.capture_target));
  }
  if (rules.draw_turns != standard.draw_turns) add("draw_turns=", std::to_string(rules.draw_turns));
  if (rules.stall != standard.stall) add("stall=", name_of(rules.stall));
  return text;
}

Expected<Rules> parse_rules(std::string_view text) {
  const std::string lower = lower_case(text);
  Rules rules;
  for (const std::string_view option : split(lower, ",")) {
    if (auto problem = set_option(rules, option)) return *problem;
  }
  return rules;
}

std::string_view score_text(const std::optional<Result>& result) {
  if (!result || result->reason == Reason::aborted) return "*";
  if (!result->winner) return "1/2-1/2";
  return result->winner == Side::red ? "1-0" : "0-1";
}

}  // namespace battisi
