#include "server/control/local_server.hpp"

#include <fcntl.h>

#include <boost/asio/io_context.hpp>

#include "server/control/local_socket.hpp"

namespace battisi::control {
namespace {

// Keeps a flood of strangers, or a lack of descriptors, from taking the game thread.
constexpr std::chrono::milliseconds accept_pause{20};

}  // namespace

class LocalServer::Acceptor : public std::enable_shared_from_this<Acceptor> {
 public:
  Acceptor(asio::io_context& io, const stream_protocol::endpoint& endpoint, Handler handler)
      : acceptor_(io, endpoint), pause_(io), handler_(std::move(handler)) {
    ::fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
  }

  void accept() {
    if (!acceptor_.is_open()) return;
    if (connections_ == max_connections) return pause();
    acceptor_.async_accept(
        [self = shared_from_this()](error_code error, stream_protocol::socket caller) {
          if (error || !peer_is_root_or(::geteuid(), caller)) return self->pause();
          ::fcntl(caller.native_handle(), F_SETFD, FD_CLOEXEC);
          self->serve(std::make_shared<LineSocket>(std::move(caller)));
          self->accept();
        });
  }

  void close() {
    error_code ignored;
    ignored = acceptor_.close(ignored);
  }

 private:
  void pause() {
    pause_.expires_after(accept_pause);
    pause_.async_wait([self = shared_from_this()](error_code /*error*/) { self->accept(); });
  }

  void serve(const std::shared_ptr<LineSocket>& caller) {
    ++connections_;
    const auto finish = [self = shared_from_this()](error_code /*error*/) { --self->connections_; };
    caller->read(time_for_line, [this, caller, finish](error_code error) {
      if (error || !acceptor_.is_open()) return finish(error);
      handler_(caller->take_line(), [caller, finish](std::string reply) {
        caller->write(std::move(reply), time_for_line, finish);
      });
    });
  }

  stream_protocol::acceptor acceptor_;
  asio::steady_timer pause_;
  Handler handler_;
  std::size_t connections_ = 0;
};

LocalServer::LocalServer(asio::io_context& io, const std::filesystem::path& data_folder,
                         Handler handler) {
  struct stat folder{};
  if (::stat(data_folder.c_str(), &folder) != 0)
    throw std::system_error{errno, std::generic_category(), data_folder.string()};
  acceptor_ = std::make_shared<Acceptor>(io, endpoint_of(folder), std::move(handler));
  acceptor_->accept();
}

LocalServer::~LocalServer() { acceptor_->close(); }

}  // namespace battisi::control
