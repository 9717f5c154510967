#include "battisi/engine/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <charconv>

namespace battisi {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower{text};
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::optional<std::int64_t> parse_integer(std::string_view text, std::int64_t least,
                                          std::int64_t most) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || value < least || value > most) {
    return std::nullopt;
  }
  return value;
}

std::optional<char32_t> take_code_point(std::string_view& text) {
  assert(!text.empty());
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto following = static_cast<std::size_t>(std::countl_one(lead) - 1);
  if (following < 1 || following > 3 || following > text.size()) return std::nullopt;
  char32_t code_point = lead & (0x3FU >> following);
  for (const char byte : text.substr(0, following)) {
    if (!is_continuation(byte)) return std::nullopt;
    code_point = code_point << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 4> least_for_length{0, 0x80, 0x800, 0x10000};
  const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
  if (code_point < least_for_length[following] || code_point > 0x10FFFF || surrogate) {
    return std::nullopt;
  }
  text.remove_prefix(following);
  return code_point;
}

bool is_disruptive(char32_t code_point) {
  const auto within = [=](char32_t first, char32_t last) {
    return code_point >= first && code_point <= last;
  };
  return code_point < 0x20 || within(0x7F, 0x9F) || within(0x2028, 0x202E) ||
         within(0x2066, 0x2069);
}

std::string_view utf8_prefix(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && is_continuation(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string printable(std::string_view text) {
  const auto is_ascii = [](char byte) { return byte >= ' ' && byte <= '~'; };
  std::string safe{text.begin(), std::ranges::find_if_not(text, is_ascii)};
  text.remove_prefix(safe.size());
  while (!text.empty()) {
    const std::string_view before = text;
    const auto code_point = take_code_point(text);
    const bool keep = code_point && !is_disruptive(*code_point);
    safe += keep ? before.substr(0, before.size() - text.size()) : "?";
  }
  return safe;
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted += '"';
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most_bytes = 64;
  std::string quoted = "'";
  quoted += printable(utf8_prefix(text, most_bytes));
  quoted += text.size() > most_bytes ? "...'" : "'";
  return quoted;
}

}  // namespace battisi
