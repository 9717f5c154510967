// How the archive's commands speak of games.
#pragma once

#include "server/flags/command.hpp"
#include "server/report/phrases.hpp"
#include "server/store/query/game_scan.hpp"

namespace battisi::cli {

// Reports the games that cannot be read, so that a command can go on and still fail at its end.
class Damage {
 public:
  static constexpr std::int64_t most_lines = 100;

  void report(const store::DamagedGame& game);
  // Says what to do, if there was any.
  int finish() const;

 private:
  std::int64_t games_ = 0;
};

// Throws, having changed nothing, unless the answer is yes. `outcome` is "nothing was deleted" or
// the like.
void confirm(const std::string& question, std::string_view outcome);

using report::counted;

// "2026-03-09 14:03", in UTC.
std::string minute_text(protocol::Millis since_1970);
// "Riya (p7)", "Guru (easy)", or an imported name alone.
std::string seat_label(const std::optional<records::SeatRecord>& seat);

}  // namespace battisi::cli
