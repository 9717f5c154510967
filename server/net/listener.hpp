// Accepts TCP connections for a hub.
#pragma once

#include <boost/asio/steady_timer.hpp>
#include <cstdint>
#include <functional>
#include <optional>

#include "server/net/hub.hpp"
#include "server/net/poller.hpp"
#include "server/net/routes.hpp"
#include "server/net/socket.hpp"

namespace battisi::net {

class Listener {
 public:
  using Trouble = std::function<void(const std::string&)>;

  // Binds at once, and throws if it cannot. Without an address it takes all, IPv6 too if the box
  // has it.
  Listener(boost::asio::io_context& io, const std::optional<Address>& address, std::uint16_t port);

  Endpoint endpoint() const;
  // It must outlive `hub`, whose connections it polls.
  void start(Hub& hub, const Routes& routes, Trouble trouble);
  void stop() { acceptor_.close(); }

 private:
  void listen(const Endpoint& endpoint);
  void accept();
  void take(Socket client);
  void pause_after(boost::system::error_code error);

  boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Socket::executor_type> acceptor_;
  boost::asio::steady_timer pause_;
  Poller poller_;
  Socket::endpoint_type peer_;
  Hub* hub_ = nullptr;
  const Routes* routes_ = nullptr;
  Trouble trouble_;
};

}  // namespace battisi::net
