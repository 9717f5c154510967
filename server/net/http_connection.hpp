// A connection that turned out to be a browser's. It stays in the hub, under the same limits.
#pragma once

#include "server/net/connection.hpp"
#include "server/net/routes.hpp"
#include "server/net/socket.hpp"

namespace battisi::net {

// As in "GET / HTTP/1.1". A line that is too long for the protocol need not be whole.
bool starts_http_request(std::string_view line, bool is_whole);

// `head` is what has been read from the socket so far. `routes` outlives the connection.
std::shared_ptr<Connection> make_http_connection(Hub& hub, const Address& peer, Socket socket,
                                                 const Routes& routes, std::string_view head);

}  // namespace battisi::net
