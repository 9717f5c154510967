// How the archive's commands speak of games.
#pragma once

#include "server/archive/filter.hpp"
#include "server/flags/command.hpp"
#include "server/report/phrases.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {

inline constexpr std::int64_t most_damage_lines = 100;

// Scans the games that match, and reports those that cannot be read. Gives the exit status.
int scan_matching(store::Database& database, const archive::Filter& filter, store::GameScan scan,
                  terminal::Progress& progress);

// Throws, having changed nothing, unless the answer is yes. `outcome` is "nothing was deleted" or
// the like.
void confirm(const std::string& question, std::string_view outcome);

using report::counted;

// "2026-03-09 14:03", in UTC.
std::string minute_text(protocol::Millis since_1970);
// "Riya (p7)", "Guru (easy)", or an imported name alone.
std::string seat_label(const std::optional<records::SeatRecord>& seat);

}  // namespace battisi::cli
