// A game's clock as people write it.
#pragma once

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::flags {

// "5+3" is five minutes, and three seconds a turn. Also "10", "10s+0.1", "1h+30s" and "none".
Expected<protocol::ClockChoice> parse_clock(std::string_view text);

}  // namespace battisi::flags
