// A network as text that the compiler can include: a comment, then integers, each with a comma.
#pragma once

#include <filesystem>
#include <memory>

#include "ai/master/network.hpp"

namespace battisi::lab {

// Both throw std::runtime_error.
std::unique_ptr<ai::Network> read_weights(const std::filesystem::path& path);
void write_weights(const std::filesystem::path& path, const ai::Network& network);

}  // namespace battisi::lab
