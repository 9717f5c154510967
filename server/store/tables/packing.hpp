// A game's actions as bytes. Each is four unsigned LEB128 numbers: from, to, milliseconds and
// nodes. From and to are point numbers, or both 0 for the end of a chain.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/records/records.hpp"

namespace battisi::store {

std::string packed(std::span<const records::TimedAction> actions);

// One unsigned LEB128 number. Taking one throws StoreError if the bytes are damaged.
void put_number(std::string& bytes, std::uint64_t number);
std::uint64_t take_number(std::string_view& bytes);

// Appends to `actions`. Throws StoreError if the bytes are damaged.
void unpack(std::string_view bytes, std::vector<records::TimedAction>& actions);

}  // namespace battisi::store
