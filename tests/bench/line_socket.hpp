// A blocking connection to a port on loopback.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>

#include "battisi/protocol/codec.hpp"
#include "battisi/protocol/framer.hpp"
#include "tests/bench/process.hpp"
#include "tests/bench/websocket.hpp"

namespace battisi::bench {

class LineSocket {
 public:
  explicit LineSocket(std::uint16_t port)
      : socket_(
            static_cast<int>(checked(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"))) {
    const int on = 1;
    const timeval patience{30, 0};
    ::setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    checked(::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address),
            "connect");
  }
  LineSocket(const LineSocket&) = delete;
  LineSocket& operator=(const LineSocket&) = delete;
  ~LineSocket() { ::close(socket_); }

  int descriptor() const { return socket_; }

  // Before anything else is sent.
  void become_websocket() {
    send_bytes(websocket::upgrade_request);
    std::string response;
    Buffer buffer;
    while (!response.ends_with("\r\n\r\n")) {
      response += read_some(buffer);
      if (!response.starts_with("HTTP/1.1 101")) throw std::runtime_error{response};
    }
    is_websocket_ = true;
  }

  void send(protocol::request::Body body) const {
    send_line(protocol::encoded(protocol::Request{std::move(body)}));
  }

  void send_line(std::string line) const {
    send_bytes(is_websocket_ ? websocket::framed(line) : std::move(line) + '\n');
  }

  // Reads once, answers pings, and calls `take` with each other line.
  void receive(const auto& take) {
    Buffer buffer;
    std::string_view input = read_some(buffer);
    std::string joined = std::exchange(unfinished_frame_, {});
    if (!joined.empty()) input = joined += input;
    while (const auto line = is_websocket_ ? websocket::take_text(input) : framer_.next(input)) {
      if (line->starts_with(R"({"v":1,"type":"error")"))
        throw std::runtime_error{std::string{*line}};
      if (*line == R"({"v":1,"type":"ping"})") {
        send(protocol::Pong{});
      } else {
        take(*line);
      }
    }
    if (is_websocket_) unfinished_frame_ = input;
  }

  template <class Reply>
  Reply ask(protocol::request::Body body) {
    send(std::move(body));
    std::optional<Reply> reply;
    while (!reply)
      receive([&](std::string_view line) {
        reply = std::get<Reply>(protocol::decode_message(line)->body);
      });
    return *reply;
  }

  void await(const auto& is_wanted) {
    bool has_come = false;
    while (!has_come) {
      receive([&](std::string_view line) {
        has_come |= is_wanted(std::get<protocol::GameState>(protocol::decode_message(line)->body));
      });
    }
  }

 private:
  using Buffer = std::array<char, 8192>;

  void send_bytes(std::string_view bytes) const {
    checked(::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL), "send");
  }

  std::string_view read_some(Buffer& buffer) const {
    const long size = checked(::recv(socket_, buffer.data(), buffer.size(), 0), "recv");
    if (size == 0) throw std::runtime_error{"the server closed a connection"};
    return {buffer.data(), static_cast<std::size_t>(size)};
  }

  int socket_;
  protocol::Framer framer_;
  bool is_websocket_ = false;
  std::string unfinished_frame_;
};

}  // namespace battisi::bench
