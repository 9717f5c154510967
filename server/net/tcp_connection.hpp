// A connection that carries its lines over plain TCP.
#pragma once

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "battisi/protocol/framer.hpp"
#include "server/net/connection.hpp"

namespace battisi::net {

// Naming the executor spares every operation a type-erased copy of it.
using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

class TcpConnection final : public Connection {
 public:
  // `socket` is non-blocking.
  TcpConnection(Hub& hub, const Address& peer, Socket socket)
      : Connection(hub, peer), socket_(std::move(socket)) {}

 private:
  using ErrorCode = boost::system::error_code;

  void read_more() override {
    if (std::exchange(reading_, true)) return;
    socket_.async_read_some(boost::asio::buffer(buffer_),
                            [this, alive = shared_from_this()](ErrorCode error, std::size_t size) {
                              reading_ = false;
                              if (error) return input_ended();
                              frame({buffer_.data(), size});
                              if (wants_input()) read_more();
                            });
  }

  void frame(std::string_view input) {
    while (const auto line = framer_.next(input)) received(*line);
    if (framer_.overflowed()) received_too_long();
  }

  // Writing at once, and waiting only if the socket is full, saves a trip through the event loop.
  void write_more() override {
    if (awaiting_room_) return;
    ErrorCode error;
    const std::size_t size = socket_.send(boost::asio::buffer(unsent()), 0, error);
    if (error && error != boost::asio::error::would_block) return output_failed();
    sent(size);
    if (unsent().empty()) return;
    awaiting_room_ = true;
    socket_.async_wait(Socket::wait_write, [this, alive = shared_from_this()](ErrorCode failure) {
      awaiting_room_ = false;
      failure ? output_failed() : sent(0);
    });
  }

  void end_output() override { ::shutdown(socket_.native_handle(), SHUT_WR); }

  void close_transport() override { const Socket closed = std::move(socket_); }

  Socket socket_;
  protocol::Framer framer_;
  std::array<char, 512> buffer_{};  // Holds most requests whole; there is one for each client.
  bool reading_ = false;
  bool awaiting_room_ = false;
};

}  // namespace battisi::net
