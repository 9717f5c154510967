#include "server/control/ask_daemon.hpp"

#include <boost/asio/io_context.hpp>

#include "battisi/protocol/codec.hpp"
#include "server/control/local_socket.hpp"

namespace battisi::control {

std::optional<std::string> ask_daemon(const std::filesystem::path& data_folder,
                                      std::string_view request, std::chrono::seconds patience) {
  struct stat folder{};
  if (::stat(data_folder.c_str(), &folder) != 0) return std::nullopt;
  asio::io_context io{1};
  stream_protocol::socket socket{io, stream_protocol{}};
  error_code failure;
  socket.async_connect(endpoint_of(folder), [&](error_code error) { failure = error; });
  io.run();
  if (failure == asio::error::connection_refused) return std::nullopt;
  if (failure) throw std::runtime_error{"cannot reach battisid: " + failure.message()};
  if (!peer_is_root_or(folder.st_uid, socket)) {
    throw std::runtime_error{
        fmt::format("a program answers for {}, but not as its owner", data_folder.string())};
  }

  const auto daemon = std::make_shared<LineSocket>(std::move(socket));
  daemon->write(std::string{request}, patience, [&](error_code unsent) {
    failure = unsent;
    if (!unsent) daemon->read(patience, [&](error_code unread) { failure = unread; });
  });
  io.restart();
  io.run();
  if (!failure) return daemon->take_line();
  if (failure == asio::error::operation_aborted) {
    throw std::runtime_error{
        fmt::format("battisid is running, but gave no answer in {} s", patience.count())};
  }
  const bool is_stranger = ::geteuid() != 0 && ::geteuid() != folder.st_uid;
  throw std::runtime_error{is_stranger ? "battisid is running as another user; use sudo"
                                       : "battisid closed the connection without an answer"};
}

std::optional<std::string> ask_as_operator(const std::filesystem::path& data_folder,
                                           const protocol::AnyAdminRequest& request) {
  // Renaming or merging a player rewrites all their games.
  constexpr std::chrono::seconds patience{60};
  std::string line;
  protocol::encode(protocol::RequestLine{protocol::AnyClubRequest{request}, std::nullopt}, line);
  return ask_daemon(data_folder, line, patience);
}

}  // namespace battisi::control
