// As much of a WebSocket's client as playing against the daemon takes.
#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace battisi::bench::websocket {

inline constexpr std::string_view upgrade_request =
    "GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

inline constexpr char whole_text = '\x81';
inline constexpr std::size_t has_long_size = 126;  // Then two more bytes give it.

inline std::string framed(std::string_view text) {
  constexpr std::string_view mask = "mask";
  std::string frame{whole_text, static_cast<char>(0x80 | std::min(text.size(), has_long_size))};
  if (text.size() >= has_long_size)
    frame += {static_cast<char>(text.size() >> 8), static_cast<char>(text.size())};
  frame += mask;
  for (std::size_t index = 0; index < text.size(); ++index)
    frame += static_cast<char>(text[index] ^ mask[index % mask.size()]);
  return frame;
}

// Takes the first frame's text from `input`, if it is all there.
inline std::optional<std::string_view> take_text(std::string_view& input) {
  if (input.size() < 4) return std::nullopt;  // No message is so short.
  if (input[0] != whole_text) throw std::runtime_error{"the server closed a WebSocket"};
  const auto byte = [&](std::size_t index) -> std::size_t {
    return static_cast<unsigned char>(input[index]);
  };
  const bool is_long = byte(1) == has_long_size;
  const std::size_t start = is_long ? 4 : 2;
  const std::size_t size = is_long ? byte(2) << 8 | byte(3) : byte(1);
  if (input.size() < start + size) return std::nullopt;
  const std::string_view text = input.substr(start, size);
  input.remove_prefix(start + size);
  return text;
}

}  // namespace battisi::bench::websocket
