// The server's end of the socket on which a box's root takes one of a few words, and a number.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "battisi/protocol/box.hpp"
#include "server/box/box_folder.hpp"

namespace battisi::box {

inline constexpr std::chrono::seconds patience_for_root{30};

// It waits for the answer, which has what root and the folder know of the box.
Expected<protocol::BoxState, protocol::Error> ask_root(const BoxFolder& folder,
                                                       std::string_view action,
                                                       std::int64_t number);

// Printable, and short enough for a BoxState.
std::string reason_for_wire(std::string_view sentence);

}  // namespace battisi::box
