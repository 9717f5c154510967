// What a reverse proxy's headers say of a request, and how much of that is believed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "server/net/address.hpp"

namespace battisi::net {

struct Header {
  std::string_view name;
  std::string_view value;
};

struct Forwarding {
  // Whom the request counts against. It is loopback only if a trusted proxy on this box says so.
  Address peer;
  // How the browser reached the proxy. Only a trusted one gives these, and it need not give a host.
  std::optional<std::string> scheme;
  std::optional<std::string> host;
};

// Whether any of these is one that proxies add.
bool is_forwarded(std::span<const Header> headers);

// It fails only if a trusted proxy has left something out, or written nonsense.
Expected<Forwarding> read_forwarding(std::span<const Header> headers, const Address& sender,
                                     bool is_trusted);

}  // namespace battisi::net
