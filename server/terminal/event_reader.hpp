// Reading events from a server, a page at a time. These throw if it refuses.
#pragma once

#include "battisi/client/blocking_client.hpp"
#include "server/report/event_report.hpp"

namespace battisi::terminal {

// Throws if the server is from before events.
void check_has_events(const client::BlockingClient& client);

// Newest first.
std::vector<protocol::EventState> ask_for_events(client::BlockingClient& client);

// With the pairings of one round: by default the latest.
report::EventReport ask_for_report(client::BlockingClient& client, const std::string& id_or_name,
                                   std::optional<int> round = {});

}  // namespace battisi::terminal
