// What a simulated organiser decides to do.
#pragma once

#include "battisi/engine/random.hpp"
#include "battisi/protocol/any.hpp"
#include "server/records/event_records.hpp"

namespace battisi::test {

// Anything at all, allowed or not, about this game or these players.
protocol::AnyAdminRequest organisers_whim(Random& random, const protocol::GameId& game,
                                          const std::string& player, const std::string& other);

protocol::admin::CreateEvent random_event(Random& random);
// Mostly what takes the event on. `players` are all in the room.
protocol::AnyAdminRequest directors_whim(Random& random, const records::EventRecord& event,
                                         const std::vector<std::string>& players);
// What an organiser does who wants an unfinished event to end. `is_stuck` if it cannot be paired.
protocol::AnyAdminRequest step_to_finish(const records::EventRecord& event, bool is_stuck);

}  // namespace battisi::test
