// Dates and times as people write them, read as UTC.
#pragma once

#include <chrono>
#include <string_view>

#include "battisi/engine/expected.hpp"

namespace battisi::archive {

// The last moment of the year 9999.
inline constexpr std::chrono::milliseconds latest_moment{253'402'300'799'999};

// A date with or without a time, as milliseconds since 1970: "2026.03.09", "2026-03-09T14:03Z",
// "9 March 2026", "25/12/2026". One such as "01/02/2026", which reads two ways, is refused.
Expected<std::chrono::milliseconds> parse_moment(std::string_view text);

// "14:03", "14:03:22.120" or "2:03 pm", as milliseconds since midnight.
Expected<std::chrono::milliseconds> parse_time_of_day(std::string_view text);

}  // namespace battisi::archive
