#include "battisi/protocol/player_name.hpp"

#include "battisi/engine/text.hpp"

namespace battisi::protocol {
namespace {

bool is_space(char32_t letter) {
  return letter == ' ' || letter == 0xA0 || letter == 0x1680 ||
         (letter >= 0x2000 && letter <= 0x200A) || letter == 0x202F || letter == 0x205F ||
         letter == 0x3000;
}

// Joiners, marks and fillers: allowed, since Indic scripts and emoji need some of them.
bool is_invisible(char32_t letter) {
  return letter == 0xAD || letter == 0x61C || (letter >= 0x200B && letter <= 0x200F) ||
         (letter >= 0x2060 && letter <= 0x2064) || letter == 0x3164 ||
         (letter >= 0xFE00 && letter <= 0xFE0F) || letter == 0xFEFF;
}

}  // namespace

Expected<std::string> checked_name(std::string_view name) {
  std::string kept;
  std::string visible;
  std::size_t length = 0;
  std::size_t trimmed_length = 0;
  std::size_t trimmed_bytes = 0;
  for (std::string_view rest = trimmed(name); !rest.empty();) {
    const std::string_view before = rest;
    const auto letter = take_code_point(rest);
    if (!letter) return Problem{"name is not valid UTF-8"};
    if (is_disruptive(*letter))
      return Problem{"name has a control or direction-override character"};
    if (is_space(*letter) && kept.empty()) continue;
    const std::string_view bytes = before.substr(0, before.size() - rest.size());
    kept += bytes;
    ++length;
    if (is_space(*letter)) continue;
    if (!is_invisible(*letter)) visible += bytes;
    trimmed_length = length;
    trimmed_bytes = kept.size();
  }
  if (visible.empty() || trimmed_length > max_name_code_points) {
    return Problem{"name must have 1 to 32 characters"};
  }
  if (lower_case(visible) == lower_case(guru_name)) {
    return Problem{"name cannot be Guru: that is the computer opponent"};
  }
  return kept.substr(0, trimmed_bytes);
}

}  // namespace battisi::protocol
