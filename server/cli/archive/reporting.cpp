#include "server/cli/archive/reporting.hpp"

#include <fmt/core.h>

#include <iostream>

#include "server/records/calendar.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/line_reader.hpp"

namespace battisi::cli {

void Damage::report(const store::DamagedGame& game) {
  if (++games_ <= most_lines) std::cerr << "battisi: left out: " << game.text() << '\n';
}

int Damage::finish() const {
  if (games_ == 0) return 0;
  std::cerr << fmt::format(
      "battisi: {} left out; `battisi archive rescue` saves what can be saved\n",
      counted(games_, "game"));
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
