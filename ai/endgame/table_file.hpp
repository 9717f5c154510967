// One endgame table on disk: a header with a checksum, then a byte for each position.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "battisi/engine/expected.hpp"

namespace battisi::ai {

// The bytes of a table. They stay mapped for as long as a copy of the pointer lives.
using MappedTable = std::shared_ptr<const std::uint8_t>;

std::filesystem::path table_path(const std::filesystem::path& folder, int beads);

// Reads the whole file once, to check it.
Expected<MappedTable> map_table(const std::filesystem::path& path, std::size_t positions);

// The file appears whole or not at all. Throws std::system_error.
void write_table(const std::filesystem::path& path, std::span<const std::uint8_t> endings);

}  // namespace battisi::ai
