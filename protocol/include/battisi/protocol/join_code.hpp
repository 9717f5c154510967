// A server's address and PIN as one string that can be typed or scanned.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

struct JoinCode {
  std::string host;  // A private or loopback address.
  std::uint16_t port = default_port;
  std::optional<std::string> pin;  // Four digits, unless the server needs none.

  bool operator==(const JoinCode&) const = default;
};

// "192.168.1.20:16032", or "[::1]:16032"
std::string host_and_port(const std::string& host, std::uint16_t port);
// "battisi://join?h=192.168.1.20&p=16032&k=0427&v=1"
std::string join_code_text(const JoinCode& code);
// "http://192.168.1.20:16032/#k=0427"
std::string browser_address(const JoinCode& code);

// Reads either form. A host outside the private and loopback ranges is refused, so that a
// stranger's QR code cannot send a client, and its PIN, out to the internet.
Expected<JoinCode> parse_join_code(std::string_view text);

// Whether `text` is four ASCII digits.
bool is_pin(std::string_view text);

}  // namespace battisi::protocol
