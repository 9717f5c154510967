// Which Host and Origin headers the web board answers to. The first check stops another site from
// pointing its own name at this box; the second stops its pages from using a visitor's browser.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/net/address.hpp"
#include "server/net/routes.hpp"

namespace battisi::site {

using net::Address;

// "board.example:16032", "192.168.1.20" or "[::1]:16032"
struct Authority {
  std::string host;  // In lower case, without brackets or a final dot.
  std::optional<std::uint16_t> port;

  static std::optional<Authority> parse(std::string_view text);
  std::string text() const;
};

// These check an operator's value, and give it as it will be compared.
Expected<std::string> parse_allowed_host(std::string_view text);
Expected<std::string> parse_allowed_origin(std::string_view text);

struct WebAccess {
  std::string box_name;
  std::vector<std::string> hosts;
  std::vector<std::string> origins;
  bool is_box =
      false;  // Then port 80 and a short name lead here, and so do checks for the Internet.

  bool is_configured_host(std::string_view host) const;
  // `host` is that of the request, as an Authority has it.
  bool allows_host(std::string_view host, const net::WebRequest& request) const;
  bool allows_origin(std::string_view origin, const net::WebRequest& request) const;
};

// Whether it is that of the web board itself.
bool is_own_origin(std::string_view origin, const net::WebRequest& request);

}  // namespace battisi::site
