#include "ai/openings_file.hpp"

#include <fstream>
#include <sstream>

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

// Without the comment, and with plain spaces for what a spreadsheet or a web page puts around a
// position and between its parts.
std::string bare_position(std::string_view line) {
  constexpr std::u32string_view spacers = U"\",;\u00a0\u202f\u200b";
  std::string bare;
  for (line = line.substr(0, line.find('#')); !line.empty();) {
    const std::string_view before = line;
    const bool is_spacer = spacers.find(take_code_point(line).value_or(0)) != spacers.npos;
    bare += is_spacer ? " " : before.substr(0, before.size() - line.size());
  }
  return std::string{trimmed(bare)};
}

Expected<Position> playable_opening(std::string_view text, const std::optional<Rules>& rules) {
  auto position = parse_position(text);
  if (position && !is_playable(*position, rules.value_or(Rules{.draw_turns = max_draw_turns})))
    return Problem{"the game is already over in this position"};
  return position;
}

}  // namespace

std::vector<Position> read_openings(const std::filesystem::path& file,
                                    const std::optional<Rules>& rules, int most) {
  std::istringstream bytes{openings_bytes(file)};
  TextInput input{bytes};
  std::vector<Position> openings;
  std::string line;
  for (int number = 1; input.take_line(line, max_openings_file_bytes); ++number) {
    const std::string text = bare_position(line);
    if (text.empty()) continue;
    const auto refusal = [&](const std::string& why) {
      return std::runtime_error{file.string() + ": opening " + std::to_string(openings.size() + 1) +
                                ", on line " + std::to_string(number) + ": " + why};
    };
    if (std::ssize(openings) == most)
      throw refusal("an event may have " + std::to_string(most) + " openings");
    const auto opening = playable_opening(text, rules);
    if (!opening) throw refusal(opening.error().message);
    openings.push_back(*opening);
  }
  if (openings.empty()) throw std::runtime_error{file.string() + " holds no opening"};
  return openings;
}

}  // namespace battisi::ai
