// What each HTTP request is answered with. It knows nothing of games or players.
#pragma once

#include <functional>

#include "server/net/listener.hpp"
#include "server/net/web_access.hpp"

namespace battisi::net {

enum class HttpStatus : std::uint16_t {
  switching_protocols = 101,
  ok = 200,
  not_modified = 304,
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  upgrade_required = 426,
  headers_too_large = 431,
  unavailable = 503,
};

struct WebRequest {
  std::string_view method;
  std::string_view target;
  std::string_view host;
  std::optional<std::string_view> origin;
  std::string_view if_none_match;
  bool wants_websocket = false;
  Endpoint local;  // Where it arrived.
};

struct WebResponse {
  HttpStatus status = HttpStatus::ok;
  std::vector<std::pair<std::string_view, std::string_view>> headers;  // Of static strings.
  std::string body;

  // `why` is shown to a person.
  static WebResponse refusal(HttpStatus status, const std::string& why);
};

// For /healthz and /metrics.
struct Monitor {
  std::function<std::optional<std::string>()> ailment;  // Nothing if all is well.
  std::function<std::string()> metrics;
};

class WebSite {
 public:
  // The address for invitations made on the box itself, if it has one.
  using JoinAddress = std::function<std::optional<Address>()>;

  WebSite(WebAccess access, JoinAddress join_address, Monitor monitor)
      : access_(std::move(access)),
        join_address_(std::move(join_address)),
        monitor_(std::move(monitor)) {}

  void set_access(WebAccess access) { access_ = std::move(access); }

  // `switching_protocols` means that the request may become a WebSocket.
  WebResponse answer(const WebRequest& request) const;

 private:
  WebResponse invitation(std::string_view query, const Authority& asked,
                         const Endpoint& local) const;

  WebAccess access_;
  JoinAddress join_address_;
  Monitor monitor_;
};

}  // namespace battisi::net
