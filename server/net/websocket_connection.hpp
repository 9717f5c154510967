// A connection that carries one line in each text message of a WebSocket.
#pragma once

#include <array>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "battisi/protocol/framer.hpp"
#include "protocol/causes.hpp"
#include "server/net/connection.hpp"
#include "server/net/socket.hpp"

namespace battisi::net {

class WebSocketConnection final : public Connection {
 public:
  WebSocketConnection(Hub& hub, const Address& peer, Socket socket, std::string phone)
      : Connection(hub, peer), stream_(std::move(socket)), phone_(std::move(phone)) {
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // The limit is kept below, where it can be answered by name.
  }

  std::string_view phone() const override { return phone_; }

  void accept(const boost::beast::http::request<boost::beast::http::empty_body>& upgrade) {
    stream_.async_accept(upgrade, [this, alive = shared_from_this()](ErrorCode error) {
      if (error) return drop();
      reading_ = writing_ = false;
      sent(0);
    });
  }

 private:
  using ErrorCode = boost::system::error_code;
  using CloseCode = boost::beast::websocket::close_code;

  void read_more() override {
    if (std::exchange(reading_, true)) return;
    stream_.async_read_some(boost::asio::buffer(buffer_),
                            [this, alive = shared_from_this()](ErrorCode error, std::size_t size) {
                              reading_ = false;
                              if (error) return input_ended();
                              if (is_open()) gather({buffer_.data(), size});
                              if (wants_input()) read_more();
                            });
  }

  void gather(std::string_view piece) {
    if (stream_.got_binary()) {
      close_code_ = CloseCode::unknown_data;
      send({refusal(protocol::cause::binary_frame, "send text frames, not binary ones")});
      return close();
    }
    message_ += piece;
    if (message_.size() > protocol::max_line_bytes) {
      close_code_ = CloseCode::too_big;
      return received_too_long();
    }
    if (stream_.is_message_done()) received(protocol::bare_line(std::exchange(message_, {})));
  }

  // The line is copied, since the queue may move while it is being written.
  void write_more() override {
    if (unsent().empty() || std::exchange(writing_, true)) return;
    frame_ = unsent().substr(0, unsent().find('\n'));
    stream_.async_write(boost::asio::buffer(frame_),
                        [this, alive = shared_from_this()](ErrorCode error, std::size_t size) {
                          writing_ = false;
                          // A drop meanwhile has emptied the queue.
                          if (error || unsent().empty()) return output_failed();
                          sent(size + 1);
                          write_more();
                        });
  }

  void end_output() override {
    stream_.async_close(close_code_,
                        [this, alive = shared_from_this()](ErrorCode /*error*/) { drop(); });
  }

  void close_transport() override { const Socket closed = std::move(stream_.next_layer()); }

  boost::beast::websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  std::string phone_;
  std::array<char, 512> buffer_{};
  std::string message_;
  std::string frame_;
  CloseCode close_code_ = CloseCode::normal;
  // Both wait for the handshake.
  bool reading_ = true;
  bool writing_ = true;
};

}  // namespace battisi::net
