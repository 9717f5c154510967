// Makes endgame tables by retrograde analysis.
#pragma once

#include <filesystem>
#include <functional>

namespace battisi::ai {

// Told the table in hand and about how far along it is, from 0 to 100 (written).
using BuildProgress = std::function<void(int beads, int percent)>;

// Makes the tables of up to `beads` beads that `folder` lacks, or holds damaged. A second builder
// in the same folder waits for the first. Throws std::system_error.
void build_tables(const std::filesystem::path& folder, int beads,
                  const BuildProgress& progress = {});

}  // namespace battisi::ai
