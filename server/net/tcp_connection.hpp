// A connection that carries its lines over plain TCP, unless it starts with an HTTP request.
#pragma once

#include <array>

#include "battisi/protocol/framer.hpp"
#include "server/net/http_connection.hpp"

namespace battisi::net {

class TcpConnection final : public Connection {
 public:
  // `socket` is non-blocking.
  TcpConnection(Hub& hub, const Address& peer, Socket socket, const Routes& routes)
      : Connection(hub, peer), socket_(std::move(socket)), routes_(routes) {}

 private:
  using ErrorCode = boost::system::error_code;

  // It waits without a buffer, since nearly all connections are idle nearly all the time.
  void read_more() override {
    if (std::exchange(reading_, true)) return;
    socket_.async_wait(Socket::wait_read, [this, alive = shared_from_this()](ErrorCode error) {
      reading_ = false;
      if (error) return input_ended();
      if (read_some() && wants_input()) read_more();
    });
  }

  // False once there is no more input for this connection.
  bool read_some() {
    std::array<char, 4096> buffer;
    ErrorCode error;
    const std::size_t size = socket_.read_some(boost::asio::buffer(buffer), error);
    if (error == boost::asio::error::would_block) return true;
    if (error) {
      input_ended();
      return false;
    }
    received_bytes();
    frame({buffer.data(), size});
    return true;
  }

  void frame(std::string_view input) {
    if (opening_ && is_open()) {
      *opening_ += input;
      return take_opening();
    }
    while (const auto line = framer_.next(input)) received(*line);
    if (framer_.overflowed()) received_too_long();
  }

  // The first line that is not blank says which protocol this is.
  void take_opening() {
    const std::string_view bytes = *opening_;
    const std::size_t start = std::min(bytes.find_first_not_of("\r\n"), bytes.size());
    const std::size_t end = bytes.find('\n', start);
    const bool is_whole = end != std::string_view::npos;
    if (!is_whole && bytes.size() <= protocol::max_line_bytes + 2) {
      opening_->erase(0, start);
      return;
    }
    const auto opening = std::exchange(opening_, nullptr);
    const std::string_view line = protocol::bare_line(bytes.substr(start, end - start));
    if (!starts_http_request(line, is_whole)) return frame(bytes);
    hand_over(
        make_http_connection(hub(), peer(), std::move(socket_), routes_, bytes.substr(start)));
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
  const Routes& routes_;
  protocol::Framer framer_;
  std::unique_ptr<std::string> opening_ = std::make_unique<std::string>();  // Until that is known.
  bool reading_ = false;
  bool awaiting_room_ = false;
};

}  // namespace battisi::net
