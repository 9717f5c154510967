#include "battisi/protocol/join_code.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "battisi/engine/text.hpp"

namespace battisi::protocol {
namespace {

constexpr std::string_view app_prefix = "battisi://join";
constexpr std::string_view browser_prefix = "http://";
constexpr std::size_t longest_code = 512;

using Fields = std::map<std::string_view, std::string_view>;

// Removes and gives what comes before the first of `separators`, which stays.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(taken.size());
  return taken;
}

// Adds the fields of "?a=1&b=2" or "#a=1".
std::optional<Problem> read_fields(std::string_view text, Fields& fields) {
  while (!text.empty()) {
    text.remove_prefix(1);
    std::string_view value = take_until(text, "&");
    const std::string_view key = take_until(value, "=");
    if (!value.empty()) value.remove_prefix(1);
    if (!key.empty() && !fields.emplace(key, value).second) {
      return Problem{"the code gives " + excerpt(key) + " twice"};
    }
  }
  return std::nullopt;
}

bool is_private_host(std::string_view host) {
  if (host == "localhost" || host == "::1") return true;
  std::array<std::int64_t, 4> octets{};
  for (std::size_t index = 0; index < octets.size(); ++index) {
    if (index > 0 && !host.empty()) host.remove_prefix(1);
    const std::string_view digits = take_until(host, ".");
    const auto octet = parse_integer(digits, 0, 255);
    // Some resolvers read a leading zero as octal, which would be another host.
    if (!octet || digits != std::to_string(*octet)) return false;
    octets[index] = *octet;
  }
  return host.empty() &&
         (octets[0] == 10 || octets[0] == 127 || (octets[0] == 192 && octets[1] == 168) ||
          (octets[0] == 172 && octets[1] >= 16 && octets[1] <= 31));
}

// Turns "host:port/" into the fields that a join code would have, and leaves the fragment.
void read_authority(std::string_view& text, Fields& fields) {
  std::string_view authority = take_until(text, "/?#");
  take_until(text, "#");
  constexpr std::string_view bracketed_loopback = "[::1]";
  if (authority.starts_with(bracketed_loopback)) {
    fields["h"] = "::1";
    authority.remove_prefix(bracketed_loopback.size());
  } else {
    fields["h"] = take_until(authority, ":");
  }
  fields["p"] = authority.empty() ? "80" : authority.substr(authority.starts_with(':') ? 1 : 0);
}

Expected<JoinCode> checked(Fields& fields) {
  if (fields.contains("v") && fields["v"] != std::to_string(version)) {
    return Problem{"the code is for protocol version " + excerpt(fields["v"]) + ", not 1"};
  }
  JoinCode code{.host = std::string{fields["h"]}};
  if (!is_private_host(code.host)) {
    return Problem{"the host " + excerpt(code.host) +
                   " is not in 10/8, 172.16/12, 192.168/16 or loopback"};
  }
  if (fields.contains("p")) {
    const auto port = parse_integer(fields["p"], 1, 65535);
    if (!port) return Problem{"the port must be from 1 to 65535, not " + excerpt(fields["p"])};
    code.port = static_cast<std::uint16_t>(*port);
  }
  if (fields.contains("k")) {
    if (!is_pin(fields["k"])) return Problem{"the PIN must be 4 digits"};
    code.pin = fields["k"];
  }
  return code;
}

}  // namespace

bool is_pin(std::string_view text) {
  return text.size() == 4 && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::string join_code_text(const JoinCode& code) {
  return std::string{app_prefix} + "?h=" + code.host + "&p=" + std::to_string(code.port) +
         (code.pin ? "&k=" + *code.pin : "") + "&v=" + std::to_string(version);
}

std::string host_and_port(const std::string& host, std::uint16_t port) {
  const bool ipv6 = host.find(':') != std::string::npos;
  return (ipv6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

std::string browser_address(const JoinCode& code) {
  return std::string{browser_prefix} + host_and_port(code.host, code.port) + "/" +
         (code.pin ? "#k=" + *code.pin : "");
}

Expected<JoinCode> parse_join_code(std::string_view text) {
  if (text.size() > longest_code) return Problem{"a join code has 512 bytes at most"};
  const std::string lower = lower_case(trimmed(text));
  std::string_view rest = lower;
  Fields fields;
  if (rest.starts_with(browser_prefix)) {
    rest.remove_prefix(browser_prefix.size());
    read_authority(rest, fields);
  } else if (const auto start = take_until(rest, "?");
             start != app_prefix && start != std::string{app_prefix} + "/") {
    return Problem{"a join code starts with battisi://join? or http://"};
  }
  if (auto problem = read_fields(rest, fields)) return *problem;
  return checked(fields);
}

}  // namespace battisi::protocol
