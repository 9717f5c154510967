#include "server/cli/contest/contest_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/notation.hpp"
#include "server/report/event_files.hpp"
#include "server/report/html_text.hpp"

namespace battisi::cli {

extern const char* const replay_script;  // The build makes it from replay.js.

namespace {

using report::html_text;

constexpr std::string_view replay_style =
    "li{overflow-wrap:anywhere}"
    "td button{font:inherit;color:#04c;background:none;border:0;cursor:pointer;"
    "text-decoration:underline;padding:1mm 1.5mm;margin:-1mm -1.5mm;min-width:100%}"
    "dialog{width:22rem;max-width:85vw;text-align:center}dialog p{margin:2mm 0}"
    "dialog select,dialog input{width:100%;margin:0;font:inherit}"
    "dialog button{font:inherit;min-width:11mm;min-height:10mm}"
    "svg{display:block;height:55vh;max-width:100%;margin:auto}path{stroke:#777;stroke-width:.06}"
    "circle{fill:none}.r{fill:#d22}.b{fill:#037}.taken{stroke:#555;stroke-width:.08;"
    "stroke-dasharray:.15}polyline{fill:none;stroke:#e90;stroke-width:.25;stroke-linecap:round}"
    "@media print{td button{color:inherit;text-decoration:none}.screen{display:none}}";

constexpr std::string_view replay_dialog = R"html(<dialog aria-label="Replay">
<select aria-label="Game"></select>
<svg viewBox="-4.6 -6.6 9.2 13.2" role="img" aria-label="Board"><path d="{}"/><polyline/>{}</svg>
<p aria-live="polite"></p>
<input type="range" aria-label="Turn" min="0">
<form method="dialog"><button type="button" name="back" aria-label="Back a turn">&#60;</button>
<button type="button" name="play">Play</button>
<button type="button" name="forth" aria-label="On a turn">&#62;</button>
<button>Close</button></form>
</dialog>
)html";

std::string dialog_html() {
  std::string lines;
  std::string beads;
  for (const Point point : PointsOf{all_points}) {
    const auto [x, y] = place_of(point);
    beads += fmt::format(R"(<circle cx="{}" cy="{}" r=".42" data-point="{}" data-name="{}"/>)", x,
                         y, point.number(), point_text(point));
    for (const Point next : PointsOf{neighbours(point) & (point.mask() - 1)})
      lines += fmt::format("M{} {}L{} {}", x, y, place_of(next).x, place_of(next).y);
  }
  return fmt::format(replay_dialog, lines, beads);
}

// A letter for each point, from A to Z and on from a: 200,000 turns then take 700 kB. replay.js
// reads a turn's path, and after a dash what it took.
std::string packed_turns(const Game& game) {
  constexpr int letters = 26;
  std::string text;
  const auto append = [&](const std::vector<Point>& points) {
    for (const Point point : points) {
      const int number = point.number();
      text += static_cast<char>(number < letters ? 'A' + number : 'a' + number - letters);
    }
  };
  for (const PlayedTurn& each : game.turns()) {
    if (!text.empty()) text += ' ';
    append(each.turn.path);
    if (!each.turn.captured.empty()) text += '-';
    append(each.turn.captured);
  }
  return text;
}

std::string seat_html(const records::SeatRecord& seat) {
  return html_text(seat.guru ? records::guru_entrant_name(*seat.guru) : seat.name);
}

// "1-0, more beads"
std::string game_ending_text(const records::GameRecord& record) {
  if (!record.result) return "unfinished";
  const Result result{record.result->winner, record.result->reason.value_or(Reason::agreed)};
  std::string why{record.ruling ? name_of(*record.ruling) : name_of(result.reason)};
  std::ranges::replace(why, '_', ' ');
  return fmt::format("{}, {}", score_text(result), why);
}

std::string list_html(std::string_view heading, std::span<const std::string> lines) {
  if (lines.empty()) return {};
  std::string html = fmt::format("<h2>{}</h2>\n<ul>\n", html_text(heading));
  for (const std::string& line : lines) html += "<li>" + html_text(line) + "</li>\n";
  return html + "</ul>\n";
}

std::string findings_html(const ContestResult& result) {
  std::string html;
  if (result.early_end) html += "<p>" + html_text(*result.early_end) + "</p>\n";
  html += list_html(ladder_heading(result), ladder_lines(result));
  std::vector<std::string> failures;
  failures.reserve(result.failed.size() + result.losses.size());
  for (const FailedEntrant& each : result.failed) failures.push_back(failure_text(each));
  for (const Losses& each : result.losses)
    failures.push_back(each.text() + ": " + each.first.detail);
  return html + list_html("Who failed, and why", failures);
}

}  // namespace

void ContestPage::add(const ContestGame& game) {
  Cell& cell = cells_[std::minmax(game.pairing.red, game.pairing.blue.value())];
  if (++cell.games > most_games_of_cell) return;
  const records::GameRecord& record = game.record;
  cell.options += fmt::format(
      R"(<option data-start="{0}" data-turns="{1}" data-ending="{2}">{3}. {4} v {5}: {2}</option>)",
      board_text(record.start), packed_turns(game.game), game_ending_text(record),
      game.pairing.place.number, seat_html(record.seats.red.value()),
      seat_html(record.seats.blue.value()));
}

std::string ContestPage::html(const ContestResult& result) const {
  report::PageAdditions additions{.style = std::string{replay_style}, .script = replay_script};
  std::string games;
  std::map<const Cell*, std::size_t> numbers;
  bool has_all = true;
  for (const auto& [entrants, cell] : cells_) {
    const std::size_t number = numbers.size();
    numbers[&cell] = number;
    games += fmt::format("<template id=\"games-{}\">{}</template>\n", number, cell.options);
    has_all &= cell.games <= most_games_of_cell;
  }
  additions.html = fmt::format(
      "<p class=\"note screen\">Choose a result to replay its {}games. Red is named "
      "first.</p>\n{}{}{}",
      has_all ? "" : fmt::format("first {} ", most_games_of_cell), findings_html(result),
      dialog_html(), games);
  additions.result = [&](std::size_t entrant, std::size_t opponent, const std::string& points) {
    const auto& standings = result.report.standings;
    const auto cell = cells_.find(std::minmax(standings[entrant].id, standings[opponent].id));
    if (cell == cells_.end()) return points;
    return fmt::format(R"(<button data-games="games-{}">{}</button>)", numbers.at(&cell->second),
                       points);
  };
  return report::event_page(result.report, additions);
}

}  // namespace battisi::cli
