#include "battisi/client/address.hpp"

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/join_code.hpp"

namespace battisi::client {
namespace {

constexpr std::size_t longest_host = 253;

bool is_host(std::string_view host) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_:%";
  return !host.empty() && host.size() <= longest_host &&
         lower_case(host).find_first_not_of(allowed) == std::string::npos;
}

Expected<Destination> parse_host_and_port(std::string_view text) {
  std::string_view host = text;
  std::optional<std::string_view> port;
  // A bare IPv6 address has several colons and no port.
  if (text.find("]:") != std::string_view::npos || std::ranges::count(text, ':') == 1) {
    host = text.substr(0, text.rfind(':'));
    port = text.substr(host.size() + 1);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!is_host(host))
    return Problem{excerpt(text) + " is not HOST[:PORT], a join code or a browser address"};
  const auto number = port ? parse_integer(*port, 1, 65535) : protocol::default_port;
  if (!number) return Problem{"the port must be from 1 to 65535, not " + excerpt(*port)};
  return Destination{{std::string{host}, static_cast<std::uint16_t>(*number)}};
}

}  // namespace

std::string address_text(const Address& address) {
  return protocol::host_and_port(address.host, address.port);
}

Expected<Destination> parse_destination(std::string_view text) {
  text = trimmed(text);
  if (text.find("://") == std::string_view::npos) return parse_host_and_port(text);
  const auto code = protocol::parse_join_code(text);
  if (!code) return code.error();
  return Destination{{code->host, code->port}, code->pin};
}

}  // namespace battisi::client
