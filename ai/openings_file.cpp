#include "ai/openings_file.hpp"

#include <algorithm>
#include <fstream>
#include <span>
#include <sstream>

#include "battisi/engine/game.hpp"
#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "battisi/engine/text_input.hpp"

namespace battisi::ai {
namespace {

// Read whole, so that a file without an end is refused too.
std::string openings_bytes(const std::filesystem::path& file) {
  std::ifstream stream{file, std::ios::binary};
  if (!stream)
    throw std::system_error{errno, std::generic_category(), "cannot open " + file.string()};
  if (std::filesystem::is_directory(file)) throw std::runtime_error{file.string() + " is a folder"};
  std::string bytes(max_openings_file_bytes + 1, '\0');
  stream.read(bytes.data(), std::ssize(bytes));
  if (stream.bad()) throw std::runtime_error{"cannot read " + file.string()};
  if (!stream.eof())
    throw std::runtime_error{file.string() + " is over 1 MB, so it is no list of openings"};
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

using Words = std::vector<std::string>;

// Without a comment, or an `id` and what follows it. What a spreadsheet or a web page puts around
// an opening and between its parts counts as a space.
Words words_in(std::string_view line) {
  constexpr std::u32string_view spacers = U" \t\",;\u00a0\u202f\u200b";
  Words words{""};
  for (line = line.substr(0, line.find('#')); !line.empty();) {
    const std::string_view before = line;
    if (spacers.find(take_code_point(line).value_or(0)) == spacers.npos) {
      words.back() += lower_case(before.substr(0, before.size() - line.size()));
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  words.erase(std::ranges::find(words, "id"), words.end());
  return words;
}

// These two also take a mistyped one, so that it is refused and not passed over.
bool looks_like_cells(const std::string& word) {
  constexpr int fewest = 12;
  const auto is_cell = [](char each) {
    return each == '_' || each == '.' || each == 'r' || each == 'b';
  };
  return std::ranges::count_if(word, is_cell) >= fewest && word.find_first_of("rb") != word.npos;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// "12.c4-c5" has a turn after its number, and "12." has none.
std::string_view without_number(std::string_view word) {
  const std::size_t dot = word.find_first_not_of("0123456789");
  if (dot == word.npos || word[dot] != '.') return word;
  return word.substr(std::min(word.find_first_not_of('.', dot), word.size()));
}

bool looks_like_turn(const std::string& word) {
  const std::string_view turn = without_number(word);
  if (turn.size() > 1 && turn[0] >= 'a' && turn[0] <= 'z') return is_digit(turn[1]);
  return turn.find_first_of("-x") != turn.npos && parse_path(turn);
}

Expected<Position> position_after(std::span<const std::string> turns, const Rules& rules) {
  Game game{opening_under(rules), rules};
  for (const std::string& word : turns) {
    if (without_number(word).empty()) continue;
    const auto path = parse_path(without_number(word));
    if (!path) return Problem{excerpt(word) + " is no turn: " + path.error().message};
    if (const auto refusal = game.play_turn(*path))
      return Problem{excerpt(word) + " cannot be played: " + refusal->message};
  }
  return game.state().position();
}

// Words before and after it are its name or notes. Nothing for a line of such words alone.
std::optional<Expected<Position>> opening_in(const Words& words, const Rules& rules) {
  if (auto word = std::ranges::find_if(words, looks_like_cells); word != words.end()) {
    std::string position;
    for (int part = 0; part < 3 && word != words.end(); ++part) position += *word++ + ' ';
    return parse_position(position);
  }
  const auto first = std::ranges::find_if(words, looks_like_turn);
  if (first == words.end()) return std::nullopt;
  const auto end = std::find_if(words.rbegin(), words.rend(), looks_like_turn).base();
  return position_after({first, end}, rules);
}

}  // namespace

std::vector<Position> read_openings(const std::filesystem::path& file,
                                    const std::optional<Rules>& rules, int most) {
  const Rules played_under = rules.value_or(Rules{.draw_turns = max_draw_turns});
  std::istringstream bytes{openings_bytes(file)};
  TextInput input{bytes};
  std::vector<Position> openings;
  std::string line;
  for (int number = 1;
       std::ssize(openings) < most && input.take_line(line, max_openings_file_bytes); ++number) {
    const Words words = words_in(line);
    const auto opening = opening_in(words, played_under);
    // Titles and headings come before the first.
    if (words.empty() || (!opening && openings.empty())) continue;
    const auto refusal = [&](const std::string& why) {
      return std::runtime_error{file.string() + ": opening " + std::to_string(openings.size() + 1) +
                                ", on line " + std::to_string(number) + ": " + why};
    };
    if (!opening)
      throw refusal("expected a position, or turns such as c4-c5, not " + excerpt(line));
    if (!*opening) throw refusal(opening->error().message);
    if (!is_playable(**opening, played_under))
      throw refusal("the game is already over in this position");
    openings.push_back(**opening);
  }
  if (openings.empty()) {
    throw std::runtime_error{file.string() +
                             " holds no opening: no line has a position, or turns such as c4-c5"};
  }
  return openings;
}

}  // namespace battisi::ai
