#include "server/cli/archive/reporting.hpp"

#include <fmt/core.h>

#include "server/records/calendar.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/line_reader.hpp"

namespace battisi::cli {

int scan_matching(store::Database& database, const archive::Filter& filter, store::GameScan scan,
                  terminal::Progress& progress) {
  std::int64_t damaged = 0;
  scan.wanted = [&](const records::GameRecord& game) { return filter.matches(game); };
  scan.on_damage = [&](const store::DamagedGame& game) {
    if (++damaged <= most_damage_lines) progress.say("battisi: left out: " + game.text());
  };
  store::scan_games(database, scan);
  progress.clear();
  if (damaged == 0) return 0;
  progress.say("battisi: " + counted(damaged, "game") +
               " left out; `battisi archive rescue` saves what can be saved");
  return flags::exit_failure;
}

void confirm(const std::string& question, std::string_view outcome) {
  const auto answer = terminal::ask_line(question + " [y/N]");
  if (!answer) throw std::runtime_error{fmt::format("{}: answer y, or give --yes", outcome)};
  if (lower_case(*answer) != "y" && lower_case(*answer) != "yes")
    throw std::runtime_error{std::string{outcome}};
}

std::string minute_text(protocol::Millis since_1970) {
  if (since_1970 == protocol::Millis{}) return "no date";
  return fmt::format("{} {:.5}", records::date_text(since_1970), records::time_text(since_1970));
}

std::string seat_label(const std::optional<records::SeatRecord>& seat) {
  if (!seat) return "(free seat)";
  if (seat->guru) return printable(seat->name + " (" + *seat->guru + ")");
  if (!seat->player) return report::person_text(seat->name);
  return report::person_text(seat->name) + " (" + records::player_id_text(*seat->player) + ")";
}

}  // namespace battisi::cli
