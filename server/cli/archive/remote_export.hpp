// Text records from a running server, over the protocol.
#pragma once

#include "server/archive/filter.hpp"
#include "server/cli/remote/connect.hpp"

namespace battisi::cli {

// Prints the `named` games, or else the listed ones that match the filter, oldest first. Gives the
// exit status.
int export_from_server(const ServerChoice& server, const std::vector<referee::GameId>& named,
                       const archive::Filter& filter);

}  // namespace battisi::cli
