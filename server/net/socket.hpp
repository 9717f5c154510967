// The socket that is accepted, and that HTTP and WebSockets go on using.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

namespace battisi::net {

// Naming the executor spares every operation a type-erased copy of it.
using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

}  // namespace battisi::net
