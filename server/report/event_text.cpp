#include "server/report/event_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iostream>

#include "battisi/engine/text.hpp"
#include "server/report/event_files.hpp"
#include "server/report/phrases.hpp"
#include "server/report/standing_columns.hpp"
#include "server/report/text_table.hpp"

namespace battisi::report {
namespace {

using namespace protocol;

std::string_view format_text(EventFormat format) {
  if (format == EventFormat::swiss) return "Swiss";
  return format == EventFormat::knockout ? "Knockout" : "Round robin";
}

std::optional<int> places_in(const EventState& event, int round) {
  constexpr int most_halvings = 8;  // Of max_entrants, whatever a server says.
  if (!event.round_of) return std::nullopt;
  const int latest = std::clamp(*event.round_of, 2, max_entrants);
  const int halvings = std::min(std::abs(event.round - round), most_halvings);
  return round < event.round ? latest << halvings : latest >> halvings;
}

std::string round_of_text(const EventState& event) {
  return event.rounds ? fmt::format("{} of {}", event.round, *event.rounds)
                      : std::to_string(event.round);
}

// " In play: boards 1, 3."
std::string boards_text(std::string_view stage, const std::vector<std::string>& boards) {
  constexpr std::size_t most_named = 12;
  if (boards.empty()) return {};
  if (boards.size() > most_named) return fmt::format(" {}: {} boards.", stage, boards.size());
  std::string numbers;
  for (const std::string& board : boards) numbers += (numbers.empty() ? "" : ", ") + board;
  return fmt::format(" {}: board{} {}.", stage, boards.size() == 1 ? "" : "s", numbers);
}

std::string open_boards_text(const EventReport& report) {
  std::vector<std::string> waiting;
  std::vector<std::string> playing;
  std::vector<std::string> paused;
  for (const BoardGames& board : boards_in(report)) {
    const Pairing* game = board.next_game();
    if (game == nullptr) continue;
    std::string name = std::to_string(game->board);
    // A correction can leave a knockout's round before in need of a tie-break.
    if (game->round != report.state.round) name += fmt::format(" of round {}", game->round);
    (!game->game ? waiting : (game->paused ? paused : playing)).push_back(std::move(name));
  }
  return boards_text(report.state.real_boards ? "No result yet" : "Waiting to start", waiting) +
         boards_text("In play", playing) + boards_text("Paused", paused);
}

std::string ending_text(const EventReport& report) {
  const int rounds = report.state.round;
  if (rounds == 0) return "Ended before its first round.";
  std::string text = "Finished after " + counted(rounds, "round") + ".";
  if (!report.verdict.empty()) return text + ' ' + report.verdict;
  const std::vector<Standing>& standings = report.standings;
  if (standings.size() < 2) return text;
  const bool is_shared = standings[1].rank == 1;
  if (standings[0].rank > 1 || (is_shared && standings[0].points == Points{}))
    return text + " There is no winner.";
  if (is_shared) return text + " First place is shared.";
  return fmt::format("{} {} wins.", text, EntrantNames{standings}.of(standings[0].id));
}

std::string board_score_text(const BoardGames& board) {
  const Pairing& first = board.first();
  if (!board.has_score()) return {};
  const std::string red = points_text(board.points_of(first.red));
  return board.is_bye() ? red : red + "-" + points_text(board.points_of(*first.blue));
}

std::string board_stage_text(const BoardGames& board, EventStatus status) {
  if (board.is_bye()) return "bye";
  if (const auto why = board.unplayed()) return why == Unplayed::no_show ? "no-show" : "forfeit";
  const Pairing* next = board.next_game();
  if (next == nullptr) {
    if (board.has_own_ruling()) return "set by one who played";
    if (board.games.size() > 1) return fmt::format("{} games", board.games.size());
    return board.first().game ? printable(*board.first().game) : "set by an organiser";
  }
  if (status == EventStatus::finished) return board.has_score() ? "unfinished" : "not played";
  std::string text = "waiting";
  if (next->game) text = printable(*next->game) + (next->paused ? " paused" : " in play");
  if (board.games.size() == 1) return text;
  // Sides alternate, so the heading alone would mislead.
  const std::string_view sides = next->red == board.first().red ? "" : ", sides swapped";
  if (next->tie_break) return fmt::format("{}, tie-break game{}", text, sides);
  return fmt::format("{}, game {} of {}{}", text, next->number, board.games.size(), sides);
}

// ": Riya goes through on beads", of a knockout's board that is settled.
std::string through_text(const BoardGames& board, bool is_final, const EntrantNames& names) {
  const Pairing& last = board.games.back();
  if (!last.decided || board.is_bye()) return {};
  const std::string why = decision_text(last);
  return fmt::format(": {} {}{}{}", last.winner ? names.of(*last.winner) : "nobody",
                     is_final ? "wins" : "goes through", why.empty() ? "" : " ", why);
}

std::string rounds_text(const EventReport& report, const std::vector<BoardGames>& boards) {
  const EntrantNames names{report.standings};
  std::string text;
  for (auto board = boards.begin(); board != boards.end();) {
    const int round = board->first().round;
    const bool is_final = places_in(report.state, round) == 2;
    TextTable table{{"Board", "Score", "Game", "Red v Blue"}};
    for (; board != boards.end() && board->first().round == round; ++board) {
      const Pairing& first = board->first();
      table.add({std::to_string(first.board), board_score_text(*board),
                 board_stage_text(*board, report.state.status),
                 names.of(first.red) + (first.blue ? " v " + names.of(*first.blue) : "") +
                     through_text(*board, is_final, names)});
    }
    text += fmt::format("{}\n{}\n", round_name(report.state, round), table.text());
  }
  return text;
}

std::string entrants_table(const std::vector<Standing>& standings) {
  TextTable table{{"Id", "Name"}};
  for (const Standing& each : standings)
    table.add({printable(each.id), entrant_text(each.id, each.name)});
  return table.text();
}

std::string standings_table(const EventReport& report) {
  const std::vector<Column> columns = columns_of(report);
  std::vector<std::string> headings{"Rank", "Points"};
  for (const Column& column : columns) headings.emplace_back(column.heading);
  headings.insert(headings.end(), {"Id", "Name"});
  TextTable table{headings};
  for (const Standing& each : report.standings) {
    std::vector row{std::to_string(each.rank), points_text(each.points)};
    for (const Column& column : columns) row.push_back(column.cell(each));
    row.push_back(printable(each.id) + (each.left ? " (left)" : ""));
    row.push_back(entrant_text(each.id, each.name));
    table.add(std::move(row));
  }
  return table.text();
}

}  // namespace

std::string event_terms_text(const EventState& event) {
  const GameKind kind{.turn_limit = event.turn_limit, .rated = event.rated};
  const auto clock = event.real_boards ? std::nullopt : std::optional{event.clock};
  return fmt::format("{}{}, {}{}", format_text(event.format),
                     event.real_boards ? " on real boards" : "",
                     terms_text(event.rules, clock, false, kind),
                     event.games > 1 ? fmt::format(", {} games a pairing", event.games) : "");
}

std::string round_name(const EventState& event, int round) {
  std::string name = round_words(round, places_in(event, round));
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

std::string decision_text(const Pairing& last_game) {
  if (last_game.decided == "tie_break") return "by the tie-break game";
  if (last_game.decided == "beads") return "on beads";
  if (last_game.decided == "seed") return "as the higher seed";
  if (last_game.decided == "forfeit") return "by forfeit";
  return last_game.decided == "bye" ? "by a bye" : "";
}

std::string progress_text(const EventReport& report) {
  const EventState& event = report.state;
  if (event.status == EventStatus::finished) return ending_text(report);
  std::string text = fmt::format("Open, with {}.", counted(event.entrants, "entrant"));
  if (event.status == EventStatus::running) {
    const bool has_latest = !report.pairings.empty() && report.pairings.back().round == event.round;
    const std::string open = has_latest ? open_boards_text(report) : "";
    text =
        "Round " + round_of_text(event) + (has_latest && open.empty() ? " is over." : "." + open);
  }
  return event.paused ? text + " An organiser has paused the event." : text;
}

void print_events(const std::vector<EventState>& events, bool as_json) {
  if (as_json) {
    for (const EventState& event : events) std::cout << event_json(event) << '\n';
    return;
  }
  if (events.empty()) {
    std::cerr << "There are no events.\n";
    return;
  }
  TextTable table{{"Event", "Date", "Format", "Status", "Round", "Entrants", "Name"}};
  for (const EventState& event : events) {
    table.add({printable(event.event), printable(event.date), std::string{name_of(event.format)},
               std::string{event.paused ? "paused" : name_of(event.status)},
               event.round == 0 ? "" : round_of_text(event), std::to_string(event.entrants),
               printable(event.name)});
  }
  std::cout << table.text();
}

std::string round_text(const EventReport& report, int round, std::optional<int> board) {
  std::vector<BoardGames> boards = boards_in(report);
  std::erase_if(boards, [&](const BoardGames& each) {
    return each.first().round != round || (board && each.first().board != board);
  });
  return rounds_text(report, boards);
}

std::vector<std::string> leaders_lines(std::span<const Standing> standings) {
  const EntrantNames names{standings};
  std::vector<std::string> lines{"Rank  Points  Name"};
  for (const Standing& each : standings)
    lines.push_back(
        fmt::format("{:<6}{:<8}{}", each.rank, points_text(each.points), names.of(each.id)));
  return lines;
}

std::string final_rank_text(const EventReport& report, const std::string& entrant) {
  constexpr std::size_t most_leaders = 10;
  const std::span standings{report.standings};
  std::string text = progress_text(report) + '\n';
  if (report.state.round == 0) return text;
  for (const std::string& line :
       leaders_lines(standings.first(std::min(standings.size(), most_leaders))))
    text += line + '\n';
  const auto own = std::ranges::find(standings, entrant, &Standing::id);
  if (own == standings.end()) return text;
  const bool is_shared = std::ranges::count(standings, own->rank, &Standing::rank) > 1;
  return text + fmt::format("{} rank {} of {}, with {} point{}.\n",
                            is_shared ? "You share" : "You have", own->rank, standings.size(),
                            points_text(own->points), own->points == Points{2} ? "" : "s");
}

std::string report_text(const EventReport& report, bool as_json) {
  if (as_json) return report_json(report) + '\n';
  const EventState& event = report.state;
  std::string text =
      fmt::format("{} ({}), {}\n{}\n\n", printable(event.name), printable(event.event),
                  printable(event.date), event_terms_text(event));
  if (event.round > 0) {
    text += rounds_text(report, boards_in(report)) + "Standings\n" + standings_table(report) + '\n';
  } else if (!report.standings.empty()) {
    text += entrants_table(report.standings) + '\n';
  }
  return text + progress_text(report) + '\n';
}

}  // namespace battisi::report
