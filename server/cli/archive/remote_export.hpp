// `battisi archive export --server`: games from another machine, over the wire.
#pragma once

#include "battisi/protocol/exports.hpp"
#include "server/archive/filter.hpp"
#include "server/terminal/connect.hpp"

namespace battisi::cli {

// Without `named`, all that the filter matches and a guest may see. Gives the exit status.
int export_from_server(const terminal::ServerChoice& server,
                       const std::vector<records::GameId>& named, const archive::Filter& filter,
                       protocol::GameFormat format);

}  // namespace battisi::cli
