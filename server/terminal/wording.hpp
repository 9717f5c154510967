// Games in words. Text from other people comes out printable.
#pragma once

#include <string>
#include <vector>

#include "battisi/client/club.hpp"
#include "battisi/client/events.hpp"
#include "server/report/phrases.hpp"

namespace battisi::terminal {

using protocol::Millis;

// "1512", or "1512?" while it is provisional.
std::string rating_text(int rating, bool is_provisional);
// "Red"
std::string side_text(Side side);
// "Riya", "Guru (easy)" or "(free seat)"; with the id if the other side's name looks the same.
std::string seat_text(const protocol::Seats& players, Side side);
// The same with a rating if the seat has one, and what this game changed: "Riya [1662? +162]".
std::string rated_seat_text(const protocol::Seats& players, Side side);
// "K7QM2X  Riya v Guru (easy)"
std::string pairing_text(const protocol::GameId& game, const protocol::Seats& players);
// "Riya wins as Red: Blue resigned."
std::string result_text(const Result& result, const protocol::Seats& players,
                        const protocol::GameKind& kind);
// The same of a finished game, with what it did to the reader's rating.
std::string outcome_text(const protocol::GameState& state);

// "easy (600)", with its rating if the server gives one.
std::string level_text(const protocol::ServerInfo& server, const std::string& level, Stall stall);

// "p7  Riya  playing, program"
std::string person_line(const protocol::Person& person);
// "ABCDE-FGHJK", in groups of `group`.
std::string grouped(std::string_view secret, std::size_t group);
std::string grouped_card(std::string_view card);
// A card or a recovery code, and how to use it, in whole lines.
std::string card_text(std::string_view card, std::string_view owner);
std::string code_text(std::string_view code, std::string_view owner);
// "Friday Swiss: round 2, board 3, Red against Asif. Waiting for Asif to come."
std::string entry_text(const protocol::Entry& entry);
// A sentence, or nothing for what is not worth one.
std::string news_text(const client::News& news);

// How the game stands and what the reader can do about it, `age` after the state came.
std::string status_text(const protocol::GameState& state, Millis age);

// What happened between two copies of a game, a sentence each.
std::vector<std::string> news(const client::GameCopy& before, const client::GameCopy& after);

}  // namespace battisi::terminal
