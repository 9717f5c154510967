// A line of text that an organiser gives for everyone to see.
#pragma once

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/club/terms.hpp"
#include "server/records/appearance.hpp"

namespace battisi::club {

// `limit` is in code points.
inline std::optional<Error> check_shown_text(std::string_view field, std::string_view text,
                                             std::size_t limit) {
  if (printable(text) != text) {
    return refusal(
        cause::text_characters,
        fmt::format("{} has a line break, or a control or direction-override character", field));
  }
  std::size_t length = 0;
  for (std::string_view rest = text; !rest.empty(); take_code_point(rest)) ++length;
  if (length <= limit && !records::appearance_of(text).empty()) return std::nullopt;
  return refusal(cause::text_length, fmt::format("{} must have 1 to {} characters", field, limit),
                 {.limit = limit});
}

}  // namespace battisi::club
