#include "server/net/listener.hpp"

#include <boost/asio/ip/v6_only.hpp>

#include "server/net/tcp_connection.hpp"

namespace battisi::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// Out of descriptors, accept fails at once for as long as a client waits: retrying would spin.
constexpr std::chrono::milliseconds accept_pause{100};
// Left alone, the kernel would queue megabytes for each client that stops reading.
constexpr int kernel_send_bytes = 32 * 1024;

}  // namespace

Listener::Listener(asio::io_context& io, const std::optional<Address>& address, std::uint16_t port)
    : acceptor_(io), pause_(io), poller_(io) {
  Endpoint wanted{address.value_or(Address{}), port};
  if (!address) {
    const int probe = ::socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (probe < 0) wanted.address = *Address::parse("0.0.0.0");
    if (probe >= 0) ::close(probe);
  }
  try {
    listen(wanted);
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error{"cannot listen on " + wanted.text() + ": " + error.code().message()};
  }
}

Endpoint Listener::endpoint() const {
  const tcp::endpoint local = acceptor_.local_endpoint();
  return {*Address::from(local.data()), local.port()};
}

void Listener::start(Hub& hub, const Routes& routes, Trouble trouble) {
  hub_ = &hub;
  routes_ = &routes;
  trouble_ = std::move(trouble);
  accept();
}

// Accepted sockets inherit these options.
void Listener::listen(const Endpoint& endpoint) {
  const tcp::endpoint where{asio::ip::make_address(endpoint.address.text()), endpoint.port};
  acceptor_.open(where.protocol());
  acceptor_.set_option(tcp::acceptor::reuse_address{true});
  acceptor_.set_option(tcp::no_delay{true});
  acceptor_.set_option(tcp::socket::send_buffer_size{kernel_send_bytes});
  if (where.address().is_v6()) acceptor_.set_option(asio::ip::v6_only{false});
  ::fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
  acceptor_.bind(where);
  acceptor_.listen();
}

void Listener::accept() {
  acceptor_.async_accept(peer_, [this](error_code error, Socket client) {
    if (!acceptor_.is_open()) return;
    if (error) return pause_after(error);
    take(std::move(client));
    accept();
  });
}

void Listener::take(Socket client) {
  const auto address = Address::from(peer_.data());
  if (!address) return;
  ::fcntl(client.native_handle(), F_SETFD, FD_CLOEXEC);
  client.non_blocking(true);
  hub_->add(std::make_shared<TcpConnection>(*hub_, *address, client.release(), poller_, *routes_));
}

void Listener::pause_after(error_code error) {
  trouble_(error.message());
  pause_.expires_after(accept_pause);
  pause_.async_wait([this](error_code cancelled) {
    if (!cancelled && acceptor_.is_open()) accept();
  });
}

}  // namespace battisi::net
