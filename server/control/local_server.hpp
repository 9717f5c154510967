// The daemon's end of the local socket.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace boost::asio {
class io_context;
}

namespace battisi::control {

class LocalServer {
 public:
  // Further callers wait in the kernel's queue.
  static constexpr std::size_t max_connections = 8;
  // To send the request, and again to take the reply.
  static constexpr std::chrono::seconds time_for_line{2};

  // Call it once, on the io_context's thread. Neither line has its end.
  using Reply = std::function<void(std::string)>;
  using Handler = std::function<void(std::string request, Reply reply)>;

  // It serves this user and root. Throws if it cannot listen.
  LocalServer(boost::asio::io_context& io, const std::filesystem::path& data_folder,
              Handler handler);
  ~LocalServer();

 private:
  class Acceptor;
  std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace battisi::control
