// Events in words and in tables for a terminal. Text from other people comes out printable.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

// "Swiss, standard rules, rated, clock 5:00+3"
std::string event_terms_text(const protocol::EventState& event);
// "Round 2 of 4. Waiting to start: boards 1, 3. In play: board 2."
std::string progress_text(const EventReport& report);

// "Round 3", or in a knockout "Final", "Semi-finals", "Round of 16".
std::string round_name(const protocol::EventState& event, int round);
// Why the winner of a knockout's board went through, such as "on beads". Empty for a plain win.
std::string decision_text(const protocol::Pairing& last_game);

// Rank, points and name, to stand beside a board.
std::vector<std::string> leaders_lines(std::span<const protocol::Standing> standings);

// To standard output, a line for each.
void print_events(const std::vector<protocol::EventState>& events, bool as_json);

// These give whole lines.

// Its boards, or one of them, under a heading.
std::string round_text(const EventReport& report, int round, std::optional<int> board = {});
// The first few of a finished event, and where this entrant came.
std::string final_rank_text(const EventReport& report, const std::string& entrant);
// What `battisi event show` prints: the terms, every round that it has, and the standings.
std::string report_text(const EventReport& report, bool as_json);

}  // namespace battisi::report
