// How the operator's commands reach the daemon of a data folder: an abstract Unix socket, named
// after the folder. It needs no file, so it works on a full disk and leaves nothing after a crash.
// What passes is private, so each end checks which user the other is.
//
// A connection carries one line each way: a request, and its reply.
#pragma once

#include <fmt/core.h>
#include <sys/stat.h>

#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <functional>
#include <memory>

namespace battisi::control {

namespace asio = boost::asio;
using asio::local::stream_protocol;
using boost::system::error_code;

inline constexpr std::size_t max_line_bytes = std::size_t{4} * 1024 * 1024;

// Every path to the folder gives the same name. A leading zero byte makes it abstract.
inline stream_protocol::endpoint endpoint_of(const struct stat& folder) {
  return {fmt::format("{}battisid/{}/{}", '\0', folder.st_dev, folder.st_ino)};
}

inline bool peer_is_root_or(uid_t user, stream_protocol::socket& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return ::getsockopt(socket.native_handle(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         (peer.uid == 0 || peer.uid == user);
}

// A socket that takes or gives one line at a time, each within a time limit.
class LineSocket : public std::enable_shared_from_this<LineSocket> {
 public:
  using Done = std::function<void(error_code)>;

  explicit LineSocket(stream_protocol::socket socket) : socket_(std::move(socket)) {}

  // Afterwards, take_line gives it.
  void read(std::chrono::seconds patience, Done done) {
    line_.clear();
    asio::async_read_until(socket_, asio::dynamic_buffer(line_, max_line_bytes + 1), '\n',
                           Completion{limit_to(patience), std::move(done)});
  }
  std::string take_line() {
    line_.resize(line_.find('\n'));
    return std::move(line_);
  }

  void write(std::string line, std::chrono::seconds patience, Done done) {
    line_ = std::move(line);
    line_ += '\n';
    asio::async_write(socket_, asio::buffer(line_),
                      Completion{limit_to(patience), std::move(done)});
  }

 private:
  struct Completion {
    std::shared_ptr<LineSocket> self;
    Done done;

    void operator()(error_code error, std::size_t /*bytes*/) const {
      self->timer_.cancel();
      done(error);
    }
  };

  std::shared_ptr<LineSocket> limit_to(std::chrono::seconds patience) {
    timer_.expires_after(patience);
    timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled) self->socket_.cancel();
    });
    return shared_from_this();
  }

  stream_protocol::socket socket_;
  asio::steady_timer timer_{socket_.get_executor()};
  std::string line_;
};

}  // namespace battisi::control
