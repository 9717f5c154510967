// Recovery codes and the organisers' key, which people read from a screen or a sheet and type in.
#pragma once

#include "server/referee/context.hpp"

namespace battisi::club {

inline constexpr std::size_t key_length = 16;

// Each letter has 5 bits, and none is 0, O, 1 or I.
std::string new_secret(const referee::World& world, std::size_t length);

// As new_secret gave it, whatever the case, spaces and dashes.
std::string typed_secret(std::string_view typed);

}  // namespace battisi::club
