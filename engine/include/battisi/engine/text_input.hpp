// A file as UTF-8 with \n line ends, however it was saved, in constant memory.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace battisi {

// Reads UTF-8, UTF-16 and UTF-32, with or without a byte-order mark, and any line ends. A file
// whose first letter beyond ASCII is not UTF-8 is taken for Windows-1252. Other damage stays in
// the text as bytes that are not UTF-8.
class TextInput {
 public:
  // `by_lines` is slower, but never waits for more than one line: it suits a conversation.
  enum class Pace : std::uint8_t { by_chunks, by_lines };

  explicit TextInput(std::istream& bytes, Pace pace = Pace::by_chunks)
      : bytes_(bytes), pace_(pace) {}

  // Text not yet taken: at least `least` bytes unless the file ends sooner. It lasts until the
  // next call of `peek` or `take_line`.
  std::string_view peek(std::size_t least = 1);
  void skip(std::size_t bytes);
  // The rest of the line, without its end; false at the end of the file. Of a line longer than
  // `most` it keeps `most + 1` bytes.
  bool take_line(std::string& line, std::size_t most);

  // The line of the next byte, from 1.
  std::size_t line() const { return line_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  bool is_windows_1252() const { return encoding_ == Encoding::windows_1252; }

 private:
  enum class Encoding : std::uint8_t { unknown, ascii, utf8, windows_1252, wide };

  bool fill();
  void read_more();
  void detect_encoding();
  void decode_narrow(std::string_view& raw, bool whole);
  void decode_wide(std::string_view& raw, bool whole);
  void put_plain(std::string_view text);
  void put(char32_t code_point);

  std::istream& bytes_;
  Pace pace_;
  Encoding encoding_ = Encoding::unknown;
  std::size_t unit_bytes_ = 1;
  bool big_endian_ = false;
  bool after_return_ = false;
  bool at_line_start_ = true;
  std::string undecoded_;
  std::string text_;
  std::size_t taken_ = 0;
  std::size_t line_ = 1;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace battisi
