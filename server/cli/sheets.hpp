// Pages to print, each one HTML file with nothing outside it. They throw if they cannot be written.
#pragma once

#include <filesystem>
#include <vector>

#include "battisi/protocol/cards.hpp"
#include "server/control/report.hpp"

namespace battisi::cli {

void write_wall_sheet(const std::filesystem::path& file, const control::Report& report);

// Only its owner may read the file.
void write_card_sheet(const std::filesystem::path& file, const control::Report& report,
                      const std::vector<protocol::PlayerCard>& cards);

}  // namespace battisi::cli
