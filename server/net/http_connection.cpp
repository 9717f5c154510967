// The only file that includes Beast, which is slow to compile.
#include "server/net/http_connection.hpp"

#include <fmt/core.h>

#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <memory>
#include <vector>

#include "server/net/forwarding.hpp"
#include "server/net/hub.hpp"
#include "server/net/websocket_connection.hpp"

namespace battisi::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using Parser = http::request_parser<http::empty_body>;

// Cookies of other sites on the same host count too, since they are not kept apart by port.
constexpr std::uint32_t max_header_bytes = 8192;
constexpr int max_requests = 100;
// To send one request and take its response. Idle time counts.
constexpr std::chrono::seconds time_for_exchange{10};

// "Mon, 09 Mar 2026 18:20:36 GMT"
std::string date_header() {
  const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%a, %d %b %Y %T GMT", ::gmtime_r(&now, &parts))};
}

// Takes the host out of a target such as "http://box.local:16032/healthz". It wins over the header.
std::optional<std::string_view> take_host(std::string_view& target) {
  constexpr std::string_view scheme = "http://";
  if (!boost::beast::iequals(target.substr(0, scheme.size()), scheme)) return std::nullopt;
  target.remove_prefix(scheme.size());
  const std::string_view host = target.substr(0, target.find('/'));
  target = host.size() == target.size() ? "/" : target.substr(host.size());
  return host;
}

// `with_body` is false for HEAD.
std::string serialised(const WebResponse& response, bool with_body, bool keep_alive) {
  const auto status = static_cast<http::status>(response.status);
  std::string text = fmt::format("HTTP/1.1 {} {}\r\n", static_cast<int>(status),
                                 std::string_view{http::obsolete_reason(status)});
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  text += fmt::format("Date: {}\r\n", date_header());
  if (response.status != HttpStatus::not_modified && response.status != HttpStatus::no_content)
    text += fmt::format("Content-Length: {}\r\n", response.body.size());
  text += keep_alive ? "Connection: keep-alive\r\n\r\n" : "Connection: close\r\n\r\n";
  return with_body ? text + response.body : text;
}

class HttpConnection final : public Connection {
 public:
  HttpConnection(Hub& hub, const Address& peer, Socket socket, const Routes& routes,
                 std::string_view head)
      : Connection(hub, peer), socket_(std::move(socket)), routes_(routes) {
    input_.commit(asio::buffer_copy(input_.prepare(head.size()), asio::buffer(head)));
  }

 private:
  void read_more() override {
    if (std::exchange(busy_, true)) return;
    is_open() ? read_request() : discard_input();
  }

  // The protocol's own lines, such as `shutting_down`, mean nothing to a browser.
  void write_more() override { sent(unsent().size()); }

  void end_output() override { ::shutdown(socket_.native_handle(), SHUT_WR); }

  void close_transport() override {
    timer_.cancel();
    const Socket closed = std::move(socket_);
  }

  std::chrono::seconds time_to_speak() const override { return time_for_exchange; }

  void begin_exchange() {
    busy_ = true;
    timer_.expires_after(time_for_exchange);
    timer_.async_wait([this, alive = shared_from_this()](error_code cancelled) {
      if (!cancelled) drop();
    });
  }

  void read_request() {
    begin_exchange();
    parser_ = std::make_unique<Parser>();
    parser_->header_limit(max_header_bytes);
    http::async_read_header(socket_, input_, *parser_,
                            [this, alive = shared_from_this()](error_code error, std::size_t size) {
                              if (!is_open()) return end_exchange();
                              // Beast's limit misses a header that it has taken in pieces.
                              if (size > max_header_bytes) error = http::error::header_limit;
                              error ? refuse_unreadable(error) : take_request();
                            });
  }

  // Closing with input unread would reset the connection, and could lose the response.
  void discard_input() {
    input_.clear();
    socket_.async_read_some(input_.prepare(max_header_bytes),
                            [this, alive = shared_from_this()](error_code error, std::size_t) {
                              error ? input_ended() : end_exchange();
                            });
  }

  void end_exchange() {
    busy_ = false;
    if (wants_input()) read_more();
  }

  void refuse_unreadable(error_code error) {
    const bool malformed = error.category() == make_error_code(http::error::bad_field).category();
    if (!malformed || error == http::error::end_of_stream) return drop();
    if (error != http::error::header_limit) return refuse_bad_request(error.message());
    note_refusal("a bad HTTP request");
    refuse_request(HttpStatus::headers_too_large, "Headers have 8192 bytes at most.");
  }

