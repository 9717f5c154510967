// People, counts and the terms of a game, in words. Text from other people comes out printable.
#pragma once

#include <string>

#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/people.hpp"

namespace battisi::report {

// "1 game", "2 games"
std::string counted(std::int64_t count, std::string_view noun);
// In quotes if it could pass for the Guru, so that a bare level in brackets is the Guru's mark.
std::string person_text(std::string_view name);
// "Riya (p7)"
std::string player_text(const protocol::Player& player);
// "4:05" or "1:04:05", rounded up so that 0:00 means the flag has fallen.
std::string time_text(protocol::Millis time);
// "forced_capture, clock 5:00+3", or "standard rules, no clock"
std::string terms_text(const Rules& rules, const std::optional<protocol::TimeControl>& clock,
                       bool patient, const protocol::GameKind& kind);
std::string terms_text(const protocol::GameState& state);
std::string terms_text(const protocol::Challenged& challenge);
// "round 2", or by a knockout's places in it "final", "semi-finals", "round of 16".
std::string round_words(int round, std::optional<int> round_of);
// "round 2, board 3", or "final, tie-break game", of an EventBoard or a Fixture.
std::string board_words(const auto& place) {
  return round_words(place.round, place.round_of) +
         (place.round_of == 2 ? "" : ", board " + std::to_string(place.board)) +
         (place.tie_break ? ", tie-break game" : "");
}
// "Friday Swiss, round 2, board 3"
std::string event_board_text(const protocol::EventBoard& board);

}  // namespace battisi::report
