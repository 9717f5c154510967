// What answers HTTP requests. The connections carry them, and know nothing of any page.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "server/net/address.hpp"
#include "server/net/forwarding.hpp"

namespace battisi::net {

enum class HttpStatus : std::uint16_t {
  switching_protocols = 101,
  ok = 200,
  no_content = 204,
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
  std::string_view accept_encoding;
  bool wants_websocket = false;
  Endpoint local;  // Where it arrived.
  std::optional<Forwarding> forwarding;
  std::string_view cookies{};
  std::string_view card{};  // The header Battisi-Card.

  // "http" or "https", if it came through a trusted proxy.
  std::optional<std::string> proxy_scheme() const {
    return forwarding ? forwarding->scheme : std::nullopt;
  }
};

struct WebResponse {
  HttpStatus status = HttpStatus::ok;
  std::vector<std::pair<std::string_view, std::string>> headers;  // Their names are literals.
  std::string body;
  std::string phone{};  // For a WebSocket: see Connection::phone.
};

class Routes {
 public:
  virtual ~Routes() = default;

  // `switching_protocols` means that the request may become a WebSocket.
  virtual WebResponse answer(const WebRequest& request) const = 0;
  // For a request that could not be read. `why` is shown to a person.
  virtual WebResponse refuse(HttpStatus status, const std::string& why) const = 0;
};

}  // namespace battisi::net
