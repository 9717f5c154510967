// A record in the words of the wire, which exports and the database's columns have too. Those
// words are closed, so an organiser's pause shows as agreed, and their result as resigned or
// agreed.
#pragma once

#include "server/records/records.hpp"

namespace battisi::records {

Result public_result(const Ending& ending);
std::optional<Result> public_result(const GameRecord& record);
// The way back, for a game with this ruling.
Ending ending_from(const Result& result, std::optional<RulingKind> ruling);

std::optional<protocol::Pause> public_pause(std::optional<PauseKind> pause);

// A live game keeps them, so that no state works them out. Exports have none.
using SeatLooks = BySide<std::optional<protocol::Looks>>;
SeatLooks looks_of_seats(const GameRecord& record);
// With everyone but the Guru shown as not connected.
protocol::Seats public_seats(const GameRecord& record);
protocol::GameKind kind_of(const GameRecord& record);
protocol::Listing listing_of(const GameRecord& record, int ply);

}  // namespace battisi::records
