#include "battisi/engine/text_input.hpp"

#include <algorithm>
#include <istream>

#include "battisi/engine/text.hpp"

namespace battisi {
namespace {

constexpr std::size_t chunk_bytes = 32768;
constexpr std::size_t longest_character = 4;
constexpr char32_t mark = 0xFEFF;
constexpr char32_t dos_end_of_file = 0x1A;
constexpr std::string_view not_utf8 = "\xFF";

// Elsewhere Windows-1252 has Unicode's own numbers.
constexpr std::u16string_view windows_1252_from_0x80 =
    u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
static_assert(windows_1252_from_0x80.size() == 32);

char32_t from_windows_1252(char byte) {
  const auto number = static_cast<unsigned char>(byte);
  return number < 0xA0 ? windows_1252_from_0x80[number - 0x80U] : number;
}

bool is_plain(char byte) {
  return static_cast<unsigned char>(byte) < 0x80 && byte != '\r' && byte != dos_end_of_file;
}

char32_t unit_at(std::string_view raw, std::size_t bytes, bool big_endian) {
  char32_t unit = 0;
  for (std::size_t index = 0; index < bytes; ++index)
    unit = unit << 8 | static_cast<unsigned char>(raw[big_endian ? index : bytes - 1 - index]);
  return unit;
}

// By its mark, or else because most of its first units are ASCII.
bool reads_as(std::string_view raw, std::size_t bytes, bool big_endian) {
  if (raw.size() >= bytes && unit_at(raw, bytes, big_endian) == mark) return true;
  const std::size_t units = std::min<std::size_t>(raw.size() / bytes, 256);
  std::size_t ascii = 0;
  for (std::size_t index = 0; index < units; ++index) {
    const char32_t unit = unit_at(raw.substr(index * bytes), bytes, big_endian);
    if (unit > 0 && unit < 0x80) ++ascii;
  }
  return ascii * 2 > units;
}

}  // namespace

std::string_view TextInput::peek(std::size_t least) {
  while (text_.size() - taken_ < least && fill()) {
  }
  return std::string_view{text_}.substr(taken_);
}

void TextInput::skip(std::size_t bytes) {
  const std::string_view skipped = std::string_view{text_}.substr(taken_, bytes);
  line_ += static_cast<std::size_t>(std::ranges::count(skipped, '\n'));
  taken_ += skipped.size();
}

bool TextInput::take_line(std::string& line, std::size_t most) {
  line.clear();
  if (peek().empty()) return false;
  for (std::string_view text = peek(); !text.empty(); text = peek()) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    line += text.substr(0, std::min(length, most + 1 - line.size()));
    taken_ += length;
    if (length == text.size()) continue;
    skip(1);
    break;
  }
  return true;
}

bool TextInput::fill() {
  if (!bytes_) return false;
  text_.erase(0, taken_);
  taken_ = 0;
  read_more();

  if (encoding_ == Encoding::unknown) detect_encoding();
  std::string_view raw = undecoded_;
  if (encoding_ == Encoding::wide) {
    decode_wide(raw, !bytes_);
  } else {
    decode_narrow(raw, !bytes_ || raw.ends_with('\n'));
  }
  undecoded_.erase(0, undecoded_.size() - raw.size());
  return true;
}

void TextInput::read_more() {
  const std::size_t kept = undecoded_.size();
  if (pace_ == Pace::by_lines) {
    for (char byte = 0; byte != '\n' && undecoded_.size() < chunk_bytes && bytes_.get(byte);)
      undecoded_ += byte;
  } else {
    undecoded_.resize(kept + chunk_bytes);
    bytes_.read(undecoded_.data() + kept, chunk_bytes);
    undecoded_.resize(kept + static_cast<std::size_t>(bytes_.gcount()));
  }
  bytes_read_ += undecoded_.size() - kept;
}

void TextInput::detect_encoding() {
  encoding_ = Encoding::ascii;
  for (const std::size_t bytes : {4U, 2U}) {
    for (const bool big_endian : {false, true}) {
      if (!reads_as(undecoded_, bytes, big_endian)) continue;
      encoding_ = Encoding::wide;
      unit_bytes_ = bytes;
      big_endian_ = big_endian;
      return;
    }
  }
}

// Each of these leaves in `raw` what may be the start of a character, unless `raw` is `whole`.
void TextInput::decode_narrow(std::string_view& raw, bool whole) {
  while (raw.size() >= (whole ? 1 : longest_character)) {
    const auto plain = static_cast<std::size_t>(
        std::ranges::find_if_not(raw, [](char byte) { return is_plain(byte); }) - raw.begin());
    if (plain > 0) {
      put_plain(raw.substr(0, plain));
      raw.remove_prefix(plain);
      continue;
    }
    const std::string_view before = raw;
    const auto code_point = take_code_point(raw);
    const bool is_ascii = code_point && *code_point < 0x80;
    if (encoding_ == Encoding::ascii && !is_ascii)
      encoding_ = code_point ? Encoding::utf8 : Encoding::windows_1252;
    if (code_point) {
      put(*code_point);
    } else if (encoding_ == Encoding::windows_1252) {
      put(from_windows_1252(before.front()));
    } else {
      put_plain(not_utf8);
    }
  }
}

void TextInput::decode_wide(std::string_view& raw, bool whole) {
  while (raw.size() >= (whole ? unit_bytes_ : longest_character)) {
    char32_t unit = unit_at(raw, unit_bytes_, big_endian_);
    raw.remove_prefix(unit_bytes_);
    if (unit_bytes_ == 2 && unit >= 0xD800 && unit < 0xDC00 && raw.size() >= 2) {
      if (const char32_t low = unit_at(raw, 2, big_endian_); low >= 0xDC00 && low < 0xE000) {
        unit = 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
        raw.remove_prefix(2);
      }
    }
    const bool is_character = unit < 0xD800 || (unit >= 0xE000 && unit <= 0x10FFFF);
    is_character ? put(unit) : put_plain(not_utf8);
  }
}

void TextInput::put_plain(std::string_view text) {
  if (after_return_ && text.starts_with('\n')) text.remove_prefix(1);
  after_return_ = false;
  text_ += text;
  if (!text.empty()) at_line_start_ = text.back() == '\n';
}

void TextInput::put(char32_t code_point) {
  // Files that were joined keep their marks, each at the start of a line.
  if ((code_point == mark || code_point == dos_end_of_file) && at_line_start_) return;
  if (code_point == '\r') {
    text_ += '\n';
    after_return_ = at_line_start_ = true;
    return;
  }
  const int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  const char32_t lead = following == 0 ? 0 : 0xFF80U >> following;
  std::string bytes(1, static_cast<char>(lead | code_point >> 6 * following));
  for (int shift = 6 * (following - 1); shift >= 0; shift -= 6)
    bytes += static_cast<char>(0x80 | (code_point >> shift & 0x3F));
  put_plain(bytes);
}

}  // namespace battisi