  void refuse_bad_request(const std::string& why) {
    note_refusal("a bad HTTP request");
    refuse_request(HttpStatus::bad_request, "Bad HTTP: " + why + ".");
  }

  void refuse_request(HttpStatus status, const std::string& why) {
    reply(routes_.refuse(status, why), /*keep_alive=*/false);
  }

  // A forwarded request moves to a connection of its own, whose peer is the one that it is from.
  void take_request() {
    std::vector<Header> headers;
    for (const auto& field : parser_->get())
      headers.push_back({field.name_string(), field.value()});
    if (!is_forwarded(headers)) return answer(std::nullopt);
    const auto forwarding = read_forwarding(headers, peer(), hub().is_trusted_proxy(peer()));
    if (!forwarding) return refuse_bad_request(forwarding.error().message);
    const auto next =
        std::make_shared<HttpConnection>(hub(), forwarding->peer, std::move(socket_), routes_, "");
    next->parser_ = std::move(parser_);
    next->begin_exchange();
    hand_over(next);
    if (next->is_open()) next->answer_forwarded(*forwarding);
  }

  void answer_forwarded(const Forwarding& forwarding) {
    if (hub().accepts_peer(peer())) return answer(forwarding);
    note_refusal("not on a local network");
    refuse_request(HttpStatus::forbidden,
                   peer().text() + " is not on a local network; see battisid --allow-network.");
  }

  void answer(const std::optional<Forwarding>& forwarding) {
    error_code error;
    const auto local = socket_.local_endpoint(error);
    if (error) return drop();
    const auto& request = parser_->get();
    const bool has_origin = request.count(http::field::origin) > 0;
    const Endpoint arrived_at{*Address::from(local.data()), local.port()};
    std::string_view target = request.target();
    std::string host{request.count(http::field::host) == 1 ? request[http::field::host] : ""};
    // HTTP/1.0 need not name one. No browser speaks it, so the guard on hosts loses nothing.
    if (request.version() == 10 && request.count(http::field::host) == 0) host = arrived_at.text();
    if (const auto named = take_host(target)) host = *named;
    if (forwarding && forwarding->host) host = *forwarding->host;
    const WebResponse response = routes_.answer({
        .method = request.method_string(),
        .target = target,
        .host = host,
        .origin = has_origin ? std::optional<std::string_view>{request[http::field::origin]}
                             : std::nullopt,
        .if_none_match = request[http::field::if_none_match],
        .accept_encoding = request[http::field::accept_encoding],
        .wants_websocket = boost::beast::websocket::is_upgrade(request),
        .local = arrived_at,
        .forwarding = forwarding,
        .cookies = request[http::field::cookie],
        .card = request["Battisi-Card"],
    });
    if (response.status == HttpStatus::switching_protocols) return upgrade(response.phone);
    if (response.status == HttpStatus::forbidden) note_refusal("another site's Host or Origin");
    // A body is never read, so nothing after it can be. A proxy's next request may be another's.
    reply(response, parser_->is_done() && !forwarding && !was_turned_away() &&
                        request.keep_alive() && ++requests_ < max_requests);
  }

  void upgrade(const std::string& phone) {
    const auto next =
        std::make_shared<WebSocketConnection>(hub(), peer(), std::move(socket_), phone);
    hand_over(next);
    next->accept(parser_->get());
  }

  void reply(const WebResponse& response, bool keep_alive) {
    output_ = serialised(response, parser_->get().method() != http::verb::head, keep_alive);
    asio::async_write(
        socket_, asio::buffer(output_),
        [this, keep_alive, alive = shared_from_this()](error_code error, std::size_t) {
          if (error) return drop();
          if (!keep_alive) close();
          end_exchange();
        });
  }

  Socket socket_;
  const Routes& routes_;
  asio::steady_timer timer_{socket_.get_executor()};
  boost::beast::flat_buffer input_;
  std::unique_ptr<Parser> parser_;
  std::string output_;
  int requests_ = 0;
  bool busy_ = false;  // From the start of a read to the end of its response.
};

}  // namespace

bool starts_http_request(std::string_view line, bool is_whole) {
  const std::size_t method = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (method == 0 || method == std::string_view::npos || line[method] != ' ') return false;
  return !is_whole || line.ends_with(" HTTP/1.1") || line.ends_with(" HTTP/1.0");
}

std::shared_ptr<Connection> make_http_connection(Hub& hub, const Address& peer, Socket socket,
                                                 const Routes& routes, std::string_view head) {
  return std::make_shared<HttpConnection>(hub, peer, std::move(socket), routes, head);
}

}  // namespace battisi::net
