// A connection that carries its lines over plain TCP, unless it starts with an HTTP request.
#pragma once

#include <sys/socket.h>

#include <array>
#include <tuple>

#include "battisi/protocol/framer.hpp"
#include "server/net/http_connection.hpp"
#include "server/net/poller.hpp"
#include "server/os/descriptor.hpp"

namespace battisi::net {

class TcpConnection final : public Connection, Poller::Waiter {
 public:
  // It takes `socket`, which is non-blocking. `poller` and `routes` outlive it.
  TcpConnection(Hub& hub, const Address& peer, int socket, Poller& poller, const Routes& routes)
      : Connection(hub, peer), socket_(socket), poller_(poller), routes_(routes) {}
  ~TcpConnection() override { stop_waiting(); }

 private:
  static bool can_try_again() { return errno == EAGAIN || errno == EINTR; }

  void wait_for(Poller::Wanted wanted) {
    if (is_closed() || std::exchange(wanted_, wanted) == wanted) return;
    if (!poller_.watch(socket_.number(), *this, wanted)) drop();
  }
  void wait_for_input(bool input) { wait_for({.input = input, .room = wanted_.room}); }
  void wait_for_room(bool room) { wait_for({.input = wanted_.input, .room = room}); }
  void stop_waiting() {
    if (socket_.is_open()) poller_.watch(socket_.number(), *this, wanted_ = {});
  }

  void read_more() override { wait_for_input(true); }

  // It keeps no buffer, since nearly all connections are idle nearly all the time.
  void can_read() override {
    std::array<char, 4096> buffer;
    const auto size = ::recv(socket_.number(), buffer.data(), buffer.size(), 0);
    if (size > 0) {
      received_bytes();
      frame({buffer.data(), static_cast<std::size_t>(size)});
    } else if (size == 0 || !can_try_again()) {
      input_ended();
    }
    wait_for_input(wants_input());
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
    hand_over_to_http(bytes.substr(start));
  }

  void hand_over_to_http(std::string_view head) {
    stop_waiting();
    Socket socket{poller_.executor()};
    boost::system::error_code error;
    // Asio needs the family only to make sockets, so either will do.
    std::ignore = socket.assign(boost::asio::ip::tcp::v6(), socket_.number(), error);
    if (error) return drop();
    socket_.release();
    hand_over(make_http_connection(hub(), peer(), std::move(socket), routes_, head));
  }

  // Writing at once, and waiting only if the socket is full, saves a trip through the event loop.
  void write_more() override {
    if (wanted_.room) return;
    const auto size = ::send(socket_.number(), unsent().data(), unsent().size(), MSG_NOSIGNAL);
    if (size < 0 && !can_try_again()) return output_failed();
    sent(size < 0 ? 0 : static_cast<std::size_t>(size));
    if (!unsent().empty()) wait_for_room(true);
  }

  void can_write() override {
    wait_for_room(false);
    sent(0);
  }

  void end_output() override { ::shutdown(socket_.number(), SHUT_WR); }

  void close_transport() override {
    stop_waiting();
    socket_.close();
  }

  os::Descriptor socket_;
  Poller::Wanted wanted_;
  Poller& poller_;
  const Routes& routes_;
  protocol::Framer framer_;
  std::unique_ptr<std::string> opening_ = std::make_unique<std::string>();  // Until that is known.
};

}  // namespace battisi::net
