// Games in each of the formats of an export.
#pragma once

#include <string>

#include "battisi/protocol/exports.hpp"
#include "server/records/records.hpp"

namespace battisi::archive {

using protocol::GameFormat;

// These give whole lines.
std::string export_heading(GameFormat format);
std::string exported(const records::GameRecord& game, GameFormat format);
// For whoever has its replay already.
std::string exported(const records::GameRecord& game, Game played, GameFormat format);

// A game without a move or a result is exported only when it is asked for by its id.
bool is_worth_exporting(const records::GameRecord& game);

}  // namespace battisi::archive
