// A blocking connection to a port on loopback.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>

#include "battisi/protocol/codec.hpp"
#include "battisi/protocol/framer.hpp"
#include "tests/bench/process.hpp"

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

  void send(protocol::request::Body body) const {
    send_line(protocol::encoded(protocol::Request{std::move(body)}));
  }

  void send_line(std::string line) const {
    line += '\n';
    checked(::send(socket_, line.data(), line.size(), MSG_NOSIGNAL), "send");
  }

  // Reads once, answers pings, and calls `take` with each other line.
  void receive(const auto& take) {
    std::array<char, 8192> buffer;
    const long size = checked(::recv(socket_, buffer.data(), buffer.size(), 0), "recv");
    if (size == 0) throw std::runtime_error{"the server closed a connection"};
    std::string_view input{buffer.data(), static_cast<std::size_t>(size)};
    while (const auto line = framer_.next(input)) {
      if (line->starts_with(R"({"v":1,"type":"error")"))
        throw std::runtime_error{std::string{*line}};
      if (*line == R"({"v":1,"type":"ping"})") {
        send(protocol::Pong{});
      } else {
        take(*line);
      }
    }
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
  int socket_;
  protocol::Framer framer_;
};

}  // namespace battisi::bench
